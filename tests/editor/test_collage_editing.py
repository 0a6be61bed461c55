from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from collage_world import COLLAGE, CollageWorld, make_item
from shoal.boards.contents import MAP, as_shown, piece_on
from shoal.editor.collage_board import CollageBoard
from shoal.editor.commands import cards, collages, making_way, notes
from shoal.editor.commands.dropping import fitted_to, put_at
from shoal.editor.commands.interest import express_interest
from shoal.editor.history import History
from shoal.editor.store import Store
from shoal.engine.collage.agent import fill, recluster, step
from shoal.model.cards import Card
from shoal.model.errors import RefusalError
from shoal.model.geometry import overlap
from shoal.model.library import Changes, Library
from shoal.model.weights import FEATURES, set_weight
from shoal.protocol.jobs.collage import CardCluster
from small_library import present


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
                assert present(library) == present(before)
                sitting.history.redo()
                assert present(library) == present(after)
        latched = {key: card for key, card in shown.items() if card.latched}
        assert latched.items() <= board.cards.items()
        agents = [board.pieces[key].is_agents for key in board.cards]
        assert agents == sorted(agents, reverse=True)
        assert before.items.items() <= library.items.items()
        assert sum(board.collage.weights) == 100
        if action:
            check_the_agent(board, shown, latched)
        if action is recluster:
            assert all(before.pieces[key].is_agents for key in shown.keys() - board.cards.keys())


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
    assert (present(sitting.library), sitting.board.id) == (present(before), COLLAGE)


def test_removing_an_item_takes_its_cards_off_the_collage():
    sitting = Sitting().agent(step)
    (piece,) = sitting.board.pieces.values()
    sitting.board.selection.select([piece.key])
    sitting.store.commit(Changes(items={piece.item: None}))
    assert not sitting.board.cards
    assert not sitting.board.selection.keys


def overlaps(board):
    return sum(overlap(a, b) for a, b in combinations(board.cards.values(), 2))


def test_a_second_note_does_not_land_on_the_first():
    sitting = Sitting().agent(fill)
    for number in range(3):
        taken = sitting.board.cards.values()
        card = making_way.clear_of(sitting.board.collage, Card(1700, 1400, 374, 182), taken)
        sitting.store.commit(notes.add_note(sitting.library, COLLAGE, "Flour", card, number))
    assert (len(sitting.board.cards), overlaps(sitting.board)) == (63, 0)


def test_the_agents_cards_give_way_to_an_enlarged_one_which_comes_out_on_top():
    sitting = Sitting().agent(fill)
    board, before = sitting.board, sitting.board.cards
    key = min(before, key=lambda key: before[key].x + before[key].y)
    large = replace(before[key], width=900, height=700)
    assert sum(overlap(large, card) for card in before.values()) > 1
    sitting.store.commit(making_way.resize(sitting.library, COLLAGE, key, large))
    assert (board.cards.keys(), overlaps(board), [*board.cards][-1]) == (before.keys(), 0, key)
    bottom = next(iter(board.cards))
    sitting.store.commit(cards.bring_to_front(sitting.library, COLLAGE, [bottom]))
    assert [*board.cards][-2:] == [key, bottom]


@pytest.mark.parametrize("is_persons", [False, True])
def test_a_card_from_the_past_keeps_its_later_look_and_covers_nothing(is_persons):
    sitting = Sitting().agent(step).agent(step)
    library, board, store = sitting.library, sitting.board, sitting.store
    (key, then), (other, _) = board.cards.items()
    later = replace(cards.restyled({key: then}, colour=4)[key], x=-900, width=300)
    store.commit(sitting.put({key: later}))
    there = replace(library.pieces[other].moved(9, then), by_person=is_persons)
    store.commit(Changes(pieces={other: there}))
    board.travel(2)
    latched = cards.latch_toggled(cards.with_latest_look(library, {key: board.cards[key]}))
    store.commit(making_way.bring_back(library, COLLAGE, latched))
    board.travel(None)
    card = board.cards[key]
    assert (card.latched, card.style.colour, card.width, overlaps(board)) == (True, 4, 300, 0)
    assert (board.cards[other] == then, (card.x, card.y) != (then.x, then.y)) == (is_persons,) * 2


@pytest.mark.parametrize("clears", [False, True])
def test_an_undo_covers_no_card_that_the_agent_has_placed_since(clears):
    sitting = Sitting(columns=30, rows=20, has_cool_space=False).agent(fill)
    library, board, store = sitting.library, sitting.board, sitting.store
    some = dict([*board.cards.items()][:6])
    store.commit(
        collages.clear_collage(library, COLLAGE) if clears else sitting.put(dict.fromkeys(some))
    )
    sitting.world.add(*(make_item("music", n, starred=True) for n in range(50, 60)))
    sitting.agent(fill).history.undo()
    assert overlaps(board) > 0
    undo = sitting.history.undone[-1]
    store.commit(making_way.after_undo(library, undo.before, undo.after), origin="agent")
    assert overlaps(board) == 0
    assert some.items() <= board.cards.items()


def test_an_undo_leaves_an_overlap_that_the_person_chose():
    sitting = Sitting().agent(step).agent(step)
    (_, under), (key, card) = sitting.board.cards.items()
    for place in (under, card):
        sitting.store.commit(sitting.put({key: place}))
    sitting.history.undo()
    undo = sitting.history.undone[-1]
    assert not making_way.after_undo(sitting.library, undo.before, undo.after)


def test_a_reworded_headline_keeps_its_description_and_site():
    item = make_item("bread", 1, text="With rye")
    shown = as_shown(
        item, replace(piece_on(Library(items={item.id: item}), MAP, item.id), text="Mine")
    )
    assert (shown.label, shown.text, shown.site) == ("Mine", "With rye", item.site)


def test_a_dropped_picture_takes_its_own_shape_and_keeps_its_size_when_dropped_again():
    library, picture = Library(), make_item("bread", 1, kind="image", image="x/1.png")
    library.apply(put_at(library, COLLAGE, [picture], 0, 0))
    ((key, piece),) = library.pieces.items()
    wide = fitted_to(piece.card, 2, 20)
    assert (wide.width, wide.height) == (376, 208)
    library.apply(cards.put_cards(library, COLLAGE, {key: wide}))
    again = put_at(library, COLLAGE, [picture], 2000, 0).pieces[key].card
    assert (again.width, again.height, again.x > 1500) == (376, 208, True)
