"""What the filing of an import's items did to those that were there before."""

from collections.abc import Iterator

from shoal.language.wording import counted
from shoal.model.library import Library


def refiling_remarks(had: Library, before: Library, after: Library) -> Iterator[str]:
    """`before` has the import's items, not yet filed."""
    earlier = ((key, home) for key, home in before.filings.items() if key in had.items)
    moved = [home for key, home in earlier if after.filings[key].group != home.group]
    settled = sum(bool(home.group) and not home.doubtful for home in moved)
    if waiting := len(moved) - settled:
        yield f"Filed {counted(waiting, 'unsorted or doubtful item')} anew."
    if settled:
        yield f"Put {counted(settled, 'earlier item')} into new subgroups, without moving a card."
