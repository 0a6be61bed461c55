from bookmark_trees import BAR, Person, key
from shoal.editor.change_list import ChangeList
from shoal.editor.commands.groups import move_items, rename
from shoal.tree.snapshots import for_browser

TREE = [(BAR, ["wiki"]), ("Zoo", ["ape", "moon", "rye"]), ("Sky", ["comet"]), ("Art", ["ink"])]


def test_only_what_changed_is_listed_in_the_files_order():
    person = Person([*TREE, ("New folder", []), ("Food", ["soup"])])
    before = for_browser(person.library)
    person.accept()
    person.do(move_items, [key("rye")], person.group("Food"))
    person.do(move_items, [key("moon"), key("wiki")], person.group("Sky"))
    person.do(rename, person.group("Zoo"), "Animals")
    lines = list(ChangeList(before, for_browser(person.library)).lines())
    assert [line[:2] for line in lines] == [
        ("1 folder", "removed or merged"),
        ("Animals", "was “Zoo”"),
        ("Sky", f"2 links from {BAR} and Zoo"),
        ("Food", "1 link from Zoo"),
    ]
    assert lines[-1].details == [("rye", "from Zoo")]


def test_an_untouched_tree_has_no_changes():
    tree = for_browser(Person(TREE).library)
    changes = ChangeList(tree, tree)
    assert (changes.summary, list(changes.lines())) == ("", [])
