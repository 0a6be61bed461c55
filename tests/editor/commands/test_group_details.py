from shoal.editor.commands import group_details, groups
from shoal.model.folders import MAIN, TOP
from shoal.tree.groups import Tree
from shoal.tree.snapshots import for_browser
from small_library import small_library


def exported_order(library):
    return [node.id for node in for_browser(library).children[MAIN] if node.id in library.groups]


def test_a_shifted_group_has_its_new_place_in_the_outline_and_the_export():
    library = small_library()
    first, second, *rest = Tree(library).children[TOP]
    assert not group_details.shift(library, first, -1)
    library.apply(group_details.shift(library, first, 1))
    assert Tree(library).children[TOP] == exported_order(library) == [second, first, *rest]


def test_merging_keeps_the_notes_of_both_groups():
    library = small_library()
    library.apply(group_details.write_note(library, "soup", " For winter "))
    library.apply(group_details.write_note(library, "sky", "Buy a telescope"))
    library.apply(groups.merge(library, "soup", "sky"))
    assert library.groups["sky"].note == "Buy a telescope\n\nFor winter"
