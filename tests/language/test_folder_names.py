import pytest

from shoal.language.folder_names import HeapName, heap_name

NAMES = {
    HeapName.CATCH_ALL: [
        "Misc",
        "misc.",
        "Random stuff",
        "Stuff 2",
        "Sonstiges",
        "其他",
        "To sort",
    ],
    HeapName.UNNAMED: [
        *("New folder", "New Folder (3)", "[Folder Name]", "Neuer Ordner", "Saved tabs"),
        *("2021-03-14", "14.3.2021", "Mar 14, 2021", "Session 2021-03-14 09:30", "20210314"),
    ],
    HeapName.PURPOSE: ["Read later", "To do", "2019", "March 2021", "Archive"],
    None: ["Tabs", "PC stuff", "Windows", "Windows 10", "General relativity", "May", "3D"],
}


@pytest.mark.parametrize(
    ("kind", "name"), [(k, name) for k, some in NAMES.items() for name in some]
)
def test_what_a_folders_name_says(kind, name):
    assert heap_name(name) is kind
