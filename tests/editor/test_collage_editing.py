from random import Random

import pytest
from msgspec.structs import replace

from collage_world import COLLAGE, CollageWorld, make_item
from shoal.editor.collage_board import CollageBoard
from shoal.editor.commands import cards, collages, notes
from shoal.editor.commands.dropping import put_at
from shoal.editor.commands.interest import express_interest
from shoal.editor.history import History
from shoal.editor.store import Store
from shoal.engine.collage.agent import fill, recluster, step
from shoal.model.boards import MAP, piece_on
from shoal.model.cards import Card
from shoal.model.errors import RefusalError
from shoal.model.geometry import overlap
from shoal.model.library import Changes, Library
from shoal.model.weights import FEATURES, set_weight
from shoal.protocol.jobs.collage import CardCluster


class Sitting:
    """The page's store and board, with the worker's jobs run on the same library."""

    def __init__(self, **settings):
        self.world, self.store = CollageWorld(**settings), Store()
        self.history, self.board = History(self.store), CollageBoard(self.store)
        self.store.load(self.world.library)
        self.library = self.world.library = self.world.session.library = self.store.library

    def agent(self, job):
        self.store.commit(self.world.ask(job).changes, origin="agent")
        return self

    def put(self, changed):
        return cards.put_cards(self.library, COLLAGE, changed)


def random_edit(sitting, random):
    library, shown = sitting.library, sitting.board.cards
    some = {key: shown[key] for key in random.sample(sorted(shown), min(len(shown), 3))}
    loose = {key: card for key, card in some.items() if not card.latched}
    place = Card(
        random.randint(-300, 1700),
        random.randint(-300, 1100),
        random.randint(80, 600),
        random.randint(44, 400),
    )
    weights = set_weight(
        sitting.board.collage.weights, random.randrange(len(FEATURES)), random.randint(0, 100)
    )
    settings = [
        {"cool_space": place},
        {"has_cool_space": random.random() < 0.8},
        {"rule": random.choice(["related", "published", "unclustered"])},
        {"density": random.randint(10, 70)},
        {"weights": weights},
    ]
    return random.choice(
        [
            lambda: sitting.put(cards.moved(some if loose else {}, place.x, place.y)),
            lambda: sitting.put(
                {key: replace(card, width=place.width) for key, card in loose.items()}
            ),
            lambda: sitting.put(cards.latch_toggled(dict([*loose.items()][:1]))),
            lambda: sitting.put(cards.restyled(loose, colour=random.randrange(7))),
            lambda: sitting.put(dict.fromkeys([*loose][:1])),
            lambda: express_interest(
                library, [library.pieces[k] for k in some], random.randint(-1, 1)
            ),
            lambda: notes.add_note(library, COLLAGE, "Buy flour", place, random.random()),
            lambda: collages.change_collage(library, COLLAGE, **random.choice(settings)),
            lambda: collages.change_collage(library, COLLAGE, **random.choice(settings)),
        ]
    )()


@pytest.mark.parametrize("seed", range(15))
def test_promises_hold_under_any_sequence_of_edits_and_agent_steps(seed):
    random = Random(seed)
    sitting = Sitting(columns=26, rows=22, cool_space=Card(600, 400, 400, 250))
    library, board, store = sitting.library, sitting.board, sitting.store
    for _ in range(70):
        before, shown, undoable = library.copy(), board.cards, len(sitting.history.done)
        action = random.choice([step, step, step, fill, recluster, None, None, None, None])
        if action in (step, fill):
            sitting.agent(action)
            assert len(sitting.history.done) == undoable
        else:
            try:
                changes = sitting.world.ask(action) if action else random_edit(sitting, random)
            except RefusalError:
                continue
            store.commit(changes)
            if changes:
                after = library.copy()
                sitting.history.undo()
                assert library == before
                sitting.history.redo()
                assert library == after
        latched = {key: card for key, card in shown.items() if card.latched}
        assert latched.items() <= board.cards.items()
        assert [c.latched for c in board.cards.values()] == sorted(
            c.latched for c in board.cards.values()
        )
        assert before.items.items() <= library.items.items()
        assert sum(board.collage.weights) == 100
        if action:
            check_the_agent(board, shown, latched)
        if action is recluster:
            assert board.cards.keys() == shown.keys()


