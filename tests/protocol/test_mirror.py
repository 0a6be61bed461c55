from random import Random

import pytest
from msgspec import msgpack

from shoal.model.cards import Card
from shoal.model.library import Changes, Library
from shoal.protocol.jobs.imports import Imported, Report
from shoal.protocol.mirror import Inbox, Outbox


def across(message):
    return msgpack.decode(msgpack.encode(message), type=type(message))


class Pair:
    def __init__(self):
        self.page, self.worker = Library(), Library()
        self.outbox, self.inbox = Outbox(self.page), Inbox()

    def commit(self, changes):
        self.page.apply(changes)
        self.outbox.add(changes)

    def call(self, result=None):
        self.news = across(self.outbox.take())
        self.inbox.deliver(self.news, self.worker)
        assert self.worker == self.page
        self.inbox.note_result(result)
        self.outbox.note_result(result := across(result))
        return result


def test_what_the_worker_offered_is_not_sent_back():
    pair = Pair()
    imported = pair.call(Imported(Changes(cards={"a": Card(0, 0), "b": Card(1, 1)}), Report()))
    imported.changes.cards["b"] = Card(2, 2)
    pair.commit(imported.changes)
    pair.call()
    assert pair.news.changes == Changes(cards={"b": Card(2, 2)})


@pytest.mark.parametrize("seed", range(20))
def test_the_mirror_holds_whether_offers_are_taken_late_changed_or_dropped(seed):
    random, pair, held = Random(seed), Pair(), Changes()

    def some_changes():
        keys = random.sample("abcd", random.randint(0, 3))
        return Changes(cards={k: random.choice([None, Card(random.randrange(3), 0)]) for k in keys})

    for _ in range(60):
        match random.randrange(4):
            case 0:
                held = pair.call(some_changes())
            case 1:
                pair.commit(held)
            case 2:
                pair.commit(some_changes())
            case 3:
                pair.call()
