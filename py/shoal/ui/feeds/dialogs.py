"""The web's dialogs, each given the parts that it needs."""

from collections.abc import Callable
from functools import partial

from shoal.browser.ffi import Js
from shoal.browser.launcher import IN_EXTENSION
from shoal.editor.edits import Edits
from shoal.protocol.jobs.imports import Imported
from shoal.ui.feeds import blocked_sites, bookmarklet, forms, link_checks, published, subscriptions
from shoal.ui.feeds.fetching import Fetches
from shoal.ui.shell.exports import Exports
from shoal.ui.storage.stored_library import StoredLibrary


class WebDialogs:
    def __init__(
        self,
        edits: Edits,
        exports: Exports,
        stored: StoredLibrary,
        accept: Callable[[Imported, str, Js | None], object],
    ) -> None:
        self.explain_blocked_sites = explain = partial(blocked_sites.explain, edits, exports)
        self.fetches = fetches = Fetches(edits, stored, accept, explain)
        self.subscribe = partial(forms.subscribe, fetches)
        self.crawl = partial(forms.crawl, fetches)
        self.wikipedia = partial(forms.wikipedia, fetches)
        self.crossref = partial(forms.crossref, fetches)
        self.harvest = partial(forms.harvest, fetches)
        self.explain_bookmarklet = bookmarklet.explain
        self.receive_clip = partial(bookmarklet.receive, edits.store, fetches)
        self.check_links = partial(link_checks.ask, edits, exports, fetches)
        self.fill_in_titles = partial(link_checks.fill_in_titles, edits, fetches)
        self.manage = partial(subscriptions.manage, edits, fetches, explain)
        self._has_offered = False

    def offer_published(self) -> None:
        if not (self._has_offered or IN_EXTENSION):
            self._has_offered = True
            published.offer(self.fetches)
