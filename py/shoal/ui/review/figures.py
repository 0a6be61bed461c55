"""The state of the tree, now and if all that is ticked were accepted."""

from collections.abc import Set

from msgspec.structs import astuple

from shoal.browser.dom import el
from shoal.editor.edits import Edits
from shoal.protocol.jobs.review import FORECAST
from shoal.writers.markup import Markup, join, tag

LABELS = "Folders", "Empty", "Repeats", "Loose links", "Depth"  # in the order of Tidiness


class Figures:
    def __init__(self, edits: Edits, unticked: Set[str]) -> None:
        self._edits, self._unticked, self._is_asked = edits, unticked, False
        self.element = el("dl", class_="figures", aria_label="Now, and if all were accepted")
        self.element.innerHTML = join(*(_figure(label, "…") for label in LABELS))

    def request(self) -> None:
        """Several quick answers wait for one count."""
        if not self._is_asked:
            self._is_asked = True
            self._edits.jobs.run("", self._count)

    async def _count(self) -> None:
        self._is_asked = False
        found = await self._edits.worker.call(FORECAST, frozenset(self._unticked))
        self.element.innerHTML = join(
            *(
                _figure(label, f"{now:,}", f"{after:,}" if after != now else "")
                for label, now, after in zip(LABELS, *map(astuple, astuple(found)), strict=True)
            )
        )


def _figure(label: str, now: str, after: str = "") -> Markup:
    change = tag("b", f" → {after}", title="If all were accepted") if after else None
    return tag("div", tag("dt", label), tag("dd", now, change))
