from random import Random

import pytest
from msgspec.structs import replace

from shoal.editor.commands import groups, items
from shoal.editor.commands.grouping import lift_all
from shoal.editor.unfinished import needs_worker, split_lifted
from shoal.model.cards import Card
from shoal.model.errors import RefusalError
from shoal.model.items import Item
from shoal.model.library import Changes
from small_library import paths, present, small_library, small_store


def test_an_item_takes_its_card_its_filing_and_its_emptied_group_with_it():
    store, history = small_store()
    store.commit(Changes(items={"leek": None}))
    library = store.library
    assert "leek" not in library.cards | library.filings
    assert "soup" not in library.groups
    history.undo()
    assert present(library) == small_library()


def test_the_agents_changes_are_not_undone():
    store, history = small_store()
    store.commit(groups.rename(store.library, "sky", "Space"))
    store.commit(Changes(items={"new": Item("new", "New")}), origin="agent")
    history.undo()
    assert store.library.groups["sky"].name == "Sky"
    assert "new" in store.library.items


def test_undoing_a_group_that_has_gained_items_since_leaves_them_unsorted():
    store, history = small_store()
    store.commit(groups.create(store.library, "sea", "Sea"))
    store.commit(groups.move_items(store.library, ["moon"], "sea"), origin="agent")
    history.undo()
    assert paths(store)["moon"] == []


def test_a_read_only_store_refuses_changes_and_keeps_its_history():
    store, history = small_store()
    store.commit(groups.rename(store.library, "sky", "Space"))
    store.read_only = "No."
    for attempt in (lambda: store.commit(Changes(items={"rye": None})), history.undo):
        with pytest.raises(RefusalError, match="No"):
            attempt()
    assert len(history.done) == 1
    assert "rye" in store.library.items


def any_command(library, random):
    group, other = (random.choice(sorted(library.groups) or ["none"]) for _ in range(2))
    keys = random.sample(sorted(small_library().items), 2)
    name = random.choice(["Bread", "Soup", "soup", "Sky", "Sea"])
    new = lambda: groups.create(library, str(random.random()), name)  # noqa: E731
    return random.choice(
        [
            lambda: groups.create(library, str(random.random()), name, group),
            lambda: groups.rename(library, group, name),
            lambda: groups.merge(library, group, other),
            lambda: groups.move_group(library, group, random.choice([other, ""])),
            lambda: groups.delete(library, group),
            lambda: groups.move_items(library, keys, group),
            lambda: items.remove(library, keys, 0),
            lambda: items.restore(library, keys),
        ]
        * bool(library.groups)
        + [new]
    )()


@pytest.mark.parametrize("seed", range(60))
def test_no_run_of_corrections_loses_an_item_and_each_undoes_exactly(seed):
    random, (store, history) = Random(seed), small_store()
    library, states = store.library, [small_library()]
    for _ in range(25):
        try:
            store.commit(any_command(library, random))
        except RefusalError:
            continue
        states[len(history.done) :] = [library.copy()]
        assert library.items.keys() | library.removed.keys() == small_library().items.keys()
        assert store.tree.paths.keys() == library.groups.keys() | {""}
        assert {filing.group for filing in library.filings.values()} <= store.tree.paths.keys()
        siblings = [(group.above, group.name.casefold()) for group in library.groups.values()]
        assert len(siblings) == len(set(siblings))
    for state in reversed(states[:-1]):
        history.undo()
        assert present(library) == present(state)
    for state in states[1:]:
        history.redo()
        assert present(library) == present(state)


def marked(store, key, **marks):
    return Changes(items={key: replace(store.library.items[key], **marks)})


def test_undoing_a_star_leaves_the_item_read():
    store, history = small_store()
    store.commit(marked(store, "rye", starred=True))
    store.commit(marked(store, "rye", read=True), origin="agent")
    history.undo()
    assert store.library.items["rye"] == replace(small_library().items["rye"], read=True)


def test_undo_does_not_bring_back_an_entry_that_has_expired_since():
    store, history = small_store()
    store.commit(marked(store, "rye", read=True))
    store.commit(Changes(items={"rye": None}), origin="agent")
    history.undo()
    assert store.library.items.keys() == store.library.cards.keys()


def test_undo_goes_back_to_the_first_step():
    store, history = small_store()
    for number in range(500):
        store.commit(marked(store, "rye", note=str(number)))
    while history.done:
        history.undo()
    assert present(store.library) == small_library()


def test_an_edit_shown_before_its_cards_follow_is_one_undo_step():
    store, history = small_store()
    move = groups.move_items(store.library, ["rye"], "sky")
    assert not needs_worker(store.library, move)
    assert needs_worker(store.library, lift_all(store.library))
    made, lifted = split_lifted(store.library, move)
    step = store.commit(made)
    assert store.library.cards["rye"] == lifted["rye"]
    step.extend(store.commit(Changes(cards={"rye": Card(0, 900)}), origin="agent"))
    history.undo()
    assert present(store.library) == small_library()


def test_every_listener_hears_the_diffs_in_order_though_one_commits_and_one_fails():
    store, _ = small_store()
    heard = []

    def follow(diff):
        if diff.label == "first":
            store.commit(marked(store, "rye", read=True), "second")
            raise KeyError

    store.changed.listen(follow)
    store.changed.listen(lambda diff: heard.append(diff.label))
    with pytest.raises(KeyError):
        store.commit(marked(store, "rye", starred=True), "first")
    assert heard == ["first", "second"]


def test_half_a_surrogate_pair_never_reaches_the_library():
    store, _ = small_store()
    store.commit(groups.rename(store.library, "sky", "Sky \ud83c"))
    store.commit(items.edit(store.library, "rye", "Rye", "\udc00, 🍞", ""))
    assert store.library.groups["sky"].name == "Sky \ufffd"
    assert store.library.items["rye"].tags == ("\ufffd", "🍞")
