"""Which node of the library each of the browser's own nodes is."""

from collections import Counter, defaultdict

from shoal.model.record import make_id
from shoal.model.sources import LibraryIds
from shoal.protocol.jobs.live import Sighting


def known_ids(last: LibraryIds, sighting: Sighting) -> dict[str, str]:
    """By key, for the nodes that Shoal has seen or made, and that are not among the removed."""
    tree, own = sighting.tree, sighting.own
    every = last.removed | last.present | own.ids
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for key, library_id in every.items():
        if tree.nodes.node(key) and key not in tree.removed:
            holders[library_id].append(key)

    def is_undisturbed(key: str) -> bool:
        if key in own.ids or key in own.places or key in own.titles:
            return True
        if key in last.twins:
            return last.twins[key] == _marks(sighting, key)
        return key in last.present

    ids: dict[str, str] = {}
    for library_id, keys in holders.items():
        # A folder of both the device and the account is one, until the person changes either.
        kept = [*filter(is_undisturbed, keys)] if keys[1:] else keys
        are_twins = kept and kept[0] in tree.nodes.folders
        ids |= dict.fromkeys(kept if are_twins else (kept or keys)[:1], library_id)
    return ids


def ids_to_keep(present: dict[str, str], last: LibraryIds, sighting: Sighting) -> LibraryIds:
    every, counts = last.removed | last.present | sighting.own.ids, Counter(present.values())
    return LibraryIds(
        present,
        {key: every[key] for key in sighting.tree.removed & every.keys()},
        {key: _marks(sighting, key) for key, each in present.items() if counts[each] > 1},
    )


def _marks(sighting: Sighting, key: str) -> str:
    folder = sighting.tree.nodes.folders[key]
    return make_id(folder.name, folder.parent)
