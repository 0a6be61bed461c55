"""No correction loses an entry, and no merge loses what an item had."""

from msgspec.structs import replace

from bookmark_trees import Person, as_html, key, paths_of, url
from shoal.editor.commands import groups, items
from shoal.editor.commands.proposals import answer
from shoal.editor.outline import Outline
from shoal.model.library import Changes
from shoal.model.proposals import Proposal, Why
from shoal.model.record import make_id
from small_library import paths, small_store

SKY = ["telescope", "galaxy", "nebula", "comet", "planet", "asteroid"]
TWICE = [("Sky", SKY), ("Outer", [("Again", SKY)])]


def entry_in(person, name, word):
    entries = person.library.entries_of(key(word))
    return next(entry.id for entry in entries if entry.parent == person.group(name))


def test_a_folder_of_second_entries_counts_and_lists_them_and_deleting_it_keeps_them():
    person = Person(TWICE)
    again, outline = person.group("Again"), Outline(person.store)
    assert len(person.store.tree.entries(again)) == 6
    outline.toggle(person.group("Outer"))
    outline.toggle(again)
    assert {line.key for line in outline.lines() if line.kind == "item"} == set(map(key, SKY))
    person.do(groups.delete, again)
    assert person.export() == [("Sky", SKY), ("Outer", SKY)]


def test_the_entry_that_the_person_chose_is_the_one_that_is_moved_or_removed():
    person = Person([*TWICE, ("Ice", [])])
    comet, planet = (entry_in(person, "Again", word) for word in ("comet", "planet"))
    person.do(groups.move_items, [key("comet")], person.group("Ice"), [comet])
    person.do(items.remove, [key("planet")], 1, [planet])
    assert paths_of(person.export(), "comet") == [("Sky",), ("Ice",)]
    assert paths_of(person.export(), "planet") == [("Sky",)]


def test_a_new_address_keeps_the_text_the_picture_and_an_edited_title():
    store, _ = small_store()
    library, new = store.library, "https://example.org/new"
    mars = replace(library.items["mars"], body="mars/body.json", image="mars/0.png")
    there = replace(library.items["moon"], id=make_id(new), url=new, title="Theirs")
    store.commit(Changes(items={"mars": mars, there.id: there}))
    store.commit(items.edit(library, "mars", "Red planet", "", ""))
    store.commit(answer(library, [Proposal(Why.MOVED, "mars", url=new)], [], 1))
    both = library.items[there.id]
    assert (both.title, both.body, both.image) == ("Red planet", mars.body, mars.image)
    assert library.blob_owners() == {"mars"}


def test_merged_duplicates_keep_both_descriptions():
    file = as_html([("Sky", ["comet", "comet/=comet"])])
    for address, text in ((url("comet"), "Dusty"), (url("comet/"), "Icy")):
        file = file.replace(f'{address}">comet</A>', f'{address}">comet</A><DD>{text}')
    (person := Person(file)).accept(Why.DUPLICATE)
    assert [item.text for item in person.library.items.values()] == ["Dusty\n\nIcy"]


def test_links_removed_through_review_come_back_with_their_group_in_any_order():
    store, _ = small_store()
    junk = [Proposal(Why.JUNK, key) for key in ("rye", "spelt")]
    store.commit(answer(store.library, junk, [], 1))
    assert "bread" not in store.library.groups
    store.commit(items.restore(store.library, ["rye"]))
    assert paths(store)["rye"] == ["Food", "Bread"]


def test_a_note_marks_only_the_note_as_edited():
    store, _ = small_store()
    store.commit(items.edit(store.library, "rye", "Rye", "", "Mine"))
    assert store.library.items["rye"].edited == ("note",)
