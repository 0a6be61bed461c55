"""Links between the notes of a vault."""

from collections.abc import Iterator, Sequence

from shoal.model.items import Item


def note_links(items: Sequence[Item]) -> Iterator[tuple[int, int]]:
    """The places of each note and of one that it links to. Of namesakes, its neighbour counts."""
    named: dict[str, list[int]] = {}
    for place, item in enumerate(items):
        for name in item.link_names:
            named.setdefault(name, []).append(place)
    for source, item in enumerate(items if named else ()):
        targets = (
            next((at for at in named[name] if items[at].was_in == item.was_in), named[name][0])
            for name in item.links_to
            if name in named
        )
        yield from ((source, target) for target in dict.fromkeys(targets) if target != source)
