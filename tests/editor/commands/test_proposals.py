import random

import pytest
from msgspec.structs import replace

from filing import filing_of
from shoal.editor.commands import groups
from shoal.editor.commands.proposals import answer, forget_refusals
from shoal.editor.review.listing import alternatives
from shoal.engine.groups.filing import Filing, filed
from shoal.model.errors import RefusalError
from shoal.model.folders import Entry
from shoal.model.library import Changes
from shoal.model.proposals import Proposal, Why
from shoal.model.record import make_id
from shoal.tree.open_proposals import doubts, open_proposals, propose, refusals
from shoal.writers.proposals import proposal_fields
from small_library import paths, present, small_store

NEW = "https://example.org/new"
STRAY = Proposal(Why.STRAY, "rye", source="bread", target="sky", others=("soup", "gone"))
ONE_OF_EACH = [
    STRAY,
    Proposal(Why.HEAP, "leek", source="soup", path=("Garden", "Onions")),
    Proposal(Why.DUPLICATE, "spelt", target="rye"),
    Proposal(Why.JUNK, "x"),
    Proposal(Why.MOVED, "mars", url=NEW),
    Proposal(Why.DEAD, "moon", url="https://archive.example/moon"),
    Proposal(Why.DELETED, "leek"),
    Proposal(Why.TWIN, "soup", source="food", target="bread"),
    Proposal(Why.COPY, "sky", target="bread"),
    Proposal(Why.SCATTER, "soup", source="food", target="food"),
    Proposal(Why.BIN, "moon-home", source="sky"),
]


def accept(library, proposals, now):
    return answer(library, proposals, [], now)


def refuse(library, proposals):
    return answer(library, [], proposals, 1)


def proposing(*proposals):
    store, history = small_store()
    store.commit(filed(store.library, {"x": Filing(placed="person")}), origin="agent")
    store.commit(propose(store.library, proposals), origin="agent")
    return store, history


def accepted(*proposals):
    store, _ = proposing(*proposals)
    store.commit(accept(store.library, proposals, now=1))
    return store


def test_moves_are_the_persons_and_an_emptied_heap_goes():
    store, _ = proposing(*ONE_OF_EACH[:2])
    store.commit(groups.rename(store.library, "soup", "Misc"))
    store.commit(accept(store.library, ONE_OF_EACH[:2], now=1))
    assert (paths(store)["rye"], paths(store)["leek"]) == (["Sky"], ["Garden", "Onions"])
    assert store.library.filings["rye"].by_person
    assert "soup" not in store.library.groups
    assert not store.library.proposals


def test_a_link_follows_the_folder_that_its_target_was_merged_into():
    move = Proposal(Why.STRAY, "mars", source="sky", target="soup")
    store, _ = proposing(move, ONE_OF_EACH[7])
    store.commit(accept(store.library, [ONE_OF_EACH[7]], now=1))
    store.commit(accept(store.library, open_proposals(store.library), now=1))
    assert paths(store)["mars"] == ["Food", "Bread"]


def test_a_moved_link_keeps_its_group_and_card_and_is_one_item_with_its_new_address():
    before = small_store()[0].library
    library = accepted(ONE_OF_EACH[4]).library
    key = make_id(NEW)
    assert (library.items[key].url, library.items[key].title) == (NEW, "Mars")
    assert (filing_of(library, key), library.cards[key]) == (Filing("sky"), before.cards["mars"])
    assert library.removed["mars"].item == before.items["mars"]


@pytest.mark.parametrize("why", [Why.JUNK, Why.DEAD, Why.DELETED])
def test_a_removal_goes_to_the_trash(why):
    library = accepted(Proposal(why, "moon")).library
    assert "moon" not in library.items
    assert library.removed["moon"].item.title == "Moon"


