from shoal.editor.commands import group_details, groups
from shoal.model.groups import TOP
from shoal.model.tree import Tree
from shoal.writers.folders import ExportFolder, arrange
from small_library import small_library


def exported_order(library):
    entries = arrange(library, Tree(library)).entries()
    return [entry.id for entry in entries if isinstance(entry, ExportFolder) and entry.rank]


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
