from collections import Counter
from itertools import combinations

import pytest
from msgspec import json
from msgspec.structs import replace

from collage_world import COLLAGE, TOPICS, CollageWorld, make_item, middle, topic_of
from filing import put_filings, put_groups
from shoal.editor.commands import cards, collages, notes
from shoal.editor.commands.interest import express_interest
from shoal.engine.collage import agent, learnt_words
from shoal.engine.collage.agent import fill, recluster, resize, step
from shoal.engine.groups.filing import Filing
from shoal.model.collages import PoolSource
from shoal.model.errors import RefusalError
from shoal.model.folders import UNSORTED, Folder
from shoal.model.geometry import encloses, overlap
from shoal.model.items import Body, Element, Link
from shoal.model.settings import AS_PUBLISHED, WEB_IMAGES
from shoal.model.weights import DEFAULT_WEIGHTS, FEATURES, set_weight

SMALL = {"columns": 30, "rows": 20, "has_cool_space": False}
PASSAGE = "A long enough passage about the yeast in a loaf of bread, and what it does."


def overlaps(world):
    return sum(overlap(a.card, b.card) for a, b in combinations(world.shown, 2))


def add_page(world, number, *elements, links=()):
    page = make_item("bread", number, kind="page", body=f"{number}/body.json")
    world.session.host.blobs[page.body] = json.encode(Body(elements, tuple(map(Link, links))))
    world.add(page)
    return page


def test_fill_holds_120_cards_hides_none_and_gathers_topics():
    world = CollageWorld(each=70).run(fill)
    assert 120 <= len(world.shown) < 135
    assert 10 < sum(piece.card.height > 134 for piece in world.shown) < 40
    assert overlaps(world) == 0
    assert world.purity() > 0.85
    assert not world.ask(fill).changes


def test_it_holds_120_cards_even_if_all_are_pictures():
    world = CollageWorld(each=0)
    world.add(*(make_item(t, n, image="x/1.png", date=n) for t in TOPICS for n in range(50)))
    assert len(world.run(fill).shown) >= 120


def test_fill_places_card_by_card_as_steps_do():
    filled, stepped = CollageWorld(each=5).run(fill), CollageWorld(each=5).run(step, 20)
    assert [p.key for p in filled.shown] == [p.key for p in stepped.shown]
    assert [p.moments[0].step for p in filled.shown] == list(range(1, 21))


def test_steps_are_the_same_whether_or_not_the_worker_remembers_the_last():
    remembering, forgetting = CollageWorld(**SMALL).run(fill), CollageWorld(**SMALL).run(fill)
    for _ in range(70):
        forgetting.session.cache.clear()
        assert remembering.run(step).library.pieces == forgetting.run(step).library.pieces


def test_unclustered_spreads_cards_without_regard_to_topic():
    world = CollageWorld(rule="unclustered").run(fill)
    assert overlaps(world) == 0
    assert world.purity() < 0.45


def test_the_preset_switches_on_the_published_rule_which_piles_cards():
    by_rule, by_preset = CollageWorld(rule="published").run(fill), CollageWorld()
    by_preset.library.apply(AS_PUBLISHED.change(True))
    assert by_preset.run(fill).shown == by_rule.shown
    assert overlaps(by_rule) > 0


def test_recluster_gathers_an_unclustered_collage():
    world = CollageWorld(rule="unclustered").run(fill)
    world.set(rule="related")
    assert world.run(recluster).purity() > 0.9
    assert len(world.shown) == 60
    assert overlaps(world) == 0


def test_latched_anchors_draw_their_topics_to_them():
    world = CollageWorld(each=8).run(fill)
    places = dict(zip(TOPICS, [(700, 500), (3000, 500), (700, 1900), (3000, 1900)], strict=True))
    for topic, (x, y) in places.items():
        world.edit(next(p for p in world.shown if topic_of(p) == topic), x=x, y=y, latched=True)
    for piece in world.run(recluster).shown:
        nearest = min(places, key=lambda topic: abs(complex(*places[topic]) - middle(piece.card)))
        assert nearest == topic_of(piece)


