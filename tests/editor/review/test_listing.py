from msgspec.structs import replace

from shoal.editor.commands.proposals import answer
from shoal.editor.review.listing import DecisionList, alternatives
from shoal.model.proposals import Proposal, Why
from shoal.tree.open_proposals import propose
from small_library import small_store

RYE = Proposal(Why.SIMILAR, "rye", source="bread", target="sky", others=("gone", "soup"))
SPELT = replace(RYE, subject="spelt")
PROPOSALS = [
    RYE,
    SPELT,
    Proposal(Why.JUNK, "mars"),
    Proposal(Why.STRAY, "mars", source="sky", target="soup"),
    Proposal(Why.HEAP, "leek", source="soup", target="food", path=("Veg",), safe=True),
    Proposal(Why.DOUBTFUL, "x", target="sky"),
    Proposal(Why.STRAY, "moon", source="sky", target="soup"),
]


def listed():
    store, _ = small_store()
    store.commit(propose(store.library, PROPOSALS))
    listing = DecisionList(store.library)
    listing.refresh()
    return store, listing


def shown(rows):
    return [row.part.subject if row.part else row.decision.why for row in rows]


def respond(store, listing, *, accepting=True):
    taken, unticked = listing.answer(listing.chosen)
    answers = (taken, unticked) if accepting else ([], taken + unticked)
    store.commit(answer(store.library, *answers, 1))
    listing.refresh()


def test_the_largest_gain_is_first_a_link_is_listed_once_and_guesses_are_apart():
    _, listing = listed()
    assert shown(listing.rows) == ["similar", "heap", "junk"]
    assert listing.rows[0].decision.proposals in ([RYE, SPELT], [SPELT, RYE])
    for guess in (Why.DOUBTFUL, Why.STRAY):
        listing.show_only(guess)
        assert shown(listing.rows) == [guess]


def test_a_decision_opens_and_stands_for_its_ticked_links():
    _, listing = listed()
    listing.toggle()
    assert shown(listing.rows) == ["similar", "rye", "spelt", "heap", "junk"]
    listing.move_to(2)
    listing.toggle()
    assert listing.answer(listing.chosen) == ([SPELT], [])
    listing.set_open(False)
    assert (listing.cursor, listing.answer(listing.chosen)) == (0, ([RYE], [SPELT]))


def test_accept_all_spares_what_is_unticked():
    _, listing = listed()
    assert [each.subject for each in listing.safe] == ["leek"]
    listing.move_to(1)
    listing.toggle()
    listing.move_to(2)
    listing.toggle()
    assert listing.safe == []


def test_an_answered_link_goes_and_its_decision_keeps_its_place():
    store, listing = listed()
    listing.toggle()
    listing.move_to(1)
    respond(store, listing)
    assert (shown(listing.rows), shown(listing.chosen)) == (
        ["similar", "spelt", "heap", "junk"],
        ["spelt"],
    )


def test_the_cursor_goes_on_to_the_next_row_that_is_left():
    store, listing = listed()
    listing.move_to(1, selecting=True)
    respond(store, listing)
    assert (shown(listing.chosen), listing.selected) == (["junk"], set())


def test_a_cursor_at_the_top_stays_there_when_a_fresh_look_puts_a_row_first():
    store, listing = listed()
    first = Proposal(Why.TWIN, "sky", target="food", gain=9)
    store.commit(propose(store.library, [first]))
    listing.refresh()
    assert shown(listing.chosen) == ["twin"]


def test_selected_rows_that_a_filter_hides_are_not_answered():
    _, listing = listed()
    listing.select_all()
    listing.show_only(Why.JUNK)
    assert shown(listing.chosen) == ["junk"]


def test_refusals_have_a_list_of_their_own():
    store, listing = listed()
    respond(store, listing, accepting=False)
    assert (listing.counts[None], listing.counts["refused"]) == (2, 1)
    listing.show_only("refused")
    assert shown(listing.rows) == ["similar"]


def test_other_choices_are_folders_that_exist():
    assert [other.target for other in alternatives(small_store()[0].library, RYE)] == ["soup"]
