from bookmark_trees import BAR, Person
from shoal.editor.commands.proposals import accept
from shoal.editor.history import History
from shoal.editor.review.listing import ProposalList, alternatives
from shoal.editor.review.wording import accept_all_text, describe, import_deeds
from shoal.model.proposals import Proposal, Why
from shoal.tree.open_proposals import propose
from small_library import small_store

PROPOSALS = [
    Proposal(Why.STRAY, "rye", 0.7, source="bread", target="sky", others=("gone", "soup")),
    Proposal(Why.JUNK, "mars", 0.9),
    Proposal(Why.STRAY, "mars", 1, source="sky", target="soup"),
    Proposal(Why.HEAP, "leek", 0.6, source="soup", target="food", path=("Veg",), safe=True),
]


def listed():
    store, _ = small_store()
    store.commit(propose(store.library, PROPOSALS))
    listing = ProposalList(store.library)
    listing.refresh()
    return store, listing


def subjects(proposals):
    return [proposal.subject for proposal in proposals]


def test_the_safe_come_first_then_the_surest_and_a_link_is_listed_once():
    _, listing = listed()
    assert subjects(listing.rows) == ["leek", "mars", "rye", "x"]
    assert listing.rows[1].why == Why.JUNK
    assert accept_all_text(listing.rows) == (
        "Accept all will sort 1 link out of heaps. It leaves 3 other proposals for you to judge."
    )


def test_the_cursor_goes_on_to_the_next_row_that_is_left():
    store, listing = listed()
    listing.move_to(1)
    listing.move_to(2, ticking=True)
    assert subjects(listing.chosen) == ["mars", "rye"]
    store.commit(accept(store.library, listing.chosen, now=1))
    listing.refresh()
    assert (subjects(listing.chosen), listing.ticked) == (["x"], set())


def test_a_cursor_at_the_top_stays_there_when_a_fresh_look_puts_a_row_first():
    store, listing = listed()
    first = Proposal(Why.HEAP, "moon", 1, source="sky", target="food", safe=True)
    store.commit(propose(store.library, [first]))
    listing.refresh()
    assert subjects(listing.chosen) == ["moon"]


def test_ticks_that_a_filter_hides_are_not_answered():
    _, listing = listed()
    listing.toggle_all()
    listing.show_only(Why.STRAY)
    assert subjects(listing.chosen) == ["rye"]


def test_a_row_says_where_from_and_where_to():
    store, listing = listed()
    words = describe(store.library, store.tree, listing.rows[0])
    assert (words.title, words.was, words.goes) == ("Leek", "Food › Soup", "Food › Veg (new)")
    assert [other.target for other in alternatives(store.library, PROPOSALS[0])] == ["soup"]


def test_the_notice_counts_only_the_folders_that_an_import_added():
    history = History((person := Person()).store)
    sky, baking = ["comet", "moon", "galaxy"], ["bagel", "rye"]
    person.drop([(BAR, ["wiki"]), ("Sky", sky), ("Baking", baking), ("Jazz", ["bebop"])])
    assert import_deeds(history.done[-1].before, person.library) == "kept your 3 folders"
    person.drop([(BAR, ["wiki"]), ("Space", sky), ("Baking", baking), ("Boats", ["kayak"])])
    assert import_deeds(history.done[-1].before, person.library) == "kept 1 new folder"