@pytest.mark.parametrize(("kept", "other"), [("rye", "x"), ("x", "rye")])
def test_a_merged_duplicate_is_in_the_folder_whichever_is_kept(kept, other):
    store, _ = proposing()
    rye, loose = store.library.items["rye"], store.library.items["x"]
    items = {
        "rye": replace(rye, note="Mine", date=5),
        "x": replace(loose, tags=("t",), date=9),
    }
    filings = {"rye": Filing("bread", "person"), "x": Filing("sky")}
    store.commit(replace(filed(store.library, filings), items=items))
    store.commit(accept(store.library, [Proposal(Why.DUPLICATE, other, target=kept)], now=1))
    both = store.library.items[kept]
    assert filing_of(store.library, kept) == filings["rye"]
    assert (both.note, both.tags, both.date) == ("Mine", ("t",), 5)
    assert len(store.library.entries_of(kept)) == 1
    assert other in store.library.removed


def test_second_entries_and_bookmarklets_follow_a_merged_folder():
    store, _ = proposing()
    second, tool = (
        Entry("2", "mars", "soup", is_extra=True),
        Entry("e", "", "soup", url="javascript:"),
    )
    store.commit(Changes(entries={"2": second, "e": tool}))
    store.commit(accept(store.library, [ONE_OF_EACH[7]], now=1))
    assert [entry.parent for entry in store.library.entries_of("mars")] == ["sky", "bread"]
    assert store.library.entries["e"].parent == "bread"


@pytest.mark.parametrize("seed", range(40))
def test_any_mixture_is_one_step_of_undo_and_loses_no_item(seed):
    chance = random.Random(seed)
    store, history = proposing(*ONE_OF_EACH)
    before = store.library.copy()
    offered = [chance.choice([p, *alternatives(before, p)]) for p in ONE_OF_EACH]
    store.commit(accept(before, chance.sample(offered, chance.randint(1, len(offered))), now=1))
    library = store.library
    assert before.items.keys() <= library.items.keys() | library.removed.keys()
    assert library.filings.keys() == library.items.keys()
    assert store.tree.paths.keys() == library.groups.keys() | {""}
    history.undo()
    assert present(library) == present(before)


def test_a_refusal_moves_nothing_and_holds_until_it_is_forgotten():
    twice = [STRAY, ONE_OF_EACH[2]]
    store, _ = proposing(*twice)
    before = paths(store)
    store.commit(refuse(store.library, twice))
    reverse = Proposal(Why.DUPLICATE, "rye", target="spelt")
    assert not propose(store.library, [*twice, replace(STRAY, target="soup"), reverse])
    assert not accept(store.library, twice, now=1)
    assert (paths(store), open_proposals(store.library)) == (before, [])
    store.commit(forget_refusals(store.library, refusals(store.library)))
    assert set(open_proposals(store.library)) == set(twice)


def test_a_doubtful_filing_is_confirmed_or_taken_back():
    store, _ = proposing()
    store.commit(filed(store.library, dict.fromkeys(("mars", "moon"), Filing("sky", "doubtful"))))
    mars, moon = sorted(doubts(store.library), key=lambda proposal: proposal.subject)
    store.commit(accept(store.library, [mars], now=1))
    store.commit(refuse(store.library, [moon]))
    assert filing_of(store.library, "mars") == Filing("sky", "person")
    assert filing_of(store.library, "moon") == Filing(placed="person")
    assert open_proposals(store.library) == []
    store.commit(forget_refusals(store.library, refusals(store.library)))
    assert [(p.subject, p.target) for p in open_proposals(store.library)] == [("moon", "sky")]


def test_a_proposal_lapses_once_the_person_has_moved_its_link():
    store, _ = proposing(STRAY)
    assert proposal_fields(store.library, store.tree) == {"rye": {"why": "stray", "to": ["Sky"]}}
    store.commit(groups.move_items(store.library, ["rye"], "soup"))
    assert proposal_fields(store.library, store.tree) == {}
    assert not accept(store.library, [STRAY], now=1)


def test_a_new_folder_whose_name_was_taken_meanwhile_is_that_folder():
    move = Proposal(Why.HEAP, "leek", source="soup", path=("SKY",))
    assert paths(accepted(move))["leek"] == ["Sky"]


def test_deleting_a_group_again_is_refused_in_words():
    store, _ = proposing()
    store.commit(groups.delete(store.library, "sky"))
    with pytest.raises(RefusalError, match="no longer exists"):
        groups.delete(store.library, "sky")
