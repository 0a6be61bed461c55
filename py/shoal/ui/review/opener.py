"""How any feature opens the Review."""

from shoal.browser.dom import el
from shoal.model.proposals import Why
from shoal.ui.shell.views import Views

REVIEW_VIEW = "review"


class AtOnce:
    """The buttons that accept many proposals. Scripts may press them before the Review opens."""

    def __init__(self) -> None:
        self.safe = el(
            "button", "Accept all", type="button", data_action="accept-safe", class_="primary"
        )
        self.listed = el(
            "button", "Accept these", type="button", data_action="accept-listed", hidden=True
        )


class ReviewOpener:
    def __init__(self, views: Views) -> None:
        self._views = views
        self._kind: Why | None = None

    def open(self, kind: Why | None = None) -> None:
        """On the proposals of one kind, or on all."""
        self._kind = kind
        self._views.open(REVIEW_VIEW)

    def take_kind(self) -> Why | None:
        kind, self._kind = self._kind, None
        return kind
