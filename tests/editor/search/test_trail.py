import asyncio
from random import Random

import pytest
from msgspec.structs import replace

from search_library import ITEMS, session_of
from shoal.editor.search.trail import Level, Trail
from shoal.engine.search.analysis import analyse
from shoal.protocol.analysis import Request, SearchScope
from shoal.protocol.queries import Clause


class Search:
    def __init__(self, scope):
        self.session, self.level = session_of(ITEMS), Level("", scope)
        self.items = self.session.library.items

    def settle(self):
        scope = self.level.scope_in(self.session.library)
        self.level.take(asyncio.run(analyse(self.session, Request(scope))))
        return self.level.results


def number_of(results, word):
    return [keyword.word for keyword in results.analysis.keywords].index(word)


def snakes(search):
    results = search.settle()
    results.shown = next(part for part in results.clusters if len(part.hits) == 10)
    results.ticked = {number_of(results, "terrarium")}
    return results


def test_actions_take_what_is_listed():
    results = snakes(Search(SearchScope("python")))
    part = results.as_listed(results.shown)
    assert (len(part.hits), part.name) == (4, f"{results.shown.name} + terrarium")


def test_removing_a_hit_keeps_the_picks_the_layout_and_radial_and_undo_restores_all():
    search = Search(SearchScope("python"))
    before = snakes(search)
    before.radial.move(number_of(before, "snake"), 1.2j)
    gone, *rest = before.ids_of(before.listed())
    item = search.items.pop(gone)
    after = search.settle()
    assert after.ids_of(after.listed()) == rest
    assert after.shown in after.clusters
    assert after.radial.anchors[number_of(after, "snake")] == pytest.approx(1.2j)
    assert [(c.name, c.x, c.y) for c in after.analysis.clusters] == [
        (c.name, c.x, c.y) for c in before.analysis.clusters
    ]
    search.items[gone] = item
    again = search.settle()
    assert (again.analysis, again.listed()) == (before.analysis, before.listed())


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edits_each_hit_is_in_one_cluster_and_one_tip(seed):
    search, random = Search(SearchScope("python")), Random(seed)
    search.settle()
    for _ in range(8):
        for key in random.sample(sorted(search.items), 6):
            del search.items[key]
        item = random.choice(ITEMS)
        search.items[item.id] = replace(item, title=f"{item.title} python")
        results = search.settle()
        assert set(results.ids) >= {k for k, i in search.items.items() if "python" in i.title}
        for parts in (results.clusters, results.analysis.tree):
            assert sorted(hit for part in parts for hit in part.hits) == [*range(len(results.ids))]
        assert all(results.subtrees)


def test_what_was_like_a_removed_item_stays_listed():
    search = Search(SearchScope(like="bread-03"))
    source, *others = search.settle().ids
    del search.items[source]
    assert list(search.settle().ids) == others != []


def test_a_filter_inside_a_drill_down_is_switched_off_at_every_level():
    trail, within = Trail(Level("rye", SearchScope("rye"))), ("a", "b")
    trail.push(Level("Loaves", SearchScope("rye", within=within)))
    trail.push(Level("tag:x", SearchScope("rye tag:x", within=within), is_filter=True))
    trail.push(Level("kind:pdf", SearchScope("rye tag:x kind:pdf", within=within), is_filter=True))
    trail.drop_clause(Clause("x", "tag"))
    assert [level.title for level in trail.levels] == ["rye", "Loaves", "kind:pdf"]
    assert trail.top.scope == SearchScope("rye kind:pdf", within=within)
