"""Carrying out the person's answers to proposals."""

from collections.abc import Sequence
from functools import partial
from time import time

from shoal.editor.commands import proposals as commands
from shoal.editor.edits import Edits, PendingEdit
from shoal.language.wording import counted
from shoal.model.proposals import Proposal
from shoal.protocol.jobs.review import PROPOSE


def answer(
    edits: Edits, accepted: Sequence[Proposal], refused: Sequence[Proposal] = ()
) -> PendingEdit:
    verb, count = ("Accept", len(accepted)) if accepted else ("Refuse", len(refused))
    command = partial(commands.answer, accepted=accepted, refused=refused, now=int(time()))
    return edits.reorganise(f"{verb} {counted(count, 'proposal')}", command)


def forget(edits: Edits, refusals: Sequence[Proposal]) -> PendingEdit:
    command = partial(commands.forget_refusals, refusals=refusals)
    return edits.reorganise(f"Forget {counted(len(refusals), 'refusal')}", command)


def look_again(edits: Edits) -> None:
    """Propose afresh, from the library as it is now."""

    async def work() -> None:
        edits.store.commit(await edits.worker.call(PROPOSE, True), origin="agent")

    if edits.library.items and not edits.store.read_only:
        edits.jobs.run("Looking over the folders", work, cancellable=True)
