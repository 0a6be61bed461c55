"""Which view fills the stage."""

import asyncio
from inspect import isawaitable

import js
from msgspec import Struct

from shoal.browser.dom import find, on
from shoal.browser.ffi import Js
from shoal.editor.jobs import Jobs, Work
from shoal.editor.signal import Signal

COLLAGE_VIEW = "collage"


class _View(Struct, frozen=True):
    element: Js
    show: Work


class Views:
    def __init__(self, jobs: Jobs) -> None:
        self.current = "map"
        self.changed: Signal[str] = Signal()
        self._jobs = jobs
        self._views: dict[str, _View] = {}

    def add(self, name: str, element: Js, show: Work) -> None:
        """Views may share an element. `show` runs in a job, once the element is visible."""
        self._views[name] = _View(element, show)
        if not element.isConnected:
            element.hidden = True
            element.classList.add("view")
            find("#stage").prepend(element)
        on(find(f"[data-view={name}]"), "click", lambda _: self.open(name))

    def open(self, name: str) -> "asyncio.Future[bool]":
        return self._jobs.run("", lambda: self.switch(name))

    async def switch(self, name: str) -> None:
        """As `open`, from inside a job."""
        chosen = self._views[name]
        for other, view in self._views.items():
            view.element.hidden = view.element != chosen.element
            find(f"[data-view={other}]").ariaPressed = other == name
        self.current = js.document.body.dataset.showing = name
        self.changed.send(name)
        if isawaitable(showing := chosen.show()):
            await showing
