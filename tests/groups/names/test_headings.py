import asyncio

import numpy as np

from local_host import LocalHost
from shoal.groups.names.headings import Headings


def test_a_heading_sums_all_that_is_under_it():
    headings = Headings("# A note\nA*: x\n  B: x\n    C! = See: x\n  D: x\nE: x")
    assert headings.summed(np.array([1.0, 2, 4, 8, 16])).tolist() == [15, 6, 4, 8, 16]
    assert headings.at_or_above(["c", "unknown"]) == {0, 1, 2}


def test_the_shipped_files_agree_and_no_name_is_there_twice():
    headings = asyncio.run(Headings.load(LocalHost().asset))
    names = [heading.names[0] for heading in headings.all]
    assert [headings.find(name) for name in names] == list(range(len(names)))
    assert headings.all[headings.find("Rezepte")].name_in("english") == "Recipes"
    cued = asyncio.run(LocalHost().asset("headings/cues.txt")).decode().splitlines()
    assert {line.partition(":")[0] for line in cued} <= set(names)
