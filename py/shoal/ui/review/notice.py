"""What the notice after an import says of Shoal's work and of its proposals."""

from collections.abc import Callable

from shoal.browser.dom import button, el, find
from shoal.browser.ffi import Js
from shoal.model.library import Changes
from shoal.model.open_proposals import open_proposals
from shoal.ui.shell.edits import Edits


def proposals_part(edits: Edits, changes: Changes, open_review: Callable[[], object]) -> Js | None:
    """Nothing for an import that brought no bookmarks, such as a feed's refresh."""
    from shoal.editor.review.wording import accept_all_text, deeds, import_deeds

    if not (changes.proposals or any(i and i.kind == "bookmark" for i in changes.items.values())):
        return None
    steps, waiting = edits.history.done, open_proposals(edits.library)
    done = import_deeds(steps[-1].before, edits.library) if steps else ""  # the import is the last
    if not (waiting or changes.folders):
        return el("p", f"Shoal {done}.") if done else None

    def accept_all() -> None:
        from shoal.ui.review import answers

        dismiss()
        if safe := [proposal for proposal in open_proposals(edits.library) if proposal.safe]:
            edits.offer_undo(answers.accept(edits, safe), f"Accepted: {deeds(safe)}.")

    has_safe = any(proposal.safe for proposal in waiting)
    return el(
        "div",
        el("p", f"Shoal {done}.") if done else None,
        el("p", accept_all_text(waiting)) if waiting else None,
        el(
            "div",
            button("Review", open_review),
            button("Accept all", accept_all, class_="primary") if has_safe else None,
            class_="row",
        ),
        id="proposed",
    )


def dismiss() -> None:
    """The notice stays if it also lists problems with the import."""
    if part := find("#proposed"):
        notice = part.closest(".notice")
        (part if notice.querySelector("ul") else notice).remove()
