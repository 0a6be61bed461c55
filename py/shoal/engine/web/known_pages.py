"""Giving a fetched page to the item that the library already has for it."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from unicodedata import normalize
from urllib.parse import unquote

from msgspec import DecodeError, json
from msgspec.structs import replace

from shoal.engine.imports.draft import ImportDraft
from shoal.engine.imports.junk_titles import junk_title_test
from shoal.engine.imports.link_checks import unfile_if_unsettled, with_missing_words
from shoal.engine.imports.renaming import rename_items
from shoal.engine.web.links.addresses import is_deep, is_home_page, is_sign_in
from shoal.model.items import Body, Item, site_of
from shoal.model.record import make_id
from shoal.readers.addresses import page_key
from shoal.readers.documents.document import opening
from shoal.readers.reading import Reading

LONGEST_WALL = 2000  # characters
WALL = re.compile(
    r"sign[ -]?in|log[ -]?in|password|subscribe|javascript|cookies|anmelden|connexion|iniciar sesi",
    re.IGNORECASE,
)
KEPT_THE_LONGER = "The text that is stored was kept, since the page now gives much less."
LEADS_ELSEWHERE = "It now leads to a home page or a sign-in page, whose text was not taken."


class KnownPages:
    def __init__(self, intake: ImportDraft) -> None:
        self._intake = intake
        self._is_junk: Callable[[str], bool] | None = None

    async def add(self, asked: str, reading: Reading) -> None:
        """`reading` holds the one document that the address `asked` led to."""
        intake, (page,) = self._intake, reading.items
        found_at = page.url or asked
        is_astray = (is_sign_in(found_at) and not is_sign_in(asked)) or (
            is_deep(asked) and is_home_page(found_at, asked)
        )
        known = self._find(asked) or (None if is_astray else self._find(found_at))
        if known is None:
            # Under its own address, so that the page can take the place of a wall later.
            url = asked if is_astray and is_sign_in(found_at) else found_at
            rename_items(reading, {page.id: make_id(url)})
            reading.items = [replace(reading.items[0], url=url, fetched=intake.now)]
            await intake.add(asked, reading)
            self._ids.setdefault(_address_key(url), make_id(url))
        elif is_astray:
            intake.report.already_there += 1
            intake.note(asked, LEADS_ELSEWHERE)
        else:
            # New keys, so that the earlier text is still there for Undo.
            rename_items(reading, {page.id: make_id(known.id, reading.blobs[page.body])})
            await self._update(asked, known, reading)

    @cached_property
    def _ids(self) -> dict[str, str]:
        """By address. A bookmark comes before a page of the same address."""
        items = (
            item
            for item in self._intake.draft.items.values()
            if item.url and item.kind not in ("entry", "note")
        )
        ordered = sorted(items, key=lambda item: (item.kind == "bookmark", item.id))
        return {_address_key(item.url or ""): item.id for item in ordered}

    def _find(self, url: str) -> Item | None:
        items = self._intake.draft.items
        return items.get(make_id(url)) or items.get(self._ids.get(_address_key(url), ""))

    async def _update(self, asked: str, known: Item, reading: Reading) -> None:
        intake, (page,) = self._intake, reading.items
        new = json.decode(reading.blobs[page.body], type=Body)
        old = await self._stored_body(known)
        known = intake.draft.items[known.id] = replace(known, hops=min(known.hops, page.hops))
        if old and (page.hops or _is_poorer(new.text, old.text)):
            intake.report.already_there += 1
            if not page.hops:
                intake.note(asked, KEPT_THE_LONGER)
            return
        is_junk = self._is_junk = self._is_junk or await junk_title_test(intake.host)
        is_fetched = known.kind in ("page", "pdf") and not {"title", "text"} & set(known.edited)
        is_old_opening = old and known.text == opening(old.elements, known.title)
        item = replace(known, text="") if is_fetched or is_old_opening else known
        if is_fetched:
            item = replace(item, title=page.title, kind=page.kind, image="")
        item = with_missing_words(item, page.title, page.text, is_junk)
        item = replace(item, text=item.text or page.text, image=item.image or page.image)
        if old and old.text == new.text and replace(item, image=known.image) == known:
            intake.report.already_there += 1
            return
        fetched = max(intake.now, known.fetched + 1)
        intake.draft.items[known.id] = replace(item, body=page.body, fetched=fetched)
        unfile_if_unsettled(intake.draft, known.id)
        await intake.keep_blobs(reading.blobs)
        intake.report.updated += 1
        if not page.hops:
            gain = "has the page's new text" if old else "gained the page's text"
            intake.report.remarks.append(f"“{item.label}” {gain}.")

    async def _stored_body(self, item: Item) -> Body | None:
        if item.body:
            with suppress(KeyError, DecodeError):
                blobs = await self._intake.host.load_blobs([item.body])
                return json.decode(blobs[item.body], type=Body)
        return None


def _is_poorer(new: str, old: str) -> bool:
    """A wall or a teaser never takes an article's place."""

    def is_wall(text: str) -> bool:
        return len(text) < LONGEST_WALL and bool(WALL.search(text))

    return not is_wall(old) and len(new) < len(old) * (1 if is_wall(new) else 0.5)


def _address_key(url: str) -> str:
    """A browser escapes the accents of a path, and spells a host's in Punycode."""
    host = site_of(url)
    with suppress(UnicodeError):
        url = url.replace(host, host.encode("idna").decode(), 1)
    return normalize("NFC", unquote(page_key(url)))
