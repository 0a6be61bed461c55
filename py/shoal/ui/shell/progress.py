"""Shows how the jobs are going, and keeps `<body data-state>` true."""

import js

from shoal.browser.dom import find, on
from shoal.editor.jobs import Jobs, QueuedJob
from shoal.ui.shell.failures import report_failure
from shoal.ui.shell.notices import notify


def show_jobs(jobs: Jobs) -> None:
    bar, cancel, page = find("#progress"), find("#cancel"), js.document.body.dataset

    def on_busy(is_busy: bool) -> None:
        if not is_busy:
            bar.hidden, page.state = True, "ready"
        elif page.state == "ready":  # and not still loading
            page.state = "busy"

    def on_started(job: QueuedJob) -> None:
        bar.hidden, cancel.hidden = not job.label, not (job.is_cancellable or job.stop)
        cancel.textContent = "Stop" if job.stop else "Cancel"
        show(job.label, 0)

    def show(label: str, fraction: float) -> None:
        bar.querySelector("span").textContent = label
        bar.querySelector("progress").value = fraction

    jobs.busy.listen(on_busy)
    jobs.started.listen(on_started)
    jobs.progressed.listen(lambda progress: show(*progress))
    jobs.failed.listen(report_failure)
    jobs.cancelled.listen(lambda _: notify("Cancelled. Nothing was changed."))
    on(cancel, "click", lambda _: jobs.cancel())
