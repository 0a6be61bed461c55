"""A small library of clear topics, with a collage on it."""

import asyncio
from random import Random

import numpy as np
from msgspec.structs import replace

from local_host import LocalHost
from shoal.boards.contents import last_step, pieces_of
from shoal.engine.session import Session
from shoal.model.collages import Collage
from shoal.model.items import Item
from shoal.model.library import Changes
from shoal.model.record import make_id

TOPICS = {
    "bread": "bread dough flour yeast oven loaf crust baking",
    "stars": "telescope planet galaxy orbit comet nebula astronomy moon",
    "money": "pension tax savings mortgage investing budget loan bank",
    "music": "guitar chord melody piano rhythm song concert drums",
}
SITES = ("north.example", "south.example", "east.example")
COLLAGE = "collage"


def make_item(topic, number, **fields):
    random = Random(f"{topic} {number}")
    url = f"https://{SITES[number % len(SITES)]}/{random.getrandbits(40)}"
    title = " ".join(random.sample(TOPICS[topic].split(), 4))
    return replace(Item(f"{make_id(url)}-{topic}", title, url), **fields)


def topic_of(piece):
    return piece.item.partition("-")[2]


class CollageWorld:
    def __init__(self, each=15, **settings):
        self.session = Session(LocalHost())
        self.library = self.session.library
        self.library.collages[COLLAGE] = Collage(COLLAGE, "Test", **settings)
        self.add(*(make_item(topic, number) for topic in TOPICS for number in range(each)))

    def add(self, *items):
        self.library.apply(Changes(items={item.id: item for item in items}))

    def set(self, **settings):
        self.library.collages[COLLAGE] = replace(self.library.collages[COLLAGE], **settings)

    def ask(self, handler, request=COLLAGE):
        return asyncio.run(handler(self.session, request))

    def run(self, handler, times=1):
        for _ in range(times):
            result = self.ask(handler)
            self.library.apply(getattr(result, "changes", result))
        return self

    @property
    def shown(self):
        """In the order in which they came."""
        pieces = [piece for piece in self.library.pieces.values() if piece.card]
        return sorted(pieces, key=lambda piece: piece.arrived)

    def edit(self, piece, **fields):
        step = last_step(pieces_of(self.library, COLLAGE)) + 1
        self.library.pieces[piece.key] = piece.moved(step, replace(piece.card, **fields))

    def purity(self, kind=topic_of):
        """The share of each card's three nearest that are of its kind."""
        shown = self.shown
        points = np.array([middle(piece.card) for piece in shown])
        kinds = np.array([kind(piece) for piece in shown])
        return (kinds[np.abs(points[:, None] - points).argsort()[:, 1:4]] == kinds[:, None]).mean()


def middle(card):
    return complex(card.x + card.width / 2, card.y + card.height / 2)
