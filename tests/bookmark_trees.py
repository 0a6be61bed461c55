"""Bookmark trees in a short notation, and a library to take them there and back.

A tree is a list. A word is a link, "word=Title" a link with its own title, "-" a separator, and
(name, tree) a folder. The folder named BAR is marked as the toolbar.
"""

import asyncio
from html.parser import HTMLParser
from itertools import count

from local_host import LocalHost
from shoal.editor.commands.proposals import answer
from shoal.editor.history import History
from shoal.editor.store import Store
from shoal.engine.groups.sorting import sort_by_topic
from shoal.engine.imports.files import import_files
from shoal.engine.organise import organise_after
from shoal.engine.review.handlers import forecast, propose_afresh
from shoal.engine.session import Session
from shoal.model.library import TABLES
from shoal.model.proposals import Why
from shoal.model.record import make_id
from shoal.protocol.jobs.imports import ImportRequest, Upload
from shoal.storage.merge import restore_workspace
from shoal.storage.shards import read_shards, seal, shard_name
from shoal.tree.open_proposals import open_proposals
from shoal.tree.snapshots import for_browser, remember_export
from shoal.tree.versions import go_back
from shoal.writers.bookmarks import write_bookmarks

BAR = "Bookmarks bar"


def url(word):
    return f"https://example.org/{word}"


def key(word):
    return make_id(url(word))


def as_html(tree):
    return "\n".join(["<!DOCTYPE NETSCAPE-Bookmark-file-1>", *_lines(tree, True)])


def _lines(tree, is_top=False):
    yield "<DL><p>"
    for entry in tree:
        if entry == "-":
            yield "<HR>"
        elif isinstance(entry, str):
            word, has_title, title = entry.partition("=")
            yield f'<DT><A HREF="{url(word)}">{title if has_title else word}</A>'
        else:
            mark = ' PERSONAL_TOOLBAR_FOLDER="true"' * (is_top and entry[0] == BAR)
            yield f"<DT><H3{mark}>{entry[0]}</H3>"
            yield from _lines(entry[1])
    yield "</DL><p>"


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.lists, self.text, self.word = [[]], "", ""

    def handle_starttag(self, tag, attrs):
        if tag == "dl":
            self.lists[-1].append((self.name, inner := []) if self.lists[1:] else ("", inner := []))
            self.lists.append(inner)
        elif tag == "hr":
            self.lists[-1].append("-")
        elif tag == "a":
            self.word = dict(attrs)["href"].removeprefix(url(""))
        self.text = ""

    def handle_data(self, data):
        self.text += data

    def handle_endtag(self, tag):
        if tag == "dl":
            self.lists.pop()
        elif tag == "h3":
            self.name = self.text
        elif tag == "a":
            self.lists[-1].append(self.word + f"={self.text}" * (self.text != self.word))


def from_html(text):
    (parser := _Parser()).feed(text)
    return parser.lists[0][0][1]


def paths_of(tree, word, above=()):
    """The folders of each entry for a link."""
    found = []
    for entry in tree:
        if isinstance(entry, tuple):
            found += paths_of(entry[1], word, (*above, entry[0]))
        elif entry.partition("=")[0] == word:
            found.append(above)
    return found


class Person:
    """Drops files on a library, edits it and exports it, as the page would."""

    def __init__(self, *files, clock=None):
        self.store = Store()
        self.history = History(self.store)
        self.library = self.store.library
        self._session = Session(LocalHost(), self.library)
        self.clock = self.store.clock = clock or count(1_800_000_000).__next__
        for file in files:
            self.drop(file)

    def drop(self, file, name="bookmarks.html", written=0, read_as=""):
        content = (file if isinstance(file, str) else as_html(file)).encode()
        self._session.host.uploads = [content]
        request = ImportRequest((Upload(name, len(content), written),), self.clock(), read_as)
        imported = asyncio.run(import_files(self._session, request))
        assert imported.report.problems == []
        self._commit(imported.changes, "Import")
        return imported.report

    def do(self, command, *arguments):
        self._organise(command(self.library, *arguments), command.__name__)

    def sort(self, name=None):
        group = self.group(name) if name else ""
        self._commit(asyncio.run(sort_by_topic(self._session, group)), "Sort by topic")

    def proposed(self, *kinds):
        return [p for p in open_proposals(self.library) if p.why in kinds or not kinds]

    def accept(self, *kinds):
        self.answer(self.proposed(*kinds))

    def answer(self, accepted, refused=()):
        self.do(answer, accepted, refused, self.clock())

    def look_again(self):
        self.store.commit(asyncio.run(propose_afresh(self._session, True)), origin="agent")

    def forecast(self, unticked=()):
        return asyncio.run(forecast(self._session, frozenset(unticked)))

    def go_back(self, label):
        versions = self.library.versions
        named = (key for key in versions if label in versions[key].label)
        self.do(go_back, max(named, key=lambda key: versions[key].at), self.clock())

    def backup(self):
        """The library, through its stored form."""
        shards = {shard_name(name, 0): seal(getattr(self.library, name)) for name in TABLES}
        return read_shards(shards).library

    def restore(self, backup):
        restored = restore_workspace(self.library, backup)
        self._organise(restored.changes, "Import")
        return restored.report

    def _organise(self, changes, label):
        self._commit(asyncio.run(organise_after(self._session, changes)), label)

    def _commit(self, changes, label):
        self.store.commit(changes, label)
        library = self.library
        assert library.items.keys() == library.filings.keys() == library.cards.keys()
        assert {entry.item for entry in library.entries.values()} - {""} == library.items.keys()

    def group(self, name):
        return next(key for key in self.store.tree.below("") if self.store.tree.name(key) == name)

    def html(self):
        tree = for_browser(self.library)
        self.store.commit(remember_export(self.library, tree, self.clock()), origin="agent")
        return "".join(write_bookmarks(tree, self.library.icons))

    def export(self):
        return from_html(self.html())

    def deleted(self):
        proposals = (p for p in open_proposals(self.library) if p.why == Why.DELETED)
        return {self.library.items[p.subject].url.removeprefix(url("")) for p in proposals}
