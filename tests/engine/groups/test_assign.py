import random
from collections import Counter
from itertools import product

import pytest
from msgspec import json
from msgspec.structs import replace

from filing import put_filings, put_groups
from local_host import LocalHost
from shoal.editor.commands.grouping import lift_all
from shoal.engine.groups.filing import Filing
from shoal.model.folders import Folder
from shoal.model.items import Body, Element, FolderPath, Item, body_key
from shoal.model.settings import GROUP_DETAIL
from shoal.tree.groups import Tree
from topic_library import SITES, Shelf, item, on, topic_of


def shuffled(items, seed=0):
    return random.Random(seed).sample(items, len(items))


def recluster(shelf):
    shelf.library.apply(lift_all(shelf.library))
    shelf.add([])


def test_the_topics_and_their_number_are_found():
    shelf = Shelf(on())
    assert shelf.agreement() > 0.85
    colours = [group.colour for group in shelf.library.groups.values() if not group.above]
    assert len(set(colours)) == len(colours) in (len(SITES), len(SITES) + 1)


@pytest.mark.parametrize("count", [0, 1, 2, 5, 30, 60])
def test_a_small_library_has_no_group_of_one_and_none_of_unrelated_items(count):
    shelf = Shelf(shuffled(on())[:count])
    tree = Tree(shelf.library)
    assert shelf.library.filings.keys() == shelf.library.items.keys()
    assert tree.size("") <= min(count, 15)
    for group in shelf.library.groups:
        [(_, most)] = Counter(map(topic_of, tree.members(group))).most_common(1)
        assert most > max(1, tree.size(group) / 2)


@pytest.mark.parametrize("each", [3, 10])
def test_three_small_topics_are_told_apart(each):
    items = [found for topic in ("bread", "python", "guitar") for found in on(topic)[:each]]
    assert Shelf(items).agreement() > 0.85


def test_equal_titles_make_one_group():
    shelf = Shelf([replace(item("a", "Rye bread"), id=f"{n}-a") for n in range(200)])
    assert len(shelf.library.groups) == 1


def test_the_order_of_the_items_does_not_matter():
    assert Shelf(on()).library == Shelf(shuffled(on())).library


def test_detail_shifts_the_number_of_groups():
    def count(detail):
        shelf = Shelf()
        shelf.library.apply(GROUP_DETAIL.change(detail))
        return sum(not group.above for group in shelf.add(on()).folders.values())

    counts = [count(detail) for detail in (-3, -1, 0, 1, 3)]
    assert counts == sorted(counts)
    assert counts[0] < counts[2] < counts[-1]


def test_large_groups_have_subgroups_of_their_colour():
    pairs = (pair for topic in SITES for pair in product(on(topic)[:14], repeat=2))
    shelf = Shelf([item(topic_of(a.id), f"{a.title}; {b.title}") for a, b in pairs])
    tree, groups = Tree(shelf.library), shelf.library.groups
    assert shelf.agreement() > 0.9
    assert all(tree.size(group) >= 6 and len(tree.filed[group]) <= 70 for group in groups)
    assert all(len(tree.children[group]) <= 14 and len(tree.paths[group]) <= 3 for group in groups)
    assert 5 < 100 * len(groups) / len(shelf.library.items) < 12
    assert all(groups[key].colour == groups[tree.paths[key][0]].colour for key in groups)


@pytest.mark.parametrize(
    "title",
    [
        *("", "Untitled", "404 Not Found", "Just a moment...", "IMG_2041.JPG", "12345", "???"),
        *("https://a.example/p/17", "Sign in - Acme", "Attention Required! | Cloudflare", "無題"),
    ],
)
def test_a_junk_title_is_unsorted(title):
    junk = item("junk", title, url="https://files.example/view/17", tags=("saved",))
    others = [replace(each, tags=("saved",)) for each in on("bread", "space")]
    assert Shelf([*others, junk]).tops()[junk.id] == ""


@pytest.mark.parametrize(
    "fields",
    [
        {"text": "A sourdough loaf"},
        {"url": "https://a.example/sourdough-bread-recipe"},
        {"was_in": (FolderPath(("Oven",)),)},
    ],
)
def test_a_junk_title_with_something_else_to_go_on_is_filed(fields):
    bread = [replace(each, was_in=fields.get("was_in", ())) for each in on("bread")]
    shelf = Shelf([*bread, *on("space", "money"), junk := item("bread", "Untitled", **fields)])
    assert shelf.tops()[junk.id] == shelf.home(bread)[0]


@pytest.mark.parametrize("label", [{"tags": ("sky",)}, {"was_in": (FolderPath(("Hobby",)),)}])
def test_folders_and_tags_place_a_vague_title(label):
    vague = [item("space", title) for title in ("My shopping list", "Tips from Anna", "Part two")]
    space = [replace(each, **label) for each in on("space") + vague]
    assert Shelf(space + on("bread", "money", "travel")).home(space)[1] == 1


