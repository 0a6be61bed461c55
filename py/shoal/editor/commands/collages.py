"""Making, changing and clearing collages."""

from msgspec.structs import replace

from shoal.boards.contents import collage_of, pieces_of
from shoal.language.wording import DAY
from shoal.model.cards import Card
from shoal.model.collages import FIRST_COLLAGE, Collage, PoolSource
from shoal.model.library import Changes, Library

SIZES = {
    "Small": (36, 37),
    "Medium": (FIRST_COLLAGE.columns, FIRST_COLLAGE.rows),
    "Large": (84, 87),
}


def all_collages(library: Library) -> list[Collage]:
    """By name. The first one needs no record until it is changed."""
    collages = dict(library.collages)
    if not collages or pieces_of(library, FIRST_COLLAGE.id):
        collages.setdefault(FIRST_COLLAGE.id, FIRST_COLLAGE)
    return sorted(collages.values(), key=lambda collage: (collage.name.casefold(), collage.id))


def todays_feeds(library: Library) -> PoolSource:
    """The entries of the last day on which any came, and all that come from now on."""
    latest = max((item.added for item in library.items.values() if item.kind == "entry"), default=0)
    return PoolSource("feeds", since=latest - DAY)


def change_collage(library: Library, collage_id: str, **fields: object) -> Changes:
    before = collage_of(library, collage_id)
    after = replace(before, **fields)
    return Changes(collages={after.id: after} if after != before else {})


def resized(library: Library, collage_id: str, columns: int, rows: int) -> Collage:
    """The cool space keeps its place in proportion, unless the board grows around its cards."""
    collage = collage_of(library, collage_id)
    if columns >= collage.columns and pieces_of(library, collage_id):
        return replace(collage, columns=columns, rows=rows)
    cool = collage.cool_space
    x, width = (round(length * columns / collage.columns) for length in (cool.x, cool.width))
    y, height = (round(length * rows / collage.rows) for length in (cool.y, cool.height))
    return replace(collage, columns=columns, rows=rows, cool_space=Card(x, y, width, height))


def clear_collage(library: Library, collage_id: str) -> Changes:
    """Back to an empty board with no history. The items stay in the library."""
    return Changes(pieces=dict.fromkeys(pieces_of(library, collage_id)))


def delete_collage(library: Library, collage_id: str) -> Changes:
    changes = clear_collage(library, collage_id)
    if collage_id in library.collages:
        changes.collages[collage_id] = None
    return changes
