"""One record for a link from all its entries in a file, and what a newer file changes in it."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from shoal.engine.imports.bookmarks.follow import LOOSE
from shoal.engine.imports.bookmarks.incoming import Link
from shoal.model.folders import MAIN, ROOTS, TOOLBAR, UNSORTED_FOLDER, Place
from shoal.model.items import Item
from shoal.model.snapshots import title_mark


def gathered(copies: Sequence[Link], ids: Mapping[str, str], start: int) -> Link:
    """The first copy, with the places of all. One in a folder comes first, as its home."""
    first = copies[0]
    if len(copies) == 1 and not start and ids[first.places[0].folder] == first.places[0].folder:
        return first
    title = next((copy.title for copy in copies if copy.title not in ("", copy.url)), first.title)
    places = [
        replace(
            place,
            folder=real_folder(ids[place.folder]),
            order=start + place.order,
            title=None if copy.title == title else copy.title,
        )
        for copy in copies
        for place in copy.places
    ]
    places.sort(key=lambda place: (place.is_loose, place.folder == TOOLBAR))
    folders = tuple(dict.fromkeys(folder for copy in copies for folder in copy.folders))
    return replace(first, title=title, places=tuple(places), folders=folders)


def real_folder(folder_id: str) -> str:
    """An export's Unsorted is no folder of the person's, so what comes back in it is loose."""
    return MAIN if folder_id == UNSORTED_FOLDER else folder_id


def holder(folder_id: str) -> str:
    """For telling whether a link moved: from one root to another, it is as loose as before."""
    return LOOSE if real_folder(folder_id) in ROOTS and folder_id != TOOLBAR else folder_id


def updated(
    known: Link, later: Link, marks: set[str], stays: Callable[[Place], bool], homes: Sequence[str]
) -> Link:
    """`marks` are of its earlier titles. `stays` tells the places that the file cannot speak of.

    The first of `homes` that has the link remains its home.
    """
    held = {place.folder for place in later.places}
    others = [place for place in known.places if place.folder not in held and stays(place)]
    is_renamed = title_mark(later.title) not in marks and title_mark(known.title) in marks
    places = [*later.places, *others]
    places.sort(key=lambda p: (p.folder in ROOTS, *(p.folder != home for home in homes)))
    link = replace(
        known,
        title=later.title if is_renamed else known.title,
        places=tuple(places),
        folders=tuple(dict.fromkeys(later.folders + (known.folders if others else ()))),
        icon=later.icon or known.icon,
        attributes=tuple((dict(known.attributes) | dict(later.attributes)).items()),
    )
    return replace(link, is_new=False) if isinstance(link, Item) and link.is_new else link
