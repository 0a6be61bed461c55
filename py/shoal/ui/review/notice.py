"""What the notice after an import says of Shoal's work and of its proposals."""

from collections.abc import Callable
from functools import partial

from shoal.browser.dom import button, el, find
from shoal.browser.ffi import Js
from shoal.editor.edits import Edits
from shoal.editor.review.decisions import decisions
from shoal.editor.store import Diff
from shoal.tree.open_proposals import repairs
from shoal.ui.shell.undo import offer_undo


def proposals_part(edits: Edits, step: Diff, open_review: Callable[[], object]) -> Js | None:
    """Nothing for an import that brought no bookmarks, such as a feed's refresh."""
    from shoal.editor.review.import_deeds import import_deeds
    from shoal.editor.review.wording import accept_all_text, deeds

    changes = step.after
    if not (changes.proposals or any(i and i.kind == "bookmark" for i in changes.items.values())):
        return None
    done, waiting = import_deeds(step.before, edits.library), repairs(edits.library)
    if not (waiting or changes.folders):
        return el("p", f"Shoal {done}.") if done else None

    def accept_all() -> None:
        from shoal.ui.review import answers

        dismiss()
        if safe := [proposal for proposal in repairs(edits.library) if proposal.safe]:
            offer = partial(offer_undo, edits, f"Accepted: {deeds(safe)}.")
            edits.once_made(answers.answer(edits, safe), offer)

    safe = [proposal for proposal in waiting if proposal.safe]
    return el(
        "div",
        el("p", f"Shoal {done}.") if done else None,
        el("p", accept_all_text(safe, decisions(edits.library, waiting))) if waiting else None,
        el(
            "div",
            button("Review", open_review),
            button("Accept all", accept_all, class_="primary") if safe else None,
            class_="row",
        ),
        id="proposed",
    )


def dismiss() -> None:
    """The notice stays if it also lists problems with the import."""
    if part := find("#proposed"):
        notice = part.closest(".notice")
        (part if notice.querySelector("ul") else notice).remove()
