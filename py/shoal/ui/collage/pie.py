"""The pie-chart slider (section 5.2): dividers that turn, and a legend that takes numbers."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate, pairwise
from math import atan2, tau

from shoal.browser.dom import el, on
from shoal.browser.ffi import Js
from shoal.model.weights import DEFAULT_WEIGHTS, FEATURES, WHOLE, Weights, move_divider, set_weight
from shoal.ui.shell.theme import PALETTE

KEY_STEPS = {
    "ArrowRight": 1,
    "ArrowUp": 1,
    "ArrowLeft": -1,
    "ArrowDown": -1,
    "PageUp": 10,
    "PageDown": -10,
    "End": WHOLE,
    "Home": -WHOLE,
}


class Pie:
    def __init__(self, done: Callable[[Weights], object]) -> None:
        self._weights, self._done = DEFAULT_WEIGHTS, done
        self._held: int | None = None
        self._typing: tuple[int, Weights] | None = (
            None  # a feature, and the weights before it was set
        )
        self._dividers = [
            el(
                "div",
                role="slider",
                tabindex=0,
                aria_label=f"Between {first} and {second}",
                on_keydown=partial(self._on_key, n),
            )
            for n, (first, second) in enumerate(pairwise(FEATURES))
        ]
        self._disc = disc = el("div", *self._dividers, class_="pie")
        on(disc, "pointerdown", self._press)
        on(disc, "pointermove", self._turn)
        on(disc, "lostpointercapture", self._release)
        self._numbers = [
            el("input", type="number", min=0, max=WHOLE, on_change=partial(self._on_number, n))
            for n in range(len(FEATURES))
        ]
        legend = [
            el(
                "label",
                el("span", class_="dot", style=f"background:{colour}"),
                el("span", name),
                number,
                "%",
            )
            for name, colour, number in zip(FEATURES, PALETTE, self._numbers, strict=False)
        ]
        self.element = el("div", disc, el("div", *legend, class_="legend"), class_="stack")

    def show(self, weights: Weights) -> None:
        if self._held is None:
            self._draw(weights)

    def _draw(self, weights: Weights) -> None:
        self._weights, ends = weights, [*accumulate(weights)]
        sectors = ", ".join(
            f"{colour} 0 {end}%" for colour, end in zip(PALETTE, ends, strict=False)
        )
        self._disc.style.background = f"conic-gradient({sectors})"
        for n, divider in enumerate(self._dividers):
            divider.style.rotate, divider.ariaValueNow = f"{ends[n] / WHOLE}turn", ends[n]
            divider.ariaValueText = ", ".join(f"{FEATURES[k]} {weights[k]}%" for k in (n, n + 1))
        for number, weight in zip(self._numbers, weights, strict=True):
            number.value = weight

    def _commit(self, weights: Weights) -> None:
        self._draw(weights)
        self._done(weights)

    def _end(self, divider: int) -> int:
        return sum(self._weights[: divider + 1])

    def _angle(self, event: Js) -> float:
        """Of the pointer, in percent clockwise from the top."""
        box = self._disc.getBoundingClientRect()
        across, up = event.clientX - box.x - box.width / 2, box.y + box.height / 2 - event.clientY
        return atan2(across, up) / tau * WHOLE % WHOLE

    def _press(self, event: Js) -> None:
        angle = self._angle(event)
        self._held = min(
            range(len(self._dividers)), key=lambda n: abs(_turn_between(self._end(n), angle))
        )
        self._disc.setPointerCapture(event.pointerId)
        self._dividers[self._held].focus()
        event.preventDefault()

    def _turn(self, event: Js) -> None:
        if self._held is not None:  # by the shorter way round, so that it stops at the top
            end = self._end(self._held)
            self._draw(
                move_divider(
                    self._weights, self._held, end + round(_turn_between(end, self._angle(event)))
                )
            )

    def _release(self, _: Js) -> None:
        self._held = None
        self._done(self._weights)

    def _on_key(self, divider: int, event: Js) -> None:
        if step := KEY_STEPS.get(event.key):
            event.preventDefault()
            self._commit(move_divider(self._weights, divider, self._end(divider) + step))

    def _on_number(self, feature: int, event: Js) -> None:
        weight = round(float(event.target.value or self._weights[feature]))
        feature_set, before = self._typing or (None, self._weights)
        # Several numbers for one feature all start from the same weights, so 100 forgets nothing.
        if feature_set != feature or self._weights != set_weight(
            before, feature, self._weights[feature]
        ):
            before = self._weights
        self._typing = feature, before
        self._commit(set_weight(before, feature, weight))


def _turn_between(start: float, end: float) -> float:
    return (end - start + WHOLE / 2) % WHOLE - WHOLE / 2
