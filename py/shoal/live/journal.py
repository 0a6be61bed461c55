"""One Apply, written down before it starts, so that it can be finished or put back at any time."""

from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter

from msgspec import Struct, field
from msgspec.structs import replace

from shoal.dialects.addresses import plain_address
from shoal.live.remainder import remainder
from shoal.model.browser_tree import BrowserTree, created_at
from shoal.model.folders import Entry, Folder, Node
from shoal.model.sources import Snapshot
from shoal.protocol.jobs.live import OwnChanges
from shoal.tree.differences import PLACING, Operation, Step, differences

CLOCK_SLACK = 2000  # milliseconds


class Plan(Struct, dict=True):
    """A key in `after` that `before` lacks stands for a node that is still to be made."""

    before: BrowserTree
    after: BrowserTree
    ids: dict[str, str]  # the library's, for the keys that get a new one

    @cached_property
    def operations(self) -> list[Operation]:
        return differences(self.before.nodes, self.after.nodes)


class Stage(Struct):
    """How far a plan has come."""

    begun: int = 0  # in milliseconds
    source_at: int = 0  # until the library has followed this run, the time of its live source
    is_reverting: bool = False
    is_done: bool = False
    made: dict[str, str] = {}  # the browser's key, by the plan's


class Journal(Struct):
    plan: Plan
    stage: Stage = field(default_factory=Stage)

    def still_to_reach(self, now: BrowserTree) -> BrowserTree:
        """The browser's tree once the rest is done, sparing whatever else has changed in it."""
        self._recognise_made(now)
        made = self.stage.made
        placed = {made.get(n.id, n.id) for step, _, n in self.plan.operations if step in PLACING}
        return remainder(now, *self._ends(), placed, set(made.values()))

    def turn_back(self, now: BrowserTree) -> None:
        self._recognise_made(now)
        if not self.stage.is_reverting:
            self.stage.is_reverting, self.stage.is_done = True, False

    def missed(self, now: BrowserTree) -> int:
        """How many of the changes the browser does not show."""
        return sum(not is_met for _, _, is_met in self._outcomes(now, self._ends()[1]))

    def own_changes(self, now: BrowserTree) -> OwnChanges:
        """What this run has done, which the library must not take for the person's doing."""
        self._recognise_made(now)
        made, (start, end) = self.stage.made, self._ends()
        own = OwnChanges(ids={made.get(k, k): each for k, each in self.plan.ids.items()})
        for step, key, is_met in self._outcomes(now, end):
            if is_met:
                {Step.RENAME: own.titles, Step.EDIT: own.addresses}.get(step, own.places).add(key)
        for key in self.plan.ids:  # a stand-in has a new id, moved yet or not
            held, was = now.nodes.node(key), self.plan.before.nodes.node(key)
            if held and was and held.parent == was.parent:
                own.places.add(key)
        for key in own.places & (start.removed - end.removed):  # and what came out with a folder
            own.places |= {node.id for node in now.nodes.below(key)} & end.removed
        own.places |= (end.removed - start.removed) & now.removed
        own.places |= (start.removed - end.removed) - now.removed
        return own

    def _outcomes(self, now: BrowserTree, end: BrowserTree) -> Iterator[tuple[Step, str, bool]]:
        """For each change: its step, its node's key, and whether that is as the run has it."""
        for step, _, planned in self.plan.operations:
            key = self.stage.made.get(planned.id, planned.id)
            held, wanted = now.nodes.node(key), end.nodes.node(key)
            aspect = {Step.RENAME: title_of, Step.EDIT: _address}.get(step, attrgetter("parent"))
            yield step, key, (held and aspect(held)) == (wanted and aspect(wanted))

    def _ends(self) -> tuple[BrowserTree, BrowserTree]:
        """Where this run starts from and leads to."""
        before, after = (_renamed(t, self.stage.made) for t in (self.plan.before, self.plan.after))
        return (after, before) if self.stage.is_reverting else (before, after)

    def _recognise_made(self, now: BrowserTree) -> None:
        """The tab may have closed between making a node and noting its key."""
        plan, stage, made = self.plan, self.stage, self.stage.made
        if stage.is_done or stage.is_reverting:
            return
        known, new = {*made.values()}, dict[tuple[str, str, str | None], list[str]]()
        for node in now.nodes.below():
            is_known = node.id in known or node.id in now.roots or plan.before.nodes.node(node.id)
            if not is_known and created_at(node.id) > stage.begun - CLOCK_SLACK:
                new.setdefault((node.parent, title_of(node), _address(node)), []).append(node.id)
        for step, _, node in plan.operations if new else ():
            if step is Step.ADD and node.id not in made:
                parent = made.get(node.parent, node.parent)
                if keys := new.get((parent, title_of(node), _address(node))):
                    made[node.id] = keys.pop(0)


def title_of(node: Node) -> str:
    return node.name if isinstance(node, Folder) else node.title or ""


def _address(node: Node) -> str | None:
    return plain_address(node.url) if isinstance(node, Entry) else None


def _renamed(tree: BrowserTree, keys: dict[str, str]) -> BrowserTree:
    if not keys:
        return tree
    nodes = Snapshot()
    for node in tree.nodes.below():
        if node.id in keys or node.parent in keys:
            parent = keys.get(node.parent, node.parent)
            node = replace(node, id=keys.get(node.id, node.id), parent=parent)
        nodes.put(node)
    return tree.with_nodes(nodes)
