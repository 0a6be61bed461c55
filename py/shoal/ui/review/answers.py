"""Carrying out the person's answers to proposals."""

from collections.abc import Sequence
from functools import partial
from time import time

from shoal.editor.commands import proposals as commands
from shoal.editor.edits import Edits, PendingEdit
from shoal.language.wording import counted
from shoal.model.proposals import Proposal
from shoal.protocol.jobs.review import PROPOSE


def accept(edits: Edits, proposals: Sequence[Proposal]) -> PendingEdit:
    command = partial(commands.accept, proposals=proposals, now=int(time()))
    return edits.reorganise(f"Accept {counted(len(proposals), 'proposal')}", command)


def refuse(edits: Edits, proposals: Sequence[Proposal]) -> PendingEdit:
    command = partial(commands.refuse, proposals=proposals)
    return edits.reorganise(f"Refuse {counted(len(proposals), 'proposal')}", command)


def look_again(edits: Edits) -> None:
    """Propose afresh, from the library as it is now."""

    async def work() -> None:
        edits.store.commit(await edits.worker.call(PROPOSE, True), origin="agent")

    if edits.library.items and not edits.store.read_only:
        edits.jobs.run("Looking over the folders", work, cancellable=True)
