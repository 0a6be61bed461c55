"""What an import did."""

from collections import Counter

from shoal.browser.dom import el, find
from shoal.browser.ffi import Js
from shoal.language.wording import counted
from shoal.protocol.jobs.imports import Report
from shoal.ui.shell.notices import notify

MOST_PROBLEMS_SHOWN = 200


def show_report(report: Report, *parts: Js | None) -> None:
    skipped = sum(report.skipped.values())
    updated = f"{report.updated:,} updated, " if report.updated else ""
    sums = (
        f"{report.read:,} read: {report.added:,} added, {updated}"
        f"{report.already_there:,} already there, {skipped:,} skipped."
    )
    lines = [el("li", remark) for remark in report.remarks]
    lines += [el("li", f"{count:,} skipped: {why}") for why, count in report.skipped.items()]
    if report.feeds_added:
        subscribed = f"{counted(report.feeds_added, 'feed')} added."
        sums = f"{sums} {subscribed}" if report.read else f"{subscribed} Refresh under Feeds."
    # Rare causes come first, or a folder of scans would hide the one file that failed.
    causes = Counter(problem.cause for problem in report.problems)
    problems = sorted(report.problems, key=lambda problem: causes[problem.cause])
    shown, more = problems[:MOST_PROBLEMS_SHOWN], problems[MOST_PROBLEMS_SHOWN:]
    lines += [el("li", el("b", problem.file), ": ", problem.cause) for problem in shown]
    if more:
        lines.append(el("li", f"And {counted(len(more), 'more file')} with a problem."))
    has_failed = bool(report.problems) and not (report.read or report.feeds_added)
    if earlier := find("#report"):
        earlier.remove()
    notify(
        el("b", "Nothing was imported." if has_failed else sums),
        el("ul", *lines, tabindex=0, aria_label="Details of the import") if lines else None,
        *parts,
        is_error=has_failed,
        stays=bool(lines) or any(part and part.querySelector("button") for part in parts),
    ).id = "report"
