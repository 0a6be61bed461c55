"""The sidebar's tab for a collage: the agent's settings, the weights and the learnt words."""

from collections.abc import Callable

from shoal.boards.contents import rule_of
from shoal.browser.dom import button, el, fill, on
from shoal.browser.ffi import Js
from shoal.editor.commands.collages import SIZES, change_collage
from shoal.editor.edits import Edits
from shoal.model.settings import AS_PUBLISHED, WEB_IMAGES
from shoal.model.weights import DEFAULT_WEIGHTS
from shoal.ui.collage.agent import Agent
from shoal.ui.collage.chooser import CollageChooser
from shoal.ui.collage.learnt_words import LearntWords
from shoal.ui.collage.overlays import Overlays
from shoal.ui.collage.pie import Pie
from shoal.ui.collage.scene import CollageScene
from shoal.ui.shell.dialogs import labelled

RULES = {"related": "Related", "published": "As published", "unclustered": "Unclustered"}
LEAST_DENSITY, MOST_DENSITY = 10, 80  # percent; beyond that cards find no free places


class CollagePanel:
    def __init__(
        self,
        element: Js,
        edits: Edits,
        scene: CollageScene,
        agent: Agent,
        choosing: CollageChooser,
        overlays: Overlays,
        learnt_words: LearntWords,
    ) -> None:
        self._edits, self._scene, self._agent, self._choosing = edits, scene, agent, choosing
        self._rule = _select(RULES, lambda rule: self._change(rule=rule))
        self._size = _select({name: name for name in SIZES}, self._resize)
        self._density = el("input", type="range", min=LEAST_DENSITY, max=MOST_DENSITY, step=5)
        on(self._density, "change", lambda event: self._change(density=int(event.target.value)))
        self._cool = _switch(lambda is_on: self._change(has_cool_space=is_on))
        self._web = _switch(
            lambda is_on: edits.edit("Web pictures", lambda _: WEB_IMAGES.change(is_on))
        )
        self._pie = Pie(lambda weights: self._change(weights=weights))
        heat_for = el("small", dir="auto")
        overlays.changed.listen(
            lambda label: setattr(heat_for, "textContent", label and f"For: {label}")
        )
        settings = el(
            "section",
            labelled("Rule", self._rule),
            labelled("Size", self._size),
            labelled("Density", self._density),
            el("label", self._cool, "Keep a space for me"),
            el("label", self._web, "Load pictures from the web"),
            el("label", _switch(overlays.show_heat), "Show the field"),
            heat_for,
        )
        reset = button(
            "Reset",
            lambda: self._change(weights=DEFAULT_WEIGHTS),
            class_="plain",
            aria_label="Reset the weights",
        )
        weights = el(
            "section", el("header", el("h3", "What relates cards"), reset), self._pie.element
        )
        self.element = element
        fill(element, choosing.element, settings, weights, learnt_words.element)
        edits.store.changed.listen(
            lambda diff: self.show() if diff.after.collages or diff.after.settings else None
        )

    def show(self) -> None:
        collage, library = self._scene.collage, self._edits.library
        self._choosing.show()
        self._rule.value, self._rule.disabled = rule_of(library, collage), AS_PUBLISHED.get(library)
        self._size.value = min(SIZES, key=lambda name: abs(SIZES[name][0] - collage.columns))
        self._density.value = collage.density
        self._density.title = f"{collage.density}% of the board"
        self._cool.checked, self._web.checked = collage.has_cool_space, WEB_IMAGES.get(library)
        self._pie.show(collage.weights)

    def _change(self, **fields: object) -> None:
        self._edits.edit(
            "Collage settings", lambda lib: change_collage(lib, self._scene.id, **fields)
        )

    def _resize(self, name: str) -> None:
        self._agent.resize(*SIZES[name]).add_done_callback(lambda _: self.show())


def _select(options: dict[str, str], chosen: Callable[[str], object]) -> Js:
    entries = (el("option", label, value=value) for value, label in options.items())
    return el("select", *entries, on_change=lambda event: chosen(event.target.value))


def _switch(switched: Callable[[bool], object]) -> Js:
    return el("input", type="checkbox", on_change=lambda event: switched(event.target.checked))
