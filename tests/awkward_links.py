"""Addresses and tags that a browser's import stumbles over, and files that hold them."""

import json

from bookmark_trees import url
from shoal.dialects.firefox import FOLDER, LINK

REFUSED = [
    *["http://", "http://u@/", "www.a.org", "/a", "#a", "view-source:a.org", "smb://a b/c"],
    *["http://a b.org/", "http://a%20b.org", "http://a\xa0b.org", "http://*.a.org", 'http://a"b'],
    *["http://a.org:99999/", "http://a.org:port/?x=%41#y", "http://a.org：80/", "ssh://a:b"],
    *["http://[server]/x", "http://256.1.1.1", "http://1.2.3.4.5", "http://08.1.1.1", "http://a.1"],
    *["http://%s.wikipedia.org/", "http://xn--a.org", "http://a\u202e.org", "http://aא.org"],
]
TAKEN = [
    *["http:a.org", "HTTP://A.ORG:080/a b", "http://u:p@a_b.org:/", "http://a%41.org\\x"],
    *["http://[::1]:8000/", "http://1.2.3/", "http://0x7f.1", "http://192.168.1.x/", "http://{x}/"],
    *["http://bücher.de", "http://xn--bcher-kva.de", "http://😀.la", "http://שלום.org"],
    *["file://a b/c", "C:\\x", "localhost:80", "chrome://flags/#x", "about:blank", "tel:1"],
    *["javascript:a b", "javascript://%0Ago()", "data:text/html,a b", "view-source:http://a.org"],
]
LONGEST = url("").ljust(65_536, "a")
TOO_LONG = [LONGEST + "a", url("é" * 11_000)]


def link(address, **more):
    return {"type": LINK, "title": "A link", "uri": address, "dateAdded": 15 * 10**14, **more}


def folder(title, *children, **more):
    return {"type": FOLDER, "title": title, "children": children, **more}


def backup(*in_menu, tags=()):
    menu = folder("menu", *in_menu, root="bookmarksMenuFolder", id=2)
    toolbar = folder("toolbar", root="toolbarFolder")
    return json.dumps(folder("", menu, toolbar, folder("tags", *tags, root="tagsFolder")))


def tagged(word, *tags):
    """Only a table can give a tag a comma."""
    return json.dumps([{"url": url(word), "title": "A link", "tags": tags}])


def profile_file(on_bar=(), other=(), mobile=(), **more_roots):
    """Chrome's `Bookmarks` or `AccountBookmarks`, from the notation of `bookmark_trees`."""

    def node(entry):
        if isinstance(entry, str):
            return {"name": entry, "url": url(entry)}
        return {"name": entry[0], "children": [*map(node, entry[1])]}

    roots = {
        "bookmark_bar": node(("Bookmarks bar", on_bar)),
        "other": node(("Other bookmarks", other)),
        "synced": node(("Mobile bookmarks", mobile)),
    }
    return json.dumps({"roots": roots | more_roots})
