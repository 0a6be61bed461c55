"""Random trees, edits on both sides, and tabs closed at any call."""

from contextlib import suppress
from itertools import count
from random import Random

import pytest

from fake_browser import FakeBrowser, LivePerson
from shoal.editor.commands import group_details, groups, items
from shoal.model.errors import RefusalError
from shoal.model.folders import TOOLBAR
from shoal.model.library import Changes

SEEDS = [*range(10), 33]
REMOVED = "Removed by Shoal"


class World:
    def __init__(self, seed):
        self.dice, self.numbers = Random(seed), count()
        kind = "firefox" if seed % 3 == 0 else "chrome"
        roots = ["bar", "other", *[["menu"], [], ["account_other"]][seed % 3]]
        self.browser = FakeBrowser(kind, **{root: self.tree(2, kind) for root in roots})
        self.browser.at_once = 1 if kind == "firefox" else 3
        self.person = LivePerson(self.browser)

    def tree(self, depth, kind):
        def node():
            throw = self.dice.random()
            if throw < 0.35 and depth:
                return self.dice.choice("ABCDEFG"), self.tree(depth - 1, kind)
            return "-" if throw > 0.93 and kind == "firefox" else f"w{self.dice.randrange(40)}"

        return [node() for _ in range(self.dice.randrange(1 + depth, 7))]

    def edit_in_shoal(self):
        person, pick, name = self.person, self.dice.choice, f"n{next(self.numbers)}"
        folders = sorted(person.library.groups.keys() - {TOOLBAR})
        if not (folders and (links := sorted(person.library.items))):
            return
        edit = pick(
            [
                (groups.move_items, [pick(links), pick(links)], pick([*folders, ""])),
                (groups.move_group, pick(folders), pick([*folders, ""])),
                (groups.merge, pick(folders), pick(folders)),
                (groups.delete, pick(folders)),
                (groups.rename, pick(folders), name),
                (groups.create, name, name, pick([*folders, ""])),
                (group_details.shift, pick(folders), pick([-1, 1])),
                (items.remove, [pick(links)], person.clock()),
                (items.edit, pick(links), name, "", ""),
                (lambda _: person.history.undo() or Changes(),),
            ]
        )
        with suppress(RefusalError):
            person.do(*edit)

    def edit_in_browser(self):
        browser, pick, name = self.browser, self.dice.choice, f"b{next(self.numbers)}"
        nodes = browser.nodes()
        folder = pick([*browser.roots.values(), *(n for n in nodes if "children" in n)])
        node, deed = nodes and pick(nodes), pick(["drag", "drag", "edit", "plant", "delete"])
        if deed == "plant" or not node:
            browser.plant([pick([name, (name, [])])], folder, 0)
        elif deed == "delete" and not node.get("children"):
            browser.delete(node)
        elif deed == "edit" and "title" in node and node["title"] != REMOVED:
            browser.edit(node, title=name)
        elif deed == "drag" and node not in browser.lineage(folder):
            browser.drag(node, folder, self.dice.randrange(len(folder["children"]) or 1))

    def sides(self):
        """Of each link, by its id and date."""
        return {
            (node["id"], node["dateAdded"]): self.browser.lineage(node)[0].get("syncing")
            for node in self.browser.nodes()
            if "url" in node
        }


@pytest.mark.parametrize("seed", SEEDS)
def test_apply_reaches_the_librarys_tree_and_revert_the_browsers_own(seed):
    world = World(seed)
    person, browser = world.person, world.browser
    for _ in range(3):
        for _ in range(6):
            world.edit_in_shoal()
        before, sides, tree = browser.state(), world.sides(), person.export()
        if person.close_during(person.apply, world.dice.randrange(1, 15)):
            person.apply()
        assert person.plan().operations == []
        assert (world.sides(), person.export()) == (sides, tree)
        if browser.state() != before:
            person.close_during(person.revert, world.dice.randrange(1, 15))
            person.revert()
            assert (browser.state(), person.export()) == (before, tree)
            person.apply()


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_happens_in_the_browser_meanwhile_no_link_is_lost_or_crosses(seed):
    world = World(seed)
    person, browser = world.person, world.browser
    sides = world.sides()

    def meddle():
        nonlocal sides
        assert world.sides().items() >= sides.items()
        world.edit_in_browser()
        sides = world.sides()

    for _ in range(4):
        for _ in range(5):
            world.edit_in_shoal()
        shown = person.plan()
        meddle()
        person.after_calls(world.dice.randrange(1, 6), meddle)
        assert person.apply(shown).refused == []
        if world.dice.random() < 0.5:
            meddle()
            assert person.revert().refused == []
        browser.after_call = lambda: None
        meddle()
        person.apply()
        assert person.plan().operations == []
        assert world.sides().items() >= sides.items()
