import pytest

from bookmark_trees import BAR, Person
from messy_bookmarks import links
from shoal.editor.review.decisions import decisions
from shoal.editor.review.import_deeds import import_deeds
from shoal.editor.review.wording import Describer, accept_all_text
from shoal.model.proposals import Proposal, Why
from shoal.tree.open_proposals import repairs
from small_library import small_store

SKY = ["comet", "moon", "galaxy", "nebula"]
LEEK = Proposal(Why.HEAP, "leek", source="soup", target="food", path=("Veg",), safe=True)


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ([("A", SKY), ("B", []), ("C", [])], ["Remove 2 empty folders"]),
        ([("old", [("Sky", SKY)])], ["Shorten “old › Sky” to “Sky”"]),
        ([("A", ["a"]), ("Trash", [*SKY, ("B", ["b"])])], ["Remove 5 links in the browser's bin"]),
        (
            [(BAR, [("Sky", SKY)]), ("Sky", SKY[:3])],
            ["Merge two folders “Sky”, onto the toolbar"],
        ),
        (
            [(BAR, [("Sky", SKY[:1])]), ("Sky", SKY[1:])],
            ["Merge two folders “Sky”, off the toolbar"],
        ),
        (
            [("Bread", links("bread")[8:]), ("Sky", links("space")), ("Misc", links("bread")[:8])],
            ["Move 8 links from Misc to Bread"],
        ),
    ],
)
def test_a_decision_is_a_sentence(tree, expected):
    person = Person(tree)
    words, found = Describer(person.library, person.store.tree), repairs(person.library)
    assert [words.sentence(each) for each in decisions(person.library, found)] == expected
    assert not any(each.safe for each in found if "toolbar" in expected[0])


def test_a_row_says_where_from_and_where_to():
    store, _ = small_store()
    words = Describer(store.library, store.tree).describe(LEEK)
    assert (words.title, words.was, words.goes) == ("Leek", "Food › Soup", "Food › Veg (new)")


def test_accept_all_says_what_it_does_and_leaves():
    waiting = decisions(small_store()[0].library, [LEEK, Proposal(Why.JUNK, "mars")])
    assert accept_all_text([LEEK], waiting) == (
        "Accept all will sort 1 link out of heaps. It leaves you 1 decision."
    )


def test_the_notice_counts_only_the_folders_that_an_import_added():
    person, baking = Person(), ["bagel", "rye"]
    done = person.history.done
    person.drop([(BAR, ["wiki"]), ("Sky", SKY), ("Baking", baking), ("Jazz", ["bebop"])])
    assert import_deeds(done[-1].before, person.library) == "kept your 3 folders"
    person.drop([(BAR, ["wiki"]), ("Space", SKY), ("Baking", baking), ("Boats", ["kayak"])])
    assert import_deeds(done[-1].before, person.library) == "kept 1 new folder"
