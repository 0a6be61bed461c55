"""Which stories the reading list shows, and in what order."""

from shoal.engine.collage.learnt_words import rank
from shoal.engine.handlers import handles
from shoal.engine.session import Session
from shoal.engine.web.stories import fair_mix, stack_stories
from shoal.model.items import Item
from shoal.protocol.jobs.web import LIST_ENTRIES, ListRequest, Stacks


@handles(LIST_ENTRIES)
async def list_entries(session: Session, request: ListRequest) -> Stacks:
    def is_wanted(entry: Item) -> bool:
        return {
            "unread": not entry.read,
            "new": entry.added > request.since,
            "starred": entry.starred,
            "all": True,
        }[request.showing]

    stacks = stack_stories(
        item
        for item in session.library.items.values()
        if item.kind == "entry" and request.feed in ("", item.feed, *item.also_in)
    )
    stacks = [stack for stack in stacks if any(map(is_wanted, stack))]
    if request.order != "newest":
        stacks = fair_mix(stacks)
    if request.order == "interest" and stacks:
        by_first = {stack[0].id: stack for stack in stacks}
        stacks = [by_first[key] for key in await rank(session, list(by_first))]
    return [[entry.id for entry in stack] for stack in stacks]
