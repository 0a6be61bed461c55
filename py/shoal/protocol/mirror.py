"""Keeps the worker's copy of the library up to date.

Most changes are the worker's own, and sending a large import back would double its memory.
So each side remembers the last changes that the worker offered, and the page only says yes.
"""

from msgspec import Struct

from shoal.model.library import Changes, Library


class News(Struct):
    is_offer_taken: bool
    changes: Changes  # to be made after the offer's


class Outbox:
    """The page's side."""

    def __init__(self, library: Library) -> None:
        self._unsent = library.changes_from(Library())
        self._offer = Changes()

    def add(self, changes: Changes) -> None:
        self._unsent.update(changes)

    def note_result(self, result: object) -> None:
        if offer := changes_in(result):
            self._offer = Changes()
            self._offer.update(offer)  # a copy, since the caller may add to it

    def take(self) -> News:
        """An offer stands only until the next call, which may replace the worker's copy of it."""
        unsent, offer = self._unsent, self._offer
        self._unsent, self._offer = Changes(), Changes()
        tables = [(name, table, getattr(unsent, name)) for name, table in offer.tables()]
        if not tables or any(not offered.keys() <= made.keys() for _, offered, made in tables):
            return News(False, unsent)
        for name, offered, made in tables:
            rest = {k: v for k, v in made.items() if k not in offered or v is not offered[k]}
            setattr(unsent, name, rest)
        return News(True, unsent)


class Inbox:
    """The worker's side."""

    def __init__(self) -> None:
        self._offer = Changes()

    def note_result(self, result: object) -> None:
        self._offer = changes_in(result) or Changes()

    def deliver(self, news: News, library: Library) -> None:
        if news.is_offer_taken:
            library.apply(self._offer)
        self._offer = Changes()
        library.apply(news.changes)


def changes_in(result: object) -> Changes | None:
    return result if isinstance(result, Changes) else getattr(result, "changes", None)
