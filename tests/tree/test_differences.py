from random import Random

import pytest
from msgspec.structs import replace

from shoal.model.folders import MAIN, Entry, Folder
from shoal.model.sources import Snapshot
from shoal.tree.differences import Step, differences


def snapshot(*nodes):
    tree = Snapshot()
    for order, node in enumerate(nodes, 1):
        table = tree.folders if isinstance(node, Folder) else tree.entries
        table[node.id] = replace(node, order=order)
    return tree


def steps(before, after):
    return [(step, node.id) for step, _, node in differences(before, after)]


SKY, ICE = Folder("sky", "Sky"), Folder("ice", "Ice", "sky")
COMET, MOON = Entry("comet", parent="ice", url="a:1"), Entry("moon", parent="sky", url="a:2")


def test_parents_are_added_first_and_removed_last():
    tree = snapshot(COMET, ICE, SKY)
    assert steps(Snapshot(), tree) == [(Step.ADD, key) for key in ("sky", "ice", "comet")]
    assert steps(tree, Snapshot()) == [(Step.REMOVE, key) for key in ("comet", "ice", "sky")]


def test_each_change_to_a_node_is_an_operation_of_its_own():
    later = snapshot(
        replace(SKY, name="Stars"), ICE, replace(COMET, parent=MAIN, tags=("a",)), MOON
    )
    assert steps(snapshot(SKY, ICE, COMET, MOON), later) == [
        (Step.RENAME, "sky"),
        (Step.MOVE, "comet"),
        (Step.EDIT, "comet"),
    ]


@pytest.mark.parametrize("seed", range(20))
def test_one_link_dragged_among_its_siblings_is_one_reorder(seed):
    random, links = Random(seed), [Entry(str(number), url="a:") for number in range(12)]
    before = snapshot(*links)
    old, new = random.sample(range(12), 2)
    links.insert(new, links.pop(old))
    ((step, key),) = steps(before, snapshot(*links))
    assert step is Step.REORDER
    assert key == str(old) or abs(old - new) == 1
