import pytest

from bookmark_trees import Person
from shoal.editor.commands import items
from shoal.writers.bibtex import write_bibtex
from shoal.writers.citing import cite_keys
from shoal.writers.ris import write_ris
from shoal.writers.rows import library_rows

BIBTEX = """@book{marsh, title = {Tides}, author = {Ida Marsh}, year = 2019}
@article{roe, title = {Locks}, author = {Jon Roe}, year = 2020, doi = {10.5555/1}}"""
RIS = "TY  - JOUR\nTI  - Weirs\nAU  - Poe K.\nPY  - 2001\nER  - \n"


def keys(person):
    return cite_keys(person.library.items.values())


def exported(person, write):
    return "".join(write(library_rows(person.library, person.store.tree), keys(person)))


@pytest.mark.parametrize("write", [write_bibtex, write_ris])
def test_an_export_that_comes_back_adds_no_work_and_repeats_no_note(write):
    person = Person(BIBTEX, RIS)
    for key, item in list(person.library.items.items()):
        person.do(items.edit, key, f"{item.title}, revised", "", "Read twice")
    before = keys(person)
    assert person.drop(exported(person, write)).already_there == 3
    assert keys(person) == before
    assert exported(person, write).count("Read twice") == 3


def test_a_removed_work_does_not_come_back_in_another_format():
    person = Person(BIBTEX)
    as_ris = exported(person, write_ris)
    person.do(items.remove, list(person.library.items), 1)
    assert person.drop(as_ris).added == 0


def test_a_key_is_the_same_work_only_with_its_title_or_its_doi():
    later = BIBTEX.replace("Tides", "Moons").replace("Locks", "Canal locks")
    assert sorted(keys(Person(BIBTEX, later)).values()) == ["marsh", "marsh-2", "roe"]


def test_a_work_keeps_its_key_when_another_database_exports_it():
    person = Person(BIBTEX, "TY  - JOUR\nTI  - Locks\nDO  - 10.5555/1\nER  - \n")
    assert sorted(keys(person).values()) == ["marsh", "roe"]
