import pytest

from bookmark_trees import BAR, Person, key
from shoal.editor.commands.items import remove
from shoal.engine.groups.filing import Filing, filed
from shoal.tree.snapshots import as_last_seen, for_browser
from shoal.writers.account import account
from shoal.writers.browser_steps import browser_steps


@pytest.mark.parametrize(
    ("on_bar", "wrapper"),
    [
        ([("Imported", [])], "Imported"),  # Chrome leaves out an empty folder
        ([("Imported", ["jazz"])], "Imported (1)"),
        ([("Imported", ["jazz"]), ("Imported (1)", ["blues"])], "Imported (2)"),
    ],
)
def test_chromes_steps_never_empty_a_folder_of_the_persons(on_bar, wrapper):
    person = Person([(BAR, ["wiki", *on_bar]), ("Sky", ["comet"])])
    steps = browser_steps(for_browser(person.library))["chrome"].steps
    assert steps[-1].startswith(f"Open the folder {wrapper},")


def test_the_account_tells_of_what_was_removed_and_of_doubts():
    person = Person([("Sky", ["comet", "moon"]), ("Baking", ["bagel", "comet"]), "meteor"])
    person.do(remove, [key("moon")], 1)
    doubt = Filing(person.group("Sky"), "doubtful")
    person.store.commit(filed(person.library, {key("meteor"): doubt}))
    library = person.library
    assert account(library, as_last_seen(library), for_browser(library)) == (
        "Every link is accounted for: 3 in the same folder, 1 moved, 1 removed by you.",
        "Review lists 1 of the moves as doubtful.",
    )
