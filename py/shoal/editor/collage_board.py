"""A collage as the tools see it, now or at an earlier step."""

from collections.abc import Iterable
from functools import cached_property

from shoal.boards.contents import collage_of, last_step, pieces_of, stacking
from shoal.editor.camera import Camera
from shoal.editor.commands.collages import all_collages
from shoal.editor.selection import Selection
from shoal.editor.signal import Signal
from shoal.editor.store import Diff, Store
from shoal.model.cards import Card
from shoal.model.collages import FIRST_COLLAGE, Collage, Piece
from shoal.model.geometry import Box, bounds, overlap
from shoal.protocol.jobs.collage import CardCluster

SHORE = 30  # how far a cluster's ground reaches past its cards


class CollageBoard:
    """What a gesture does to the library is left to the signals' listeners."""

    def __init__(self, store: Store) -> None:
        self.camera, self.selection = Camera(), Selection()
        self.id = FIRST_COLLAGE.id
        self.step: int | None = None  # of the history that is showing; None is the present
        self.clusters: list[CardCluster] = []
        self.changed: Signal[None] = Signal()
        self.dropped: Signal[tuple[float, float]] = Signal()
        self.switched: Signal[None] = Signal()  # to another collage
        self.opened: Signal[tuple[float, float]] = Signal()
        self.removing: Signal[None] = Signal()
        self._library = store.library
        store.changed.listen(self._on_diff)
        self._leave_if_gone()

    @property
    def collage(self) -> Collage:
        return collage_of(self._library, self.id)

    @cached_property
    def pieces(self) -> dict[str, Piece]:
        return pieces_of(self._library, self.id)

    @cached_property
    def cards(self) -> dict[str, Card]:
        """From the bottom of the stack to its top."""
        step = last_step(self.pieces) if self.step is None else self.step
        cards = {key: card for key, piece in self.pieces.items() if (card := piece.card_at(step))}
        return dict(sorted(cards.items(), key=lambda pair: stacking(self.pieces[pair[0]], pair[1])))

    @cached_property
    def extent(self) -> Box | None:
        return bounds([self.collage.box, *self.cards.values()])

    def open(self, collage_id: str) -> None:
        self.id, self.step, self.clusters = collage_id, None, []
        self._forget()
        self.switched.send(None)

    def travel(self, step: int | None) -> None:
        self.step = step if step is not None and step < last_step(self.pieces) else None
        self._forget()

    def shown_clusters(self) -> dict[CardCluster, list[str]]:
        """Each with its cards that are still there. They describe the present only."""
        clusters = self.clusters if self.step is None else []
        members = {c: [key for key in c.keys if key in self.cards] for c in clusters}
        return {cluster: keys for cluster, keys in members.items() if keys}

    def card_at(self, x: float, y: float) -> str | None:
        point = Box(x, y, 0, 0)
        return next((k for k, card in reversed(self.cards.items()) if overlap(card, point)), None)

    def cards_in(self, box: Box) -> Iterable[str]:
        return [key for key, card in self.cards.items() if overlap(card, box)]

    def click_ground(self, x: float, y: float) -> None:
        near = set(self.cards_in(Box(x, y, 0, 0).grown(SHORE)))
        clusters = self.shown_clusters().values()
        self.selection.select(next((keys for keys in clusters if near.intersection(keys)), ()))

    def drop(self, dx: float, dy: float, x: float, y: float) -> None:
        self.dropped.send((dx, dy))

    def open_at(self, x: float, y: float) -> None:
        self.opened.send((x, y))

    def remove_selected(self) -> None:
        self.removing.send(None)

    def _on_diff(self, diff: Diff) -> None:
        after = diff.after
        if after.collages or diff.origin == "load":
            self._leave_if_gone()
        if after.pieces and not all(p and p.card and p.card.latched for p in after.pieces.values()):
            self.step = None  # only latching shows in the past, so any other change ends playback
        if after.pieces or after.collages or after.items or after.entries or after.settings:
            self._forget()

    def _leave_if_gone(self) -> None:
        ids = [collage.id for collage in all_collages(self._library)]
        if self.id not in ids:
            self.open(ids[0])

    def _forget(self) -> None:
        for name in ("pieces", "cards", "extent"):
            vars(self).pop(name, None)
        self.selection.select(self.selection.keys & self.cards.keys())
        self.changed.send(None)
