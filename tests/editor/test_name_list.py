import pytest

from shoal.editor.commands.groups import create_paths
from shoal.editor.name_list import MOST_NAMES, name_paths
from shoal.model.errors import RefusalError
from small_library import small_store


@pytest.mark.parametrize(
    "text",
    [
        "Music\nMusic > Jazz\nTCP/IP",
        "Music\r\n\tJazz\r\n\r\nTCP/IP\r\n",
        "- Music:\n  * Jazz\n- TCP/IP",
        "1. Music\n2) Music / Jazz\n3. TCP/IP",
        "Music, Music › Jazz;  TCP/IP,\n",
    ],
)
def test_a_list_is_read_however_it_was_typed(text):
    assert name_paths(text) == [("Music",), ("Music", "Jazz"), ("TCP/IP",)]


@pytest.mark.parametrize("text", [" \n", "x" * 201, "a\n" * (MOST_NAMES + 1)])
def test_what_is_no_list_of_names_is_refused(text):
    with pytest.raises(RefusalError):
        name_paths(text)


def test_only_the_missing_groups_are_made_and_they_stay_while_empty():
    store, _ = small_store()
    before = set(store.library.groups)
    store.commit(create_paths(store.library, name_paths("food\n  Jam\nSea\nSEA")))
    made = store.library.groups.keys() - before
    assert sorted(map(store.tree.names, made)) == [["Food", "Jam"], ["Sea"]]