def check_the_agent(board, before, latched):
    for key, card in board.cards.items():
        if card != before.get(key):
            assert not board.collage.is_cool(card)
            kept_clear = board.cards if board.collage.rule == "related" else latched
            assert not any(overlap(card, other) for k, other in kept_clear.items() if k != key)
    for key, card in before.items():
        if board.collage.is_cool(card):
            assert board.cards[key] == card


def test_undo_leaves_the_agents_later_cards_in_place():
    sitting = Sitting().agent(step)
    first = dict(sitting.board.cards)
    sitting.store.commit(sitting.put(cards.moved(first, -900, 0)))
    sitting.agent(step).history.undo()
    assert len(sitting.board.cards) == 2
    assert first.items() <= sitting.board.cards.items()


def test_latching_in_the_past_brings_a_removed_card_back():
    sitting = Sitting().agent(step).agent(step)
    board, key = sitting.board, min(sitting.board.cards)
    sitting.store.commit(sitting.put({key: None}))
    board.travel(2)
    sitting.store.commit(sitting.put(cards.latch_toggled({key: board.cards[key]})))
    assert board.step == 2
    for moment in (0, None):
        board.travel(moment)
        assert board.cards[key].latched


def test_a_click_between_a_clusters_cards_selects_them_all():
    board = Sitting().agent(step).agent(step).agent(step).board
    board.clusters = [CardCluster("Two", tuple(board.cards)[:2])]
    card = board.cards[board.clusters[0].keys[0]]
    board.click_ground(card.x - 5, card.y)
    assert board.selection.keys == set(board.clusters[0].keys)


def test_rewording_changes_a_note_but_never_a_quoted_item():
    library = (sitting := Sitting().agent(step)).library
    (quoted,) = sitting.board.pieces.values()
    assert not notes.reword(library, quoted, "Mine").items
    library.apply(added := notes.add_note(library, MAP, "Shopping\nflour\nsalt", Card(0, 0), 5))
    (note,) = added.items.values()
    assert (note.title, note.text) == ("Shopping", "flour\nsalt")
    assert (
        notes.reword(library, piece_on(library, MAP, note.id), "Done").items[note.id].title
        == "Done"
    )


def test_dropped_items_take_the_free_cells_nearest_the_pointer():
    library, items = (
        Library(cards={"old": Card(1000, 500)}),
        [make_item("bread", n) for n in range(30)],
    )
    dropped = put_at(library, MAP, items[:4], 1090, 540).cards.values()
    assert {(card.x, card.y) for card in dropped} >= {(1000, 400), (1000, 600)}
    assert len({(card.x, card.y) for card in dropped} - {(1000, 500)}) == 4
    assert not put_at(library, MAP, items, 0, 0)


def test_deleting_the_open_collage_opens_another_and_undo_brings_it_back():
    sitting = Sitting().agent(fill)
    before = sitting.library.copy()
    sitting.store.commit(collages.delete_collage(sitting.library, COLLAGE))
    assert (sitting.board.collage.name, sitting.board.cards) == ("My collage", {})
    sitting.history.undo()
    assert (sitting.library, sitting.board.id) == (before, COLLAGE)


def test_removing_an_item_takes_its_cards_off_the_collage():
    sitting = Sitting().agent(step)
    (piece,) = sitting.board.pieces.values()
    sitting.board.selection.select([piece.key])
    sitting.store.commit(Changes(items={piece.item: None}))
    assert not sitting.board.cards
    assert not sitting.board.selection.keys
