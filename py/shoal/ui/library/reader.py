"""A stored document, to read: its passages, images and links."""

from collections.abc import Callable

from shoal.browser.blobs import Blobs
from shoal.browser.dom import button, el
from shoal.browser.ffi import Js, breathe, options
from shoal.editor.signal import Signal
from shoal.language.wording import counted, day
from shoal.model.collages import is_on_web
from shoal.model.items import Body, Element, Item, site_of
from shoal.model.library import Library
from shoal.model.settings import WEB_IMAGES
from shoal.ui.shell.dialogs import open_dialog
from shoal.ui.shell.failures import spawn
from shoal.ui.shell.links import link_to
from shoal.writers.markup import Markup, join, tag

AT_A_TIME = 300  # elements between two chances for the browser to paint
MOST_LINKS = 500


class Reader:
    def __init__(self, library: Library, blobs: Blobs) -> None:
        self.opened: Signal[Item] = Signal()
        self.marked: Callable[[str], Markup] = join  # a search sets it, to mark its matches
        self._library, self._blobs = library, blobs

    def open(self, item_id: str) -> None:
        item = self._library.items[item_id]
        facts = " · ".join(filter(None, ("; ".join(item.authors[:8]), day(item.date))))
        source = link_to(item.url, item.site) if item.site else None
        article = el("article", class_="reader", tabindex=0, aria_label="The document", dir="auto")
        byline = el("p", facts, " · " if facts and source else None, source, class_="faint")
        open_dialog(item.label, byline, article, look="wide")
        self.opened.send(item)
        spawn(lambda: self._load(item, article))

    async def _load(self, item: Item, article: Js) -> None:
        marked = self.marked
        body = (await self._blobs.bodies([item])).get(item.id, Body((Element(item.text),)))
        elements = [part for part in body.elements if part.image or part.text != item.title]
        if item.image and all(part.image != item.image for part in elements):
            elements.insert(0, Element("", item.image))
        for number, element in enumerate(elements, 1):
            name = "h3" if element.is_heading else "p"
            if element.image:
                article.append(await self._figure(element, marked))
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
        if article.querySelector("mark"):
            MatchStepper(article)

    async def _figure(self, element: Element, marked: Callable[[str], Markup]) -> Js:
        """An image on another site is fetched only when the person allows it."""
        caption = el("figcaption", hidden=not element.text)
        caption.innerHTML = marked(element.text)

        def picture(address: str | None) -> Js:
            alt = "" if element.text else "A picture with no caption"
            return el("img", src=address, alt=alt, loading="lazy")

        if not is_on_web(element.image):
            shown = picture(await self._blobs.image_address(element.image))
        elif WEB_IMAGES.get(self._library):
            shown = picture(element.image)
        else:
            label = f"Load the picture from {site_of(element.image)}"
            shown = button(label, lambda: shown.replaceWith(picture(element.image)))
        return el("figure", shown, caption)


class MatchStepper:
    """Goes from mark to mark, starting at the first quoted phrase if there is one."""

    def __init__(self, article: Js) -> None:
        self._marks = article.querySelectorAll("mark")
        phrase = article.querySelector("mark.phrase")
        self._at = next(n for n, mark in enumerate(self._marks) if not phrase or mark == phrase)
        self._count = el("span", role="status", class_="faint")
        previous = button("Previous", lambda: self._step(-1), aria_label="Previous match")
        following = button("Next", lambda: self._step(1), aria_label="Next match")
        article.before(el("div", self._count, previous, following, class_="row match-stepper"))
        self._step(0)

    def _step(self, by: int) -> None:
        self._marks.item(self._at).classList.remove("current")
        self._at = (self._at + by) % self._marks.length
        mark = self._marks.item(self._at)
        mark.classList.add("current")
        mark.scrollIntoView(options(block="center"))
        self._count.textContent = f"Match {self._at + 1:,} of {self._marks.length:,}"