@pytest.mark.parametrize("action", [fill, recluster])
def test_all_weight_on_the_site_groups_by_site(action):
    world = CollageWorld()
    if action is recluster:
        world.run(fill)
    world.set(weights=set_weight(DEFAULT_WEIGHTS, FEATURES.index("Site"), 100))
    assert world.run(action).purity(lambda piece: world.library.items[piece.item].site) > 0.9
    assert world.purity() < 0.5


@pytest.mark.parametrize(("change", "fewest", "most"), [(-1, 0, 1), (0, 4, 20), (1, 30, 40)])
def test_interest_makes_a_topic_rarer_or_commoner(change, fewest, most):
    world = CollageWorld(each=40).run(step, 12)
    marked = next(piece for piece in world.shown if topic_of(piece) == "stars")
    world.library.apply(express_interest(world.library, [marked], change))
    later = Counter(map(topic_of, world.run(step, 40).shown[12:]))
    assert fewest <= later["stars"] <= most


def test_interest_restacks_shows_its_words_and_ranks_other_items():
    world = CollageWorld().run(step, 20)
    liked = world.shown[-1]
    world.library.apply(express_interest(world.library, [liked], 1))
    assert max(world.run(step).shown, key=lambda piece: piece.weight).key == liked.key
    words = dict(world.ask(learnt_words.learnt_words, 20))
    assert words.keys() == set(world.library.items[liked.item].title.split())
    ranked = world.ask(learnt_words.rank, sorted(world.library.items))
    assert all(item_id.endswith(topic_of(liked)) for item_id in ranked[:10])


def test_past_its_density_the_least_important_card_returns_to_the_pool():
    world = CollageWorld(**SMALL).run(step)
    (least,) = world.shown
    world.add(
        *(replace(i, starred=True) for i in world.library.items.values() if i.id != least.item)
    )
    while all(piece.card for piece in world.library.pieces.values()):
        world.run(step)
    assert world.library.pieces[least.key].card is None
    assert sum(p.card.width * p.card.height for p in world.shown) <= 0.7 * 30 * 64 * 20 * 48
    assert len(world.library.items) == 60
    assert len(world.run(step, 70).library.pieces[least.key].moments) > 2


def test_the_history_forgets_the_pieces_longest_gone(monkeypatch):
    monkeypatch.setattr(agent, "PAST_PIECES", 5)
    world = CollageWorld(**SMALL).run(step, 50)
    assert len(world.library.pieces) == len(world.shown) + 5


def test_what_the_person_took_off_does_not_come_back():
    world = CollageWorld(each=2).run(fill)
    piece = world.shown[0]
    world.library.pieces[piece.key] = replace(piece.moved(99, None), by_person=True)
    progress = world.ask(step)
    assert (bool(progress.changes), progress.waiting) == (False, 0)


def test_new_entries_join_the_pool_of_todays_feeds():
    world = CollageWorld(source=PoolSource("feeds", since=100))
    assert not world.run(step).shown
    entries = [make_item("music", 90 + n, kind="entry", added=at) for n, at in enumerate([99, 100])]
    world.add(*entries)
    assert [piece.item for piece in world.run(step, 3).shown] == [entries[1].id]


def test_a_group_or_a_search_limits_the_pool():
    world = CollageWorld(source=PoolSource("group", "g"))
    put_groups(world.library, {"g": Folder("g")})
    put_filings(world.library, {i: Filing("g") for i in world.library.items if i.endswith("money")})
    assert Counter(map(topic_of, world.run(fill).shown)) == {"money": 15}
    searched = CollageWorld(source=PoolSource("search", "guitar")).run(fill)
    assert set(map(topic_of, searched.shown)) == {"music"}