@pytest.mark.parametrize("step", [1, 4])
def test_a_folder_or_tag_on_no_one_topic_says_nothing(step):
    items, label = shuffled(on()), {"tags": ("saved",), "was_in": (FolderPath(("Read later",)),)}
    items[::step] = [replace(each, **label) for each in items[::step]]
    assert Shelf(items).agreement() > Shelf(on()).agreement() - 0.04


def test_long_documents_join_the_bookmarks_on_their_topic():
    host, papers, topics = LocalHost(), [], ("bread", "space", "money", "guitar")
    filler = "In this section we show that the results, which are given above, hold in general."
    for topic, n in product(topics, range(8)):
        titles = random.Random(n).choices([each.title for each in on(topic)], k=150)
        folders = (FolderPath(("Papers",)),)
        key = body_key(f"{topic}{n}")
        papers.append(item(topic, f"{n}{topic[::-1]}", kind="pdf", body=key, was_in=folders))
        body = Body(tuple(Element(f"{title}. {filler}") for title in titles))
        host.blobs[key] = json.encode(body)
    assert Shelf(papers + on(*topics), host).agreement() > 0.85


def test_later_items_join_their_groups_and_no_settled_item_leaves_its_own():
    items = shuffled(on())
    shelf = Shelf(items[40:])
    homes = shelf.library.filings
    before = shelf.tops(each for each in items[40:] if homes[each.id].placed == "shoal")
    before = {key: top for key, top in before.items() if top}
    shelf.add(items[:40])
    assert before.items() <= shelf.tops().items()
    assert set(before.values()) == set(shelf.tops().values()) - {""}
    assert shelf.agreement() > 0.8


@pytest.mark.parametrize("count", [8, 20])
def test_later_items_on_a_new_topic_found_a_group(count):
    old, bread, guitar = on("bread", "space", "money", "travel"), on("bread")[:3], on("guitar")
    shelf = Shelf(old[3:])
    changes = shelf.add(guitar[:count] + bread)
    [group] = [group for group in changes.folders.values() if not group.above]
    assert shelf.home(guitar[:count])[0] == group.id
    assert group.id not in shelf.tops(bread).values()
    tops = [other for other in shelf.library.groups.values() if not other.above]
    assert [other.colour for other in tops].count(group.colour) == 1


def test_a_library_that_grows_one_item_at_a_time_has_more_than_one_group():
    shelf = Shelf()
    for each in shuffled(on("bread", "python", "guitar"))[:36]:
        shelf.add([each])
    assert shelf.agreement() > 0.6


@pytest.mark.parametrize("first", [on("bread")[:15], shuffled(on())[:15]])
def test_a_small_first_import_does_not_spoil_a_large_one(first):
    shelf = Shelf(first)
    shelf.add(on())
    assert shelf.agreement() > 0.88 * Shelf(on()).agreement()


def test_the_persons_group_draws_its_kind_on_recluster():
    shelf, bread = Shelf(on()), on("bread")
    put_groups(shelf.library, {"mine": Folder("mine", "Oven", by_person=True)})
    put_filings(shelf.library, {each.id: Filing("mine", "person") for each in bread[:4]})
    recluster(shelf)
    assert shelf.home(bread) == ("mine", pytest.approx(1, abs=0.15))
    assert shelf.agreement() > 0.85


def test_a_group_that_was_given_an_odd_item_stays_what_it_was():
    shelf, odd = Shelf(on()), on("space")[0]
    group, _ = shelf.home(on("bread"))
    put_filings(shelf.library, {odd.id: Filing(group, "person")})
    recluster(shelf)
    assert shelf.home([*on("bread"), odd]) == (group, pytest.approx(1, abs=0.1))
    assert shelf.home(on("space"))[0] != group


def test_an_item_like_no_other_is_unsorted_and_few_others_are_in_doubt():
    odd = [item("odd", title) for title in ("Passport renewal form", "Dentist", "Tractor tyres")]
    filings = Shelf(on("bread", "python", "space", "guitar") + odd).library.filings
    assert [filings[each.id].group for each in odd] == ["", "", ""]
    assert sum(filing.doubtful for filing in filings.values()) < len(filings) / 10


@pytest.mark.parametrize("seed", range(4))
def test_odd_items_in_odd_batches_are_all_filed(seed):
    chance, shelf = random.Random(seed), Shelf()
    texts = ["", "a", "面", "Untitled", "한국", "the", "Rye", "🙂", "٣", "ß", "\u0301", "'s", "Rye"]
    addresses = [None, "", "http://[::1", "https://a.example/%zz"]
    for batch in range(8):
        shelf.add(
            Item(
                f"{batch}.{n}",
                chance.choice(texts),
                chance.choice(addresses),
                tags=tuple(chance.sample(texts, chance.randrange(2))),
            )
            for n in range(chance.choice([1, 2, 9]))
        )
        assert shelf.library.filings.keys() == shelf.library.items.keys()
        assert all(map(Tree(shelf.library).size, shelf.library.groups))


