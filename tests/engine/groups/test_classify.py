import pytest

from filing import put_filings, put_groups
from shoal.engine.groups.classify import GroupClassifier, filed_items
from shoal.engine.groups.filing import Filing
from shoal.model.folders import TOOLBAR, UNSORTED, Folder
from topic_library import SITES, Shelf, item, on, topic_of


def filed(topics=SITES, loose=()):
    """Each topic's items are in the person's folder for it."""
    shelf = Shelf()
    library = shelf.library
    library.items.update({each.id: each for each in [*on(*topics), *loose]})
    put_groups(library, {topic: Folder(topic, topic, by_person=True) for topic in topics})
    put_filings(library, {each.id: Filing(topic_of(each.id), "person") for each in on(*topics)})
    return shelf


def classifier(shelf):
    return GroupClassifier(shelf.understood(), shelf.library, filed_items(shelf.library))


@pytest.fixture(params=["one by one", "by the library's neighbours"])
def comparing(request, monkeypatch):
    if request.param != "one by one":
        monkeypatch.setattr("shoal.engine.groups.classify.MOST_PAIRS", 0)


def test_misfiled_links_are_found_and_few_others_accused(comparing):
    shelf, planted = filed(), [each.id for each in on("space")[:3] + on("python")[:3]]
    put_filings(
        shelf.library, zip(planted, map(Filing, ["bread", "money", "guitar"] * 2), strict=True)
    )
    found = classifier(shelf).strays(list(shelf.library.items))
    assert len(found.keys() & set(planted)) >= 4
    assert len(found.keys() - set(planted)) <= 0.02 * len(on())


def test_links_on_a_topic_that_no_folder_has_are_not_sure(comparing):
    shelf = filed(["bread", "space", "money"], loose=on("guitar"))
    filings = classifier(shelf).filings([each.id for each in on("guitar")]).values()
    assert sum(f.group == UNSORTED or f.placed == "doubtful" for f in filings) >= 0.9 * len(filings)


def test_subfolders_vote_together():
    """Each of many small folders holds fewer close links than one folder elsewhere does."""
    probe = item("bread", "Sourdough bread with a crisp crust")
    shelf = filed(["bread", "space"], loose=[probe])
    for number, each in enumerate(on("bread")):
        group = "space" if number % 4 == 0 else f"part{number % 12}"
        shelf.library.groups.setdefault(group, Folder(group, "", "bread"))
        put_filings(shelf.library, {each.id: Filing(group)})
    assert classifier(shelf).filings([probe.id])[probe.id].group.startswith("part")


@pytest.mark.parametrize(
    "group",
    [
        Folder("heap", "Misc", by_person=True),
        Folder(TOOLBAR, "Bookmarks bar", by_person=True),
    ],
)
def test_nothing_is_filed_in_a_group_without_a_topic(group):
    probe = item("bread", "Sourdough bread with a crisp crust")
    shelf = filed(["bread"], loose=[probe])
    put_groups(shelf.library, {group.id: group})
    put_filings(shelf.library, dict.fromkeys(shelf.library.filings, Filing(group.id)))
    assert classifier(shelf).filings([probe.id]) == {probe.id: Filing(UNSORTED)}
