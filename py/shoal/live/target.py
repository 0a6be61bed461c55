"""The library's tree as the browser is to have it: under the browser's keys, with nothing lost."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from shoal.dialects.addresses import is_parsable, is_same_address
from shoal.dialects.firefox import QUERY, is_too_long
from shoal.language.wording import REMOVED_NAME
from shoal.model.browser_tree import BrowserTree, is_bin
from shoal.model.folders import MAIN, ROOTS, Entry, Folder, Node
from shoal.model.library import Library
from shoal.model.proposals import Why, proposal_key
from shoal.model.record import make_id
from shoal.model.sources import LIVE, Snapshot, unpacked
from shoal.tree.ordering import interleaved
from shoal.tree.snapshots import snapshot_of

# A node is on the account's side or on the device's, and never changes sides.
Side = bool


class Target:
    """`now` must be the tree that the library last followed."""

    def __init__(self, library: Library, now: BrowserTree) -> None:
        source = library.sources[LIVE]
        self._library, self._now = library, now
        self._seen, self._ids = unpacked(source.tree), source.library_ids()
        held = {entry.item for entry in self._seen.entries.values()}
        self._wanted = snapshot_of(library, lambda item: item.is_bookmark or item.id in held)
        self._sides = {key: now.is_account(key) for key in now.nodes.folders}
        self._nodes: dict[str, Node] = {key: now.nodes.folders[key] for key in now.roots}
        self._children: defaultdict[str, list[str]] = defaultdict(list)
        self._new_keys = (f"+{number}" for number in count())
        self.ids: dict[str, str] = {}  # the library's, where the key has another or none yet

        self._keys = self._claimed_keys()
        self._spares = self._spare_entries()
        self._place_wanted()
        self._place_the_rest()
        self.tree = now.with_nodes(self._numbered())

    def _claimed_keys(self) -> defaultdict[str, dict[Side, str]]:
        """For each wanted node, what the browser has for it."""
        keys: defaultdict[str, dict[Side, str]] = defaultdict(dict)
        wanted = self._wanted
        for key, own in (*self._ids.present.items(), *self._ids.removed.items()):
            if (own in wanted.entries or own in wanted.folders) and (node := self._node(key)):
                keys[own].setdefault(self._side(node), key)
        return keys

    def _spare_entries(self) -> defaultdict[str, list[Entry]]:
        """What no wanted entry has claimed, by address. One can stand in for a new entry."""
        taken = {key for each in self._keys.values() for key in each.values()}
        spares: defaultdict[str, list[Entry]] = defaultdict(list)
        for key, entry in self._now.nodes.entries.items():
            if key in self._ids.present and key not in taken:
                spares[entry.url].append(entry)
        return spares

    def _place_wanted(self) -> None:
        nodes = [*self._wanted_in(MAIN)]
        sides = self._sides_of(nodes)
        keys: dict[tuple[str, Side], str] = {}
        for node in nodes:
            for side in sorted(sides[node.id]):
                key = keys[node.id, side] = self._key_for(node, side)
                parent = keys.get((node.parent, side)) or self._root(node.parent, side)
                self._put(self._as_held(node, key), parent)

    def _wanted_in(self, folder_id: str) -> Iterator[Node]:
        for node in self._wanted.children[folder_id]:
            if isinstance(node, Entry):
                if self._keys[node.id] or self._can_be_made(node):
                    yield node
            elif not is_bin(node):  # which a file that the browser exported may have brought
                if node.id not in ROOTS:
                    yield node
                yield from self._wanted_in(node.id)

    def _can_be_made(self, entry: Entry) -> bool:
        deleted = self._library.proposals.get(proposal_key(Why.DELETED, entry.item))
        if deleted and not deleted.refused:
            return False
        if self._now.browser == "firefox":
            return entry.is_separator or (is_parsable(entry.url) and not is_too_long(entry.url))
        return is_parsable(entry.url) and not entry.url.startswith(QUERY)

    def _sides_of(self, nodes: list[Node]) -> dict[str, set[Side]]:
        """A folder is on each side that has something in it. What is new follows its folder."""
        now, sides = self._now, {node.id: set(self._keys[node.id]) for node in nodes}
        counts = Counter(self._sides[entry.parent] for entry in now.nodes.entries.values())
        usual = max({each.is_account for each in now.roots.values()}, key=lambda s: (counts[s], s))
        for node in nodes:
            if isinstance(node, Entry) and not sides[node.id]:
                sides[node.id] = {self._side(each) for each in self._spares[node.url][:1]}
        for node in reversed(nodes):
            if node.parent in sides:
                sides[node.parent] |= sides[node.id]
        for node in nodes:
            around = sides.get(node.parent, {usual})
            sides[node.id] = sides[node.id] or {usual if usual in around else not usual}
        return sides

    def _key_for(self, node: Node, side: Side) -> str:
        if key := self._keys[node.id].get(side):
            return key
        spares = self._spares[node.url] if isinstance(node, Entry) else []
        if spare := next((each for each in spares if self._side(each) == side), None):
            spares.remove(spare)
        self.ids[key := spare.id if spare else next(self._new_keys)] = node.id
        return key

    def _as_held(self, node: Node, key: str) -> Node:
        """Reading tidies a title's spaces, which is no reason to write it back."""
        held, seen = self._node(key), self._ids.present.get(key, "")
        if isinstance(node, Folder):
            was = self._seen.folders.get(seen)
            return held if held and was and was.name == node.name else Folder(key, node.name)
        new = Entry(key, title=node.title or "", url=node.url)
        if not isinstance(held, Entry):
            return new
        then = self._seen.entries.get(seen, held)
        is_there = is_same_address(then.url, node.url)
        title = held.title if (then.title or "") == new.title else new.title
        return Entry(key, title=title, url=held.url if is_there else node.url)

    def _place_the_rest(self) -> None:
        """What was removed keeps its folders, so a whole tree of it takes one move."""
        now, staying = self._now, defaultdict[str, list[str]](list)
        bins: dict[Side, str] = {}
        for key, folder in now.nodes.folders.items():
            if is_bin(folder) and folder.parent in now.roots:
                bins.setdefault(self._sides[key], key)
        placed = set(self._nodes)
        for node in now.nodes.below():
            if node.id in placed:
                continue
            if node.parent in placed and self._was_removed(node):
                side = self._side(node)
                if side not in bins:
                    bins[side] = next(self._new_keys)
                    self._put(Folder(bins[side], REMOVED_NAME), self._root("other", side))
                self._put(node, bins[side])
            else:
                self._nodes[node.id] = node
                staying[node.parent].append(node.id)
        for parent, keys in staying.items():
            there = {*keys, *self._children[parent]}
            model = [node.id for node in now.nodes.children[parent] if node.id in there]
            self._children[parent] = interleaved(self._children[parent], model)

    def _was_removed(self, node: Node) -> bool:
        """Not a link that the library has no trace of, as after damage or an undone import."""
        if node.id not in self._ids.present:
            return node.parent in self._now.removed  # and that folder is wanted again
        if isinstance(node, Folder):
            below = self._now.nodes.children[node.id]
            return all(each.id in self._nodes or self._was_removed(each) for each in below)
        seen, library = self._seen.entries.get(self._ids.present[node.id]), self._library
        item = seen.item if seen else make_id(node.url)
        return not item or item in library.items or item in library.removed

    def _put(self, node: Node, parent: str) -> None:
        self._nodes[node.id] = replace(node, parent=parent)
        self._children[parent].append(node.id)

    def _numbered(self) -> Snapshot:
        tree = Snapshot({key: self._now.nodes.folders[key] for key in self._now.roots})
        for keys in self._children.values():
            for order, key in enumerate(keys, 1):
                tree.put(replace(self._nodes[key], order=order))
        return tree

    def _root(self, root: str, side: Side) -> str:
        """Chrome has fewer roots than other browsers, and hides those that are empty."""
        roots: dict[str, str] = {
            each.root: key for key, each in self._now.roots.items() if each.is_account == side
        }
        return next(roots[name] for name in (root, "other", MAIN, *roots) if name in roots)

    def _node(self, key: str) -> Node | None:
        return self._now.nodes.node(key)

    def _side(self, node: Node) -> Side:
        return self._sides[node.parent]
