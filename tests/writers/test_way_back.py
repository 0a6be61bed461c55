import pytest

from bookmark_trees import BAR, Person, key
from shoal.editor.commands.items import remove
from shoal.model.groups import Filing
from shoal.model.library import Changes
from shoal.writers.account import account
from shoal.writers.browser_steps import browser_steps
from shoal.writers.folders import arrange, arrange_as_imported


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
    steps = browser_steps(arrange(person.library, person.store.tree))["chrome"].steps
    assert steps[-1].startswith(f"Open the folder {wrapper},")


def test_the_account_explains_the_size_of_the_file_and_tells_of_doubts():
    person = Person([("Sky", ["comet", "moon"]), ("Baking", ["bagel", "comet"]), "meteor"])
    person.do(remove, [key("moon")], 1)
    doubt = Filing(person.group("Sky"), doubtful=True)
    person.store.commit(Changes(filings={key("meteor"): doubt}))
    library = person.library
    after = arrange(library, person.store.tree)
    sums = account(library, arrange_as_imported(library), after)
    assert sums.stay + sums.move + sums.further_copies == after.size
    assert sums.remarks == (
        "Review lists 1 of the moves as doubtful. Also kept: 1 second copy. "
        "Left out: 1 link that you removed or merged."
    )
