"""Two browsers and two devices edit one tree for several rounds, and nothing is lost or doubled.

A ledger says what each link should be. In a round each party edits links and folders of its own
choice; then the browsers' exports are dropped, the devices swap backups, and both must agree with
the ledger. A browser sometimes takes Shoal's export in, and sometimes goes on without.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random

import pytest

from bookmark_trees import Person, key, url
from shoal.editor.commands import groups, items
from shoal.model.proposals import Why
from shoal.readers.bookmarks import netscape
from shoal.readers.file import File
from shoal.tree.snapshots import for_browser

BAR = "bar"


@dataclass(frozen=True)
class Link:
    """`born` is its date, which tells it from every other entry."""

    born: int
    word: str
    title: str
    folder: str  # the first word of the folder's name, which a rename leaves
    keyword: str = ""
    tags: tuple = ()


@dataclass
class Profile:
    sign: str
    links: dict = field(default_factory=dict)  # by date
    folders: dict = field(default_factory=dict)  # name and parent

    def html(self):
        bar = ['<DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Bookmarks bar</H3>', *self._list(BAR)]
        rest = self._list("")
        return "\n".join(
            ["<!DOCTYPE NETSCAPE-Bookmark-file-1>", self.sign, rest[0], *bar, *rest[1:]]
        )

    def _list(self, parent):
        lines = ["<DL><p>"]
        for token, (name, above) in self.folders.items():
            if above == parent:
                lines += [f'<DT><H3 ADD_DATE="{token[1:]}">{name}</H3>', *self._list(token)]
        for link in self.links.values():
            if link.folder == parent:
                more = f'SHORTCUTURL="{link.keyword}" TAGS="{",".join(link.tags)}"'
                lines.append(
                    f'<DT><A HREF="{url(link.word)}" ADD_DATE="{link.born}" {more}>{link.title}</A>'
                )
        return [*lines, "</DL><p>"]

    def take(self, tree):
        self.links, self.folders = contents(tree.folders, tree.entries)


def contents(folders, entries):
    def token(folder_id):
        return {"main": "", "toolbar": BAR}.get(folder_id, folders[folder_id].name.split(" ")[0])

    links = [
        Link(
            entry.created // 1000,
            entry.url.removeprefix(url("")),
            entry.title,
            token(entry.parent),
            dict(entry.attributes).get("shortcuturl", ""),
            tuple(sorted(entry.tags)),
        )
        for entry in entries
    ]
    own = [folder for folder in folders.values() if folder.id not in ("main", "toolbar")]
    for counts in (Counter(link.born for link in links), Counter(token(f.id) for f in own)):
        assert [each for each, number in counts.items() if number > 1] == []
    return {link.born: link for link in links}, {
        token(f.id): (f.name, token(f.parent)) for f in own
    }


class World:
    def __init__(self, seed):
        self.random, self.numbers = Random(seed), count(1_600_000_000, 10)
        clock = count(1_800_000_000).__next__
        self.devices = [Person(clock=clock), Person(clock=clock)]
        self.profiles = [Profile(""), Profile("<H1>Bookmarks Menu</H1>")]
        self.ledger, self.notes, self.busy = Profile(""), {}, set()
        for profile in self.profiles:
            for _ in range(16):
                self.add_folder(profile)
            for _ in range(50):
                self.add_link(profile)

    def number(self):
        return next(self.numbers)

    def link(self, profile=None):
        """One that nobody has touched in this round, and that this browser has as it should be."""
        links = self.ledger.links
        copies = Counter(link.word for link in links.values())
        free = [
            link
            for link in links.values()
            if self.busy.isdisjoint([link.word, link.folder])
            and (profile.links.get(link.born) == link if profile else copies[link.word] == 1)
        ]
        self.busy.add((link := self.random.choice(free)).word)
        return link

    def folder(self, profile=None, *, alone=False):
        folders = self.ledger.folders
        known = [t for t in folders if not profile or profile.folders.get(t) == folders[t]]
        free = [t for t in known if t not in self.busy and not (alone and f"in {t}" in self.busy)]
        token = self.random.choice(free)
        self.busy.add(token if alone else f"in {token}")
        return token

    def put(self, profile, link):
        for each in filter(None, (profile, self.ledger)):
            each.links[link.born] = link

    def add_folder(self, profile):
        token, parent = f"f{self.number()}", self.random.choice(["", BAR])
        for each in (profile, self.ledger):
            each.folders[token] = token, parent

    def add_link(self, profile):
        born = self.number()
        self.put(profile, Link(born, f"w{born}", f"Title {born}", self.folder(profile)))

    def edit_in_browser(self, profile):
        number, action = self.number(), self.random.randrange(11)
        other = next(each for each in self.profiles if each is not profile)
        if action == 0:
            self.add_folder(profile)
        elif action == 1:
            self.add_link(profile)
        elif action == 2:
            token = self.folder(profile, alone=True)
            if all(link.folder != token for link in profile.links.values()):
                return  # nothing would tell an empty folder that is renamed from a new one
            for each in (profile, self.ledger):
                each.folders[token] = f"{token} {number}", each.folders[token][1]
        else:
            link = self.link(profile)
            copies = [each for each in self.ledger.links.values() if each.word == link.word]
            elsewhere = self.folder(profile)
            is_free = all(each.folder != elsewhere for each in copies)
            if action == 3 and is_free:
                self.put(
                    profile, replace(link, born=number, title="Again", folder=elsewhere, keyword="")
                )
            elif action in (4, 5) and is_free:
                self.put(profile, replace(link, folder=elsewhere))
            elif action == 6:
                self.put(profile, replace(link, title=f"Title {number}"))
            elif action == 7:
                self.put(profile, replace(link, keyword=f"k{number}"))
            elif action == 8 and len(copies) == 1:
                self.put(profile, replace(link, tags=(*link.tags, f"t{number}")))
            elif action == 9 and len(copies) == 1 and link.born not in other.links:
                self.put(profile, replace(link, word=f"w{number}"))
                self.busy.add(f"w{number}")
                self.notes[f"w{number}"] = self.notes.pop(link.word, "")
            elif action == 10 and link.born not in other.links:
                del profile.links[link.born], self.ledger.links[link.born]

    def edit_in_shoal(self, device):
        number, action, library = self.number(), self.random.randrange(6), device.library

        def group(token):
            return next(
                (k for k, f in library.groups.items() if f.name.split(" ")[0] == token), None
            )

        if action == 0:
            if known := group(token := self.folder(alone=True)):
                device.do(groups.rename, known, name := f"{token} {number}")
                self.ledger.folders[token] = name, self.ledger.folders[token][1]
        elif action == 1:
            device.do(groups.create, token := f"f{number}", token)
            self.ledger.folders[token] = token, ""
            self.busy.add(token)
        elif key((link := self.link()).word) not in library.items:
            return
        elif action in (2, 3) and (known := group(token := self.folder())):
            device.do(groups.move_items, [key(link.word)], known)
            self.put(None, replace(link, folder=token))
        elif action == 4:
            note = self.notes[link.word] = self.random.choice(["", f"Note {number}"])
            device.do(items.edit, key(link.word), f"Ours {number}", ",".join(link.tags), note)
            self.put(None, replace(link, title=f"Ours {number}"))
        elif action == 5:
            device.do(items.remove, [key(link.word)], device.clock())
            del self.ledger.links[link.born]

    def settle(self):
        """Each browser's export goes to a device, and then the devices swap backups."""
        for profile in self.profiles:
            (device := self.random.choice(self.devices)).drop(profile.html())
            device.accept(Why.DELETED)
        first, second = self.random.sample(self.devices, 2)
        first.restore(second.backup())
        second.restore(first.backup())
        self.busy.clear()

    def check(self):
        for device in self.devices:
            tree = for_browser(device.library)
            links, folders = contents(tree.folders, tree.entries.values())
            assert set(links.values()) ^ set(self.ledger.links.values()) == set()
            assert folders == self.ledger.folders
            for link in self.ledger.links.values():
                assert device.library.items[key(link.word)].note == self.notes.get(link.word, "")

    def play_round(self):
        for _ in range(4):
            for device in self.devices:
                self.edit_in_shoal(device)
        for _ in range(5):
            for profile in self.profiles:
                self.edit_in_browser(profile)
        self.settle()
        self.check()
        if self.random.random() < 0.6:
            first, second = self.random.sample(self.devices, 2)
            exported = netscape.read(File("bookmarks.html", first.html().encode())).tree
            self.random.choice(self.profiles).take(exported)
            second.restore(first.backup())


@pytest.mark.parametrize("seed", range(8))
def test_no_entry_or_attribute_is_lost_or_doubled(seed):
    world = World(seed)
    world.settle()
    world.check()
    for _ in range(5):
        world.play_round()
