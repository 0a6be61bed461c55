"""A stored document, to read: its passages, images and links."""

from collections.abc import Callable

from shoal.browser.dom import button, el
from shoal.browser.ffi import Js, breathe, options
from shoal.model.collages import is_on_web
from shoal.model.items import Body, Element, site_of
from shoal.model.privacy import WEB_IMAGES
from shoal.model.wording import counted, day
from shoal.ui.app import App
from shoal.ui.feeds.entries import mark_read
from shoal.ui.shell.dialogs import open_dialog
from shoal.ui.shell.jobs import spawn
from shoal.ui.shell.links import link_to
from shoal.writers.markup import Markup, join, tag

AT_A_TIME = 300  # elements between two chances for the browser to paint
MOST_LINKS = 500


def open_reader(app: App, item_id: str, marked: Callable[[str], Markup] = join) -> None:
    """`marked` can mark the words of a search."""
    item = app.library.items[item_id]
    facts = " · ".join(filter(None, (", ".join(item.authors[:8]), day(item.date))))
    source = link_to(item.url, item.site) if item.site else None
    article = el("article", class_="reader", tabindex=0, aria_label="The document", dir="auto")
    byline = el("p", facts, " · " if facts and source else None, source, class_="faint")
    open_dialog(item.label, byline, article, look="wide")
    if item.kind == "entry":
        mark_read(app, [item.id])

    async def load() -> None:
        body = (await app.stored.blobs.bodies([item.id])).get(item.id, Body((Element(item.text),)))
        elements = [part for part in body.elements if part.image or part.text != item.title]
        if item.image and all(part.image != item.image for part in elements):
            elements.insert(0, Element("", item.image))
        for number, element in enumerate(elements, 1):
            name = "h3" if element.is_heading else "p"
            if element.image:
                article.append(await _figure(app, element))
            else:
                article.insertAdjacentHTML("beforeend", tag(name, marked(element.text)))
            if number % AT_A_TIME == 0:
                await breathe()
        if body.links:
            links = (
                el("li", link_to(link.url, link.text or link.url))
                for link in body.links[:MOST_LINKS]
            )
            article.append(
                el("details", el("summary", counted(len(body.links), "link")), el("ul", *links))
            )
        if first := article.querySelector("mark"):
            first.scrollIntoView(options(block="center"))

    spawn(load)


async def _figure(app: App, element: Element) -> Js:
    """An image on another site is fetched only when the person allows it."""
    caption = el("figcaption", element.text) if element.text else None

    def picture(address: str | None) -> Js:
        return el(
            "img", src=address, alt="" if caption else "A picture with no caption", loading="lazy"
        )

    if not is_on_web(element.image):
        shown = picture(await app.stored.blobs.image_address(element.image))
    elif WEB_IMAGES.get(app.library):
        shown = picture(element.image)
    else:
        label = f"Load the picture from {site_of(element.image)}"
        shown = button(label, lambda: shown.replaceWith(picture(element.image)))
    return el("figure", shown, caption)
