"""Two trees side by side, with their differences marked."""

from collections import Counter
from collections.abc import Callable

from shoal.browser.dom import button, el, on
from shoal.browser.ffi import Js
from shoal.language.wording import counted, listed
from shoal.model.folders import MAIN, ROOTS, Entry, Folder, Node, lineage
from shoal.model.sources import Snapshot
from shoal.tree.differences import Step, differences

PAGE = 200  # entries of a folder that are listed at a time
MOST_LOOSE_SHOWN = 8
MARKS = {Step.ADD: "new", Step.MOVE: "moved", Step.RENAME: "renamed", Step.REMOVE: "goes"}


class Comparison:
    def __init__(self, before: Snapshot, after: Snapshot, top: str = MAIN) -> None:
        """Only what is inside `top` is shown."""
        self._before, self._after, self._top = before, after, top
        self._marks: dict[str, str] = {}
        self._arrivals: Counter[str] = Counter()  # links, by each folder around them
        self._counts: Counter[tuple[Step, type]] = Counter()
        arriving: Counter[str] = Counter()
        for step, _, node in differences(before, after):
            is_shown = node.id not in ROOTS and not (isinstance(node, Entry) and node.is_separator)
            if step in MARKS and is_shown:
                self._marks.setdefault(node.id, MARKS[step])
                self._counts[step, type(node)] += 1
                arriving[node.parent] += isinstance(node, Entry) and step in (Step.ADD, Step.MOVE)
        for parent, count in arriving.items():
            self._arrivals.update(dict.fromkeys(lineage(after.folders, parent), count))

    @property
    def summary(self) -> str:
        """Such as "It moves 40 links and makes 3 folders." Empty if nothing shown differs."""
        deeds = (
            (Step.MOVE, Entry, "moves {}", "link"),
            (Step.ADD, Entry, "brings back {}", "link"),
            (Step.REMOVE, Entry, "joins {} with the first", "second copy"),
            (Step.ADD, Folder, "makes {}", "folder"),
            (Step.REMOVE, Folder, "removes {}", "folder"),
            (Step.MOVE, Folder, "moves {}", "folder"),
            (Step.RENAME, Folder, "renames {}", "folder"),
        )
        parts = [
            words.format(counted(count, noun, noun.replace("copy", "copie") + "s"))
            for step, kind, words, noun in deeds
            if (count := self._counts[step, kind])
        ]
        return f"It {listed(parts)}." if parts else ""

    def panes(self, first: str, second: str) -> Js:
        panes = self._pane(first, self._before), self._pane(second, self._after)
        return el("div", *panes, class_="panes")

    def _pane(self, title: str, tree: Snapshot) -> Js:
        folders = sum(isinstance(n, Folder) and n.id not in ROOTS for n in tree.below(self._top))
        count = el("small", counted(folders, "folder"))
        listing = el("div", *self._inside(tree, self._top), class_="folder-tree", tabindex=0)
        return el("section", el("h3", title, " ", count), listing, aria_label=title)

    def _inside(self, tree: Snapshot, folder_id: str) -> list[Js]:
        """Many loose links would push a root's folders out of sight, so they fold into one row."""
        nodes = tree.children[folder_id]
        loose: list[Node] = [n for n in nodes if isinstance(n, Entry) and n.item and not n.group]
        if not MOST_LOOSE_SHOWN < len(loose) < len(nodes):
            return self._rows(tree, nodes)
        pile = _opening(["Links in no folder"], len(loose), lambda: self._rows(tree, loose))
        folded = {node.id for node in loose}
        return [pile, *self._rows(tree, [node for node in nodes if node.id not in folded])]

    def _rows(self, tree: Snapshot, nodes: list[Node]) -> list[Js]:
        rows = [self._row(tree, node) for node in nodes[:PAGE]]
        if rest := nodes[PAGE:]:
            more: Js = button(
                f"{len(rest):,} more",
                lambda: more.replaceWith(*self._rows(tree, rest)),
                class_="plain",
            )
            rows.append(more)
        return rows

    def _row(self, tree: Snapshot, node: Node) -> Js:
        text = self._marks.get(node.id, "")
        if tree is self._before:
            text = text if text == MARKS[Step.REMOVE] else ""
        elif not text and self._arrivals[node.id]:
            text = f"+{self._arrivals[node.id]:,}"
        mark = el("mark", text) if text else None
        if isinstance(node, Folder):
            size = len(tree.links(node.id))
            return _opening([node.label, mark], size, lambda: self._inside(tree, node.id))
        return el("hr") if node.is_separator else el("p", el("span", node.title or node.url), mark)


def _opening(heading: list[Js], size: int, rows: Callable[[], list[Js]]) -> Js:
    """Its content is built when it is first opened."""
    name, *marks = heading
    details = el("details", el("summary", name, " ", el("small", f"{size:,}"), *marks))
    on(details, "toggle", lambda _: details.append(el("div", *rows())), once=True)
    return details