def test_linked_fresh_and_near_items_come_first_and_largest():
    world = CollageWorld(each=0)
    cited, fresh = make_item("stars", 0, date=1), make_item("stars", 1, date=1000)
    crawled, plain = make_item("stars", 2, hops=2, date=1), make_item("stars", 3, date=1)
    world.add(cited, fresh, crawled, plain)
    add_page(world, 0, links=[cited.url + "#top"])
    shown = {piece.item: piece for piece in world.run(fill).shown}
    assert shown[cited.id].arrived < shown[plain.id].arrived < shown[crawled.id].arrived
    assert shown[fresh.id].arrived < shown[plain.id].arrived
    assert shown[fresh.id].card.height > shown[crawled.id].card.height


def test_a_busy_feed_does_not_crowd_out_a_quiet_one():
    world = CollageWorld(each=0)
    world.add(*(make_item("money", n, feed="busy", date=1000 + n) for n in range(60)))
    world.add(*(make_item("music", n, feed="quiet", date=1000) for n in range(4)))
    assert Counter(map(topic_of, world.run(step, 16).shown))["music"] == 4


def test_passages_and_pictures_arrive_but_web_pictures_only_once_allowed():
    world = CollageWorld(each=0)
    stored, remote = Element("A loaf", "x/1.png"), Element("Dough", "https://north.example/2.png")
    add_page(world, 0, Element("Menu"), Element(PASSAGE), stored, remote)
    assert {(p.text, p.image) for p in world.run(fill).shown} == {
        ("", ""),
        (PASSAGE, ""),
        ("A loaf", "x/1.png"),
    }
    world.library.apply(WEB_IMAGES.change(True))
    assert world.run(fill).shown[-1].image == remote.image


def test_junk_gathers_in_the_bottom_right_corner():
    world = CollageWorld()
    junk = [make_item("bread", 50 + n, title="Untitled") for n in range(4)]
    world.add(*junk)
    put_filings(world.library, {item.id: Filing(UNSORTED) for item in junk})
    cards = [world.run(fill).library.pieces[f"{COLLAGE}/{item.id}"].card for item in junk]
    assert min(card.x for card in cards) > 2600
    assert min(card.y for card in cards) > 1900


def test_the_agent_never_removes_a_card_that_the_person_worked_on():
    world = CollageWorld(**SMALL).run(fill)
    library, (resized, coloured, reworded, unlatched, *_) = world.library, world.shown[::-1]
    for changed in (
        {resized.key: replace(resized.card, width=200)},
        cards.restyled({coloured.key: coloured.card}, colour=2),
        {unlatched.key: replace(unlatched.card, latched=True)},
        {unlatched.key: unlatched.card},
    ):
        library.apply(cards.put_cards(library, COLLAGE, changed))
    library.apply(notes.reword(library, reworded, "Mine"))
    before = {piece.key: library.pieces[piece.key].moments for piece in world.shown}
    world.set(density=10)
    world.run(step, 30)
    stayed = {key for key, moments in before.items() if library.pieces[key].moments == moments}
    assert stayed == {resized.key, coloured.key, reworded.key}


def test_a_board_that_shrinks_keeps_the_persons_cards_and_as_many_others_as_fit():
    world = CollageWorld(each=40).run(fill)
    library, far = world.library, max(world.shown, key=lambda piece: piece.card.x + piece.card.y)
    world.edit(far, latched=True)
    library.apply(cards.bring_to_front(library, COLLAGE, own := [p.key for p in world.shown[-5:]]))
    small = collages.resized(library, COLLAGE, *collages.SIZES["Small"])
    library.apply(world.ask(resize, small))
    for _ in range(2):
        assert all(encloses(small.box, piece.card) for piece in world.shown)
        assert {far.key, *own} <= {piece.key for piece in world.shown}
        assert (overlaps(world), len(world.shown) > 30) == (0, True)
        world.run(recluster)


def test_a_recluster_is_refused_only_if_the_persons_own_cards_do_not_fit():
    world = CollageWorld().run(fill)
    library = world.library
    world.set(**SMALL)
    assert any(piece.card is None for piece in world.ask(recluster).pieces.values())
    library.apply(cards.bring_to_front(library, COLLAGE, library.pieces))
    with pytest.raises(RefusalError, match="do not all fit"):
        world.ask(recluster)
