"""Subscriptions as OPML 2.0, in their folders."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from shoal.model.feeds import in_order
from shoal.model.library import Library


def write_opml(library: Library) -> Iterator[str]:
    opml = Element("opml", version="2.0")
    SubElement(SubElement(opml, "head"), "title").text = "Subscriptions"
    folders: dict[tuple[str, ...], Element] = {(): SubElement(opml, "body")}

    def outline_of(path: tuple[str, ...]) -> Element:
        if path not in folders:
            folders[path] = SubElement(
                outline_of(path[:-1]), "outline", text=path[-1], title=path[-1]
            )
        return folders[path]

    for feed in in_order(library.feeds.values()):
        if feed.url:
            fields = {"type": "rss", "text": feed.label, "title": feed.label, "xmlUrl": feed.url}
            site = {"htmlUrl": feed.site} if feed.site else {}
            SubElement(outline_of(feed.folder), "outline", fields | site)
    indent(opml)
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(opml, "unicode")}\n'
