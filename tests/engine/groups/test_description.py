import asyncio

from filing import put_filings, put_groups
from shoal.engine.groups.description import describe_group
from shoal.engine.groups.filing import Filing
from shoal.model.folders import Folder
from shoal.protocol.jobs.groups import GroupDescription
from topic_library import Shelf, on, topic_of


def test_a_group_is_described_by_its_own_words_items_and_likest_relative():
    shelf = Shelf()
    library = shelf.session.library
    for number, each in enumerate(on()):
        group = f"{topic_of(each.id)}{number % 2}"
        library.items[each.id] = each
        put_filings(library, {each.id: Filing(group)})
        put_groups(library, {group: Folder(group, group)})
    described = asyncio.run(describe_group(shelf.session, "python0"))
    assert described.phrases[0] == "Python"
    assert {library.filings[key].group for key in described.central} == {"python0"}
    assert described.related[0] == "python1"
    assert asyncio.run(describe_group(shelf.session, "gone")) == GroupDescription()
