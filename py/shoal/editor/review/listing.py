"""The rows of the Review: which are listed, open, ticked and selected, and where the cursor is."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from shoal.editor.review.decisions import Decision, decisions
from shoal.model.library import Library
from shoal.model.proposals import Effect, Proposal, Why
from shoal.tree.open_proposals import open_proposals, refusals

MOST_ALTERNATIVES = 3
# A kind, or the refusals. None lists the repairs: all but the guesses.
Filter = Why | Literal["refused"] | None


class ReviewRow(NamedTuple):
    decision: Decision
    part: Proposal | None = None  # if it is one of an open decision's

    @property
    def key(self) -> str:
        return self.part.key if self.part else self.decision.key

    @property
    def only(self) -> Proposal | None:
        """The one proposal that it stands for."""
        return self.part or (None if self.decision.proposals[1:] else self.decision.proposals[0])


class Ticks(NamedTuple):
    taken: list[Proposal]
    unticked: list[Proposal]


class DecisionList:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.filter: Filter = None
        self.waiting: list[Decision] = []
        self.refused: list[Decision] = []
        self.rows: list[ReviewRow] = []
        self.cursor = 0
        self.opened: set[str] = set()
        self.unticked: set[str] = set()
        self.selected: set[str] = set()
        self._gains: dict[str, int] = {}  # as first listed, so that an answer moves no row

    @property
    def current(self) -> ReviewRow | None:
        return self.rows[self.cursor] if self.rows else None

    @property
    def repairs(self) -> list[Decision]:
        return [decision for decision in self.waiting if not decision.why.is_guess]

    @property
    def counts(self) -> Counter[Filter]:
        """Of the decisions under each filter."""
        counts = Counter[Filter](decision.why for decision in self.waiting)
        counts[None], counts["refused"] = len(self.repairs), len(self.refused)
        return counts

    @property
    def listed(self) -> list[Decision]:
        if self.filter == "refused":
            return self.refused
        if self.filter is None:
            return self.repairs
        return [decision for decision in self.waiting if decision.why == self.filter]

    @property
    def chosen(self) -> list[ReviewRow]:
        """The selected rows, or else the cursor's."""
        selected = [row for row in self.rows if row.key in self.selected] if self.selected else []
        return selected or self.rows[self.cursor : self.cursor + 1]

    @property
    def alternatives(self) -> list[Proposal]:
        """For the cursor's row, if it stands for one proposal."""
        only = self.current.only if self.current else None
        is_asked = not self.selected and self.filter != "refused"
        return alternatives(self._library, only) if only and is_asked else []

    @property
    def safe(self) -> list[Proposal]:
        every = (each for decision in self.waiting for each in decision.proposals)
        return [each for each in every if each.safe and each.key not in self.unticked]

    def answer(self, rows: Iterable[ReviewRow]) -> Ticks:
        """A decision stands for its ticked parts. A part alone stands for itself, ticked or not."""
        rows = list(rows)
        parts = {row.key: row.part for row in rows if row.part}
        whole = {each.key: each for row in rows if not row.part for each in row.decision.proposals}
        left = self.unticked & whole.keys()
        taken = [each for key, each in (parts | whole).items() if key not in left]
        return Ticks(taken, [whole[key] for key in sorted(left)])

    def start_afresh(self) -> None:
        self._gains.clear()

    def refresh(self) -> None:
        """Read the library again."""
        library, gains = self._library, self._gains
        found = decisions(library, open_proposals(library), gains)
        gains.update({each.key: each.gain for each in found if each.key not in gains})
        self.waiting = sorted(found, key=lambda each: (-gains[each.key], each.key))
        self.refused = decisions(library, refusals(library))
        if self.unticked:
            self.unticked &= {each.key for decision in found for each in decision.proposals}
        self._list()

    def show_only(self, kind: Filter) -> None:
        self.filter, self.cursor = kind, 0
        self._list()

    def move_to(self, number: int, *, selecting: bool = False) -> None:
        number = max(min(number, len(self.rows) - 1), 0)
        if selecting:
            low, high = sorted((self.cursor, number))
            self.selected.update(row.key for row in self.rows[low : high + 1])
        self.cursor = number

    def move_to_first(self, keys: set[str]) -> None:
        """To the first row that stands for one of these proposals."""
        for number, (decision, part) in enumerate(self.rows):
            shown = [part] if part else [] if decision.key in self.opened else decision.proposals
            if any(each.key in keys for each in shown):
                self.cursor = number
                return

    def set_open(self, is_open: bool) -> None:
        """The cursor's decision. Closing it from within brings the cursor to its row."""
        if row := self.current:
            (self.opened.add if is_open else self.opened.discard)(row.decision.key)
            if not is_open:
                self.cursor = next(n for n, r in enumerate(self.rows) if r.decision is row.decision)
            self._list()

    def toggle(self) -> None:
        """Tick or untick a part, and open or close a decision."""
        if (row := self.current) and row.part:
            keys = {each.key for each in self.chosen if each.part} | {row.key}
            is_ticking = row.key in self.unticked
            (self.unticked.difference_update if is_ticking else self.unticked.update)(keys)
        elif row:
            self.set_open(row.key not in self.opened)

    def toggle_selected(self) -> None:
        if self.current:
            self.selected ^= {self.current.key}

    def select_all(self) -> None:
        keys = {row.key for row in self.rows}
        self.selected = set() if self.selected == keys else keys

    def _list(self) -> None:
        """The cursor stays on its row, or goes to the next that is left.

        At the top it stays at the top, or the rows that a fresh look puts first would be missed.
        """
        onward = [row.key for row in self.rows[self.cursor :]] if self.cursor else []
        self.rows = []
        for decision in self.listed:
            self.rows.append(ReviewRow(decision))
            if decision.key in self.opened:
                self.rows += (
                    ReviewRow(decision, p) for p in sorted(decision.proposals, key=self._place)
                )
        numbers = {row.key: number for number, row in enumerate(self.rows)}
        self.selected &= numbers.keys()
        last = len(self.rows) - 1 if self.cursor else 0
        self.move_to(next((numbers[key] for key in onward if key in numbers), last))

    def _place(self, proposal: Proposal) -> tuple[object, ...]:
        """Those that go to the same folder stand together."""
        target = self._library.groups.get(proposal.target)
        name = "".join(proposal.path) or (target.name if target else "")
        return -proposal.gain, name.casefold(), proposal.source, proposal.subject


def alternatives(library: Library, proposal: Proposal) -> list[Proposal]:
    """Other answers to the same question, each to be accepted in the proposal's place."""
    why, others = proposal.why, proposal.others
    if why.effect is Effect.MOVE_LINK:
        groups = (g for g in others if g in library.groups and g != proposal.target)
        return [replace(proposal, target=g, path=()) for g in groups][:MOST_ALTERNATIVES]
    if why == Why.DUPLICATE:
        return [replace(proposal, subject=proposal.target, target=proposal.subject, safe=False)]
    if why in (Why.TWIN, Why.COPY) and proposal.source != proposal.target:
        parent = library.groups[proposal.target].above
        return [replace(proposal, subject=proposal.target, target=proposal.subject, source=parent)]
    if why == Why.DEAD and proposal.url:
        return [replace(proposal, why=Why.MOVED)]
    return []
