"""What floats over the Map: the groups that the view is inside, and the lens with its legend."""

from collections.abc import Callable
from functools import partial

from shoal.browser.dom import button, el, fill, on
from shoal.browser.ffi import Js
from shoal.editor.map.lenses import Legend, Lens, legend_of
from shoal.editor.map.regions import Path
from shoal.editor.store import Diff, Store
from shoal.ui.map.colours import legend_colours
from shoal.ui.map.scene import MapScene


def add_whereabouts(view: Js, store: Store, scene: MapScene, show: Callable[[str], object]) -> None:
    trail = el("nav", id="whereabouts", class_="floating", aria_label="You are in", hidden=True)
    shown: list[tuple[str, str]] = []

    def update(path: Path) -> None:
        if (steps := [(group, store.tree.name(group)) for group in path]) != shown:
            shown[:] = steps
            fill(
                trail,
                *(button(name, partial(show, group), class_="plain") for group, name in steps),
            )
            trail.hidden = not steps

    view.append(trail)
    scene.entered.listen(update)


def add_lens_picker(view: Js, store: Store, scene: MapScene) -> None:
    options = (el("option", lens.value, value=lens.name) for lens in Lens)
    picker, key = el("select", *options, aria_label="Colour by", title="Colour by"), el("ul")

    def update() -> None:
        legend = legend_of(Lens[picker.value], store.library)
        fill(key, *(_entries(legend) if legend else ()))
        scene.colour_by(legend)

    def on_diff(diff: Diff) -> None:
        if scene.legend and (diff.after.items or diff.after.entries):
            update()

    view.append(el("div", key, picker, id="lens", class_="floating"))
    on(picker, "change", lambda _: update())
    store.changed.listen(on_diff)


def _entries(legend: Legend) -> list[Js]:
    entries = [
        el(
            "li",
            el("span", class_="dot", style=f"background:{colour}"),
            el("span", name, dir="auto"),
            el("small", f"{count:,}"),
        )
        for name, count, colour in zip(
            legend.names, legend.counts, legend_colours(legend), strict=True
        )
    ]
    return entries or [el("li", "None", class_="faint")]
