"""A browser's bookmarks API in memory, and a person who has the extension in it.

Trees are in the notation of bookmark_trees.py. tests/page/test_extension.py holds the real
browsers to the same behaviour.
"""

import asyncio
import json
from functools import partial
from itertools import count

from bookmark_trees import Person, url
from shoal.editor.live import LiveBookmarks
from shoal.engine.imports.live import follow_browser
from shoal.live.api import CallResult, read_tree
from shoal.model.browser_tree import node_key

CHROME = {"bar": ("bookmarks-bar", False), "other": ("other", False)}
ACCOUNT = {"account_bar": ("bookmarks-bar", True), "account_other": ("other", True)}
FIREFOX = {"menu": "menu________", "bar": "toolbar_____", "other": "unfiled_____"}


class TabClosedError(Exception):
    pass


class CallError(Exception):
    pass


class FakeBrowser:
    at_once = 1

    def __init__(self, kind="chrome", **trees):
        self.kind, self.calls, self.roots = kind, [], {}
        self.after_call = lambda: None
        self.clock = count(1_700_000_000).__next__
        self._ids, self._nodes, self._changed = count(10), {}, []
        self._top = {"id": "0", "children": []} | ({"type": "folder"} if kind == "firefox" else {})
        types = CHROME | {name: ACCOUNT[name] for name in ACCOUNT if name in trees}
        types |= {"managed": ("managed", False)} if "managed" in trees else {}
        for name in FIREFOX if kind == "firefox" else types:
            root = {"id": FIREFOX[name] if kind == "firefox" else name, "title": name}
            if kind == "chrome":
                root["folderType"], root["syncing"] = types[name]
            self.roots[name] = self._insert(root | {"children": []}, self._top)
            self.plant(trees.get(name, []), self.roots[name])

    def plant(self, tree, parent, index=None):
        for entry in tree:
            if entry == "-":
                self._make({"type": "separator"}, parent, index)
            elif isinstance(entry, str):
                word, has_title, title = entry.partition("=")
                self._make({"url": url(word), "title": title if has_title else word}, parent, index)
            else:
                self.plant(entry[1], self._make({"title": entry[0]}, parent, index))

    def shown(self, root="other"):
        def written(node):
            if "children" in node:
                return node["title"], [*map(written, node["children"])]
            if "url" not in node:
                return "-"
            word = node["url"].removeprefix(url(""))
            return word + f"={node['title']}" * (node["title"] != word)

        return written(self.roots[root])[1]

    def state(self):
        return json.dumps(self._top)

    def nodes(self):
        return [node for node in self._nodes.values() if node not in self.roots.values()]

    def find(self, name):
        return next(n for n in self.nodes() if name == n.get("title") or url(name) == n.get("url"))

    def lineage(self, node):
        return (
            [*self.lineage(self._nodes[node["parentId"]]), node]
            if node["parentId"] != "0"
            else [node]
        )

    def drag(self, node, parent, index=None):
        self._take_out(node)
        self._insert(node, parent, index)

    def edit(self, node, **changes):
        node.update(changes)
        self._changed.append(node["id"])

    def delete(self, node):
        for child in [*node.get("children", ())]:
            self.delete(child)
        self._take_out(node)
        del self._nodes[node["id"]]
        self._changed.append(node["id"])

    def renumber(self):
        for node in self.nodes():
            del self._nodes[node["id"]]
            node["id"] = str(next(self._ids))
            self._nodes[node["id"]] = node
            for child in node.get("children", ()):
                child["parentId"] = node["id"]

    async def tree(self):
        return read_tree(json.dumps([self._top]))

    async def make(self, calls):
        results = []
        for method, arguments in calls:
            try:
                results.append(CallResult(getattr(self, f"_{method}")(*arguments) or ""))
            except CallError as error:
                results.append(CallResult(error=str(error)))
            self.calls.append(method)
        self.after_call()
        return results

    def _create(self, details):
        content = {name: details[name] for name in details.keys() - {"parentId", "index"}}
        if "refused" in content.get("url", ""):
            raise CallError("Invalid URL.")
        node = self._make(content, self._destination(details), details["index"])
        return node_key(node["id"], node["dateAdded"])

    def _move(self, key, destination):
        node, parent, index = self._get(key), self._destination(destination), destination["index"]
        if node in self.lineage(parent):
            raise CallError("Can't move a folder into itself.")
        if self.kind == "chrome" and node in parent["children"][:index]:
            index -= 1
        self.drag(node, parent, index)

    def _update(self, key, changes):
        self.edit(self._get(key), **changes)

    def _remove(self, key):
        if self._get(key).get("children"):
            raise CallError("Can't remove non-empty folder.")
        self.delete(self._get(key))

    def take_changed(self):
        changed, self._changed = self._changed, []
        return changed

    def _get(self, key):
        if key not in self._nodes:
            raise CallError("Can't find bookmark for id.")
        return self._nodes[key]

    def _destination(self, details):
        parent = self._get(details["parentId"])
        if not 0 <= details["index"] <= len(parent["children"]):
            raise CallError("Index out of bounds.")
        return parent

    def _make(self, content, parent, index):
        node = content | {"id": str(next(self._ids)), "dateAdded": 1000 * self.clock()}
        is_folder = not content.keys() & {"url", "type"}
        return self._insert(node | ({"children": []} if is_folder else {}), parent, index)

    def _insert(self, node, parent, index=None):
        node["parentId"] = parent["id"]
        parent["children"].insert(len(parent["children"]) if index is None else index, node)
        self._nodes[node["id"]] = node
        self._changed.append(node["id"])
        return node

    def _take_out(self, node):
        self._nodes[node["parentId"]]["children"].remove(node)


class _Shelf(dict):
    is_closed = False

    async def read(self, keys):
        return {key: self[key] for key in keys if key in self}

    async def write(self, values):
        if not self.is_closed:
            self.update(values)


class LivePerson(Person):
    def __init__(self, browser):
        super().__init__()
        self.browser, self.remarks, self._shelf = browser, [], _Shelf()
        browser.clock = self.clock
        self.reopen()

    def reopen(self):
        def accept(imported):
            self.remarks = imported.report.remarks
            self.store.commit(imported.changes, "Follow", "browser")

        self._shelf.is_closed, self.browser.after_call = False, lambda: None
        call = partial(follow_browser, self._session)
        self.live = LiveBookmarks(self.store, self.browser, self._shelf, call, accept)
        asyncio.run(self.live.open())
        self.follow()

    def follow(self):
        asyncio.run(self.live.follow())

    def plan(self):
        return asyncio.run(self.live.plan())

    def apply(self, shown=None):
        return asyncio.run(self.live.apply(shown, lambda *_: None))

    def revert(self):
        return asyncio.run(self.live.revert(lambda *_: None))

    def after_calls(self, number, deed):
        end = len(self.browser.calls) + number

        def after_call():
            if len(self.browser.calls) >= end:
                self.browser.after_call = lambda: None
                deed()

        self.browser.after_call = after_call

    def close_during(self, run, calls):
        """Returns whether the run had that many calls to make."""

        def close():
            self._shelf.is_closed = True
            raise TabClosedError

        self.after_calls(calls, close)
        try:
            run()
        except TabClosedError:
            return True
        finally:
            self.reopen()
        return False
