from random import Random

import pytest
from msgspec.structs import replace

from shoal.editor.commands import grouping, groups, items
from shoal.editor.rebase import StaleError, rebased_result
from shoal.engine.groups.filing import Filing, filed
from shoal.model.cards import Card, Style
from shoal.model.errors import RefusalError
from shoal.model.folders import Entry, Folder
from shoal.model.items import Item
from shoal.model.library import Changes
from shoal.model.settings import BANNED_WORDS
from small_library import paths, small_library, small_store

BASE = small_library()


def newcomer(group="bread", card=Card(0, 500)):  # noqa: B008
    return Changes(
        items={"new": Item("new", "New")},
        entries={"n": Entry("n", "new", group, "shoal")},
        cards={"new": card},
    )


def after(edit, result):
    store, _ = small_store()
    store.commit(edit)
    store.commit(rebased_result(result, BASE, store.library))
    return store


def test_an_edit_and_a_result_keep_their_own_fields_of_one_record():
    result = Changes(items={"rye": replace(BASE.items["rye"], text="Fetched")})
    rye = after(items.edit(BASE, "rye", "Rye", "", "Mine"), result).library.items["rye"]
    assert (rye.note, rye.text) == ("Mine", "Fetched")


def test_a_card_takes_its_style_from_one_side_and_its_place_from_the_other():
    styled = Changes(cards={"rye": Card(0, 0, style=Style(2))})
    store = after(styled, Changes(cards={"rye": Card(0, 900)}))
    assert store.library.cards["rye"] == Card(0, 900, style=Style(2))


def test_a_result_does_not_bring_back_what_was_removed():
    result = Changes(items={"rye": replace(BASE.items["rye"], text="?")}, cards={"rye": Card(0, 9)})
    library = after(items.remove(BASE, ["rye"], 0), result).library
    assert "rye" not in library.items | library.cards


def test_new_items_join_a_group_that_was_renamed_meanwhile():
    assert paths(after(groups.rename(BASE, "bread", "Oven"), newcomer()))["new"] == ["Food", "Oven"]


def test_a_new_card_gives_way_to_one_that_the_person_put_there():
    library = after(Changes(cards={"rye": Card(20, 510)}), newcomer()).library
    assert "new" in library.items.keys() - library.cards.keys()


@pytest.mark.parametrize(
    ("edit", "result"),
    [
        (groups.merge(BASE, "bread", "soup"), newcomer()),
        (BANNED_WORDS.change(("rye",)), newcomer()),
        (groups.rename(BASE, "sky", "Space"), grouping.lift_all(BASE)),
        (groups.create(BASE, "a", "Sea"), Changes(folders={"b": Folder("b", "sea")})),
        (groups.move_group(BASE, "sky", "food"), groups.move_group(BASE, "food", "sky")),
        (groups.move_items(BASE, ["rye"], "bread"), filed(BASE, {"rye": Filing("sky")})),
        (Changes(cards={"rye": Card(0, 0, latched=True)}), Changes(cards={"rye": Card(0, 900)})),
    ],
    ids=["group gone", "word banned", "renamed", "name taken", "circle", "confirmed", "latched"],
)
def test_a_result_that_clashes_with_an_edit_is_to_be_redone(edit, result):
    with pytest.raises(StaleError):
        after(edit, result)


def any_change(random):
    group, other = random.sample(sorted(BASE.groups), 2)
    keys = random.sample(sorted(BASE.items), 2)
    commands = [
        lambda: groups.rename(BASE, group, random.choice(["Sea", "Land"])),
        lambda: groups.merge(BASE, group, other),
        lambda: groups.move_group(BASE, group, other),
        lambda: groups.delete(BASE, group),
        lambda: groups.move_items(BASE, keys, group),
        lambda: items.remove(BASE, keys, 0),
        lambda: newcomer(group),
    ]
    try:
        return random.choice(commands)()
    except RefusalError:
        return Changes()


def test_whatever_is_rebased_keeps_the_corrections_and_a_sound_tree():
    random, rebased = Random(0), 0
    for _ in range(400):
        edit = any_change(random)
        try:
            store = after(edit, result := any_change(random))
        except StaleError:
            continue
        rebased += 1
        library = store.library
        assert store.tree.paths.keys() == library.groups.keys() | {""}
        assert library.filings.keys() == library.items.keys()
        for key, entry in edit.entries.items():
            if entry and entry.by_person and entry.item not in result.removed:
                assert library.entries[key] == entry
    assert rebased > 100
