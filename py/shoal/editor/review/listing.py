"""The rows of the Review: which proposals are listed, which are ticked, and where the cursor is."""

from collections import Counter

from msgspec.structs import replace

from shoal.model.library import Library
from shoal.model.proposals import Effect, Proposal, Why
from shoal.tree.open_proposals import open_proposals

MOST_ALTERNATIVES = 3


class ProposalList:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.kind: Why | None = None  # the only one that is listed
        self.everything: list[Proposal] = []
        self.rows: list[Proposal] = []
        self.cursor = 0
        self.ticked: set[str] = set()  # by key

    @property
    def current(self) -> Proposal | None:
        return self.rows[self.cursor] if self.rows else None

    @property
    def counts(self) -> Counter[Why]:
        return Counter(proposal.why for proposal in self.everything)

    @property
    def chosen(self) -> list[Proposal]:
        """The ticked rows, or else the cursor's."""
        ticked = [proposal for proposal in self.rows if proposal.key in self.ticked]
        return ticked or self.rows[self.cursor : self.cursor + 1]

    def refresh(self) -> None:
        """Read the library again."""
        self.everything = sorted(open_proposals(self._library), key=_surest_first)
        self._list()

    def show_only(self, kind: Why | None) -> None:
        self.kind = kind
        self._list()
        self.cursor = 0

    def move_to(self, number: int, *, ticking: bool = False) -> None:
        number = max(min(number, len(self.rows) - 1), 0)
        if ticking:
            low, high = sorted((self.cursor, number))
            self.ticked.update(proposal.key for proposal in self.rows[low : high + 1])
        self.cursor = number

    def move_to_first(self, keys: set[str]) -> None:
        self.cursor = next((n for n, p in enumerate(self.rows) if p.key in keys), self.cursor)

    def toggle(self) -> None:
        if self.current:
            self.ticked ^= {self.current.key}

    def toggle_all(self) -> None:
        is_all = len(self.ticked) == len(self.rows)
        self.ticked = set() if is_all else {proposal.key for proposal in self.rows}

    def _list(self) -> None:
        """The cursor stays on its row, or goes to the next that is left.

        At the top it stays at the top, or the rows that a fresh look puts first would be missed.
        """
        onward = [proposal.key for proposal in self.rows[self.cursor :]] if self.cursor else []
        self.rows = [p for p in self.everything if self.kind in (None, p.why)]
        numbers = {proposal.key: number for number, proposal in enumerate(self.rows)}
        self.ticked &= numbers.keys()
        last = len(self.rows) - 1 if self.cursor else 0
        self.move_to(next((numbers[key] for key in onward if key in numbers), last))


def alternatives(library: Library, proposal: Proposal) -> list[Proposal]:
    """Other answers to the same question, each to be accepted in the proposal's place."""
    why, others = proposal.why, proposal.others
    if why.effect is Effect.MOVE_LINK:
        groups = (g for g in others if g in library.groups and g != proposal.target)
        return [replace(proposal, target=g, path=()) for g in groups][:MOST_ALTERNATIVES]
    if why.effect is Effect.RENAME_FOLDER:
        return [replace(proposal, name=name) for name in others[:MOST_ALTERNATIVES]]
    if why.effect is Effect.MERGE_LINKS:
        return [replace(proposal, subject=proposal.target, target=proposal.subject, safe=False)]
    if why.effect is Effect.MERGE_FOLDERS:
        parent = library.groups[proposal.target].above
        return [replace(proposal, subject=proposal.target, target=proposal.subject, source=parent)]
    if why == Why.DEAD and proposal.url:
        return [replace(proposal, why=Why.MOVED)]
    return []


def _surest_first(proposal: Proposal) -> tuple[bool, float, str, str, tuple[str, ...], str]:
    """Among those about as sure, the ones that go to the same place stand together."""
    sureness = round(proposal.sureness, 1)
    return (
        not proposal.safe,
        -sureness,
        proposal.why,
        proposal.target,
        proposal.path,
        proposal.subject,
    )
