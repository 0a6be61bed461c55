import asyncio

import numpy as np
import pytest

from local_host import LocalHost
from shoal.groups.names.headings import TRANSLATED, Headings

FETCH = LocalHost().asset


def test_a_heading_sums_all_that_is_under_it():
    headings = Headings("# A note\nA*: x\n  B: x\n    C! = See: x\n  D: x\nE: x")
    assert headings.summed(np.array([1.0, 2, 4, 8, 16])).tolist() == [15, 6, 4, 8, 16]
    assert headings.lines[2] == [0, 1, 2]


def test_no_name_is_in_the_shipped_tree_twice():
    headings = asyncio.run(Headings.load(FETCH))
    names = [name.casefold() for heading in headings.all for name in heading.names]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("language", sorted(TRANSLATED))
def test_each_translation_names_headings_of_the_tree(language):
    headings = asyncio.run(Headings.load(FETCH))
    translation = asyncio.run(headings.translation(language, FETCH))
    names = {headings.all[number].names[0]: each.names[0] for number, each in translation.items()}
    assert all(name and name == name.strip() for name in names.values())
    assert names["Python"] == "Python"
    assert names["Music"] != "Music"