def test_small_folders_of_unrelated_items_do_not_blur_the_topics():
    items = [
        replace(each, was_in=(FolderPath((f"Session {number // 4}",)),))
        for number, each in enumerate(shuffled(on()))
    ]
    assert Shelf(items).agreement() > 0.85


@pytest.mark.parametrize("name", ["Stuff", "From Anna"])
def test_a_folder_of_several_topics_does_not_merge_them(name):
    mixed = [replace(each, was_in=(FolderPath((name,)),)) for each in on("bread", "space", "money")]
    assert Shelf(mixed + on("guitar", "travel", "python", "history")).agreement(mixed) > 0.85


@pytest.mark.parametrize(
    ("url", "title", "topic"),
    [
        ("https://www.chase.com/", "", "money"),
        ("https://secure.chase.com/web/auth", "Sign in", "money"),
        ("https://www.allrecipes.com/", "Home", "bread"),
        ("https://www.hilton.com/en/", "Welcome", "travel"),
    ],
)
def test_a_bare_page_of_a_well_known_site_is_filed_by_the_site(url, title, topic):
    shelf = Shelf([*on(), page := item(topic, title, url=url)])
    assert shelf.tops()[page.id] == shelf.home(on(topic))[0]


def test_a_vague_title_goes_with_what_was_saved_beside_it():
    vague = [item("space", title) for title in ("Part two", "My list", "Notes from Anna")]
    sessions = [on(topic) for topic in SITES]
    sessions[3][5:5] = vague
    items = [
        replace(each, date=day * 10**6 + minute * 60)
        for day, session in enumerate(sessions)
        for minute, each in enumerate(session)
    ]
    shelf = Shelf(items)
    assert shelf.home(vague) == (shelf.home(on("space"))[0], 1)


def test_an_item_that_fits_nowhere_waits_and_later_founds_a_topic():
    shelf, guitar = Shelf(on("bread", "space", "money")), on("guitar")
    shelf.add(guitar[:2])
    assert all(
        shelf.library.filings[each.id].doubtful or not shelf.tops()[each.id] for each in guitar[:2]
    )
    old = set(shelf.library.groups)
    for start in range(2, len(guitar), 3):
        shelf.add(guitar[start : start + 3])
    group, share = shelf.home(guitar)
    assert group not in old
    assert share > 0.85
    assert shelf.home(guitar[:2]) == (group, 1)


@pytest.mark.parametrize("seed", range(3))
def test_many_imports_refile_no_settled_item_and_leave_no_group_empty(seed):
    items, shelf = shuffled(on(), seed), Shelf()
    for start in range(0, len(items), 15):
        settled = {key: f.group for key, f in shelf.library.filings.items() if not f.doubtful}
        shelf.add(items[start : start + 15])
        tree = Tree(shelf.library)
        assert all(old in ("", *tree.paths[tree.group_of(key)]) for key, old in settled.items())
        assert all(map(tree.size, shelf.library.groups))
    assert shelf.agreement() > 0.6


def grown_in_one_group(topics):
    shelf, items = Shelf(), shuffled(on(*topics))
    put_groups(shelf.library, {"all": Folder("all", "Hobbies")})
    shelf.library.items.update({each.id: each for each in items[10:]})
    put_filings(shelf.library, {each.id: Filing("all") for each in items[10:]})
    shelf.add(items[:10])
    return shelf


def test_a_group_that_has_grown_gains_subgroups_and_then_becomes_an_area():
    topics = "bread", "space", "money", "guitar"
    shelf = grown_in_one_group(topics)
    tree = Tree(shelf.library)
    homes = [Counter(tree.paths[tree.group_of(each.id)][:2] for each in on(t)) for t in topics]
    assert len({home.most_common(1)[0][0] for home in homes}) == len(topics)
    shelf.add(on("python"))
    assert shelf.library.groups["all"].is_area
    assert shelf.home(on("python"))[0] != "all"


def test_front_pages_do_not_form_a_group_by_the_word_home():
    forms = "Home | {}", "{} : Home", "{} - home", "Welcome | {}"
    subjects = {"bread": "Sourdough", "space": "Telescope", "guitar": "Guitar", "python": "Python"}
    pages = [
        item(topic, form.format(word), url=f"https://{word.lower()}.example/")
        for form, (topic, word) in product(forms, subjects.items())
    ]
    shelf = Shelf(on() + pages)
    assert all(shelf.tops()[page.id] == shelf.home(on(topic_of(page.id)))[0] for page in pages)
