"""The bars above and below the Review's list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from shoal.browser.dom import el, on
from shoal.browser.ffi import Js
from shoal.editor.edits import Edits
from shoal.editor.review.listing import DecisionList, Filter
from shoal.editor.review.wording import Describer, accept_all_text
from shoal.model.proposals import Why
from shoal.ui.review import answers
from shoal.ui.review.opener import AtOnce
from shoal.ui.review.rows import path_markup
from shoal.writers.markup import Markup, join, tag

Action = Callable[[], object]
GUESSES = "These are guesses, and need no answer. Read each before you accept it."


@dataclass(frozen=True)
class ReviewActions:
    accept: Action
    refuse: Action
    take_other: Callable[[int], object]
    move: Action
    toggle: Action
    forget_all: Action
    show_only: Callable[[Filter], object]
    undo: Action


class ReviewBars:
    def __init__(
        self,
        edits: Edits,
        listing: DecisionList,
        actions: ReviewActions,
        at_once: AtOnce,
        run: Callable[[Action], None],
    ) -> None:
        self._edits, self._list, self._actions, self._run = edits, listing, actions, run
        self._choices, self._status = el("div", class_="contents"), el("span", role="status")
        self._at_once, self._words = at_once, el("div", class_="contents")
        self._chips = el("div", class_="chips", role="group", aria_label="Kinds of decision")
        row = el("div", self._words, at_once.listed, at_once.safe, class_="row")
        self.top = el("div", row, self._chips, class_="review-top")
        self.empty = el("h2", class_="review-empty")
        self.bottom = el("div", self._choices, self._status, class_="review-bottom")
        self._presses: dict[str, Action] = {}  # by the buttons' data-press
        self._drawn: dict[str, Markup] = {}
        for bar in (self.top, self.bottom):
            on(bar, "click", self._on_click)

    def say(self, text: str) -> None:
        self._status.textContent = text

    def draw(self) -> None:
        self._presses, listing = {}, self._list
        self._at_once.safe.hidden = not listing.safe or listing.filter == "refused"
        self._at_once.listed.hidden = not (isinstance(listing.filter, Why) and listing.rows)
        what = "Nothing of this kind" if listing.filter else "No repair"
        for name, bar, markup in (
            ("words", self._words, self._summary()),
            ("chips", self._chips, self._kinds()),
            ("empty", self.empty, join(f"{what} is left to review")),
            ("choices", self._choices, join(self._other_choices(), self._answers())),
        ):
            if self._drawn.get(name) != markup:  # or a button might go between press and release
                bar.innerHTML = self._drawn[name] = markup

    def _on_click(self, event: Js) -> None:
        if event.detail < 2 and (pressed := event.target.closest("[data-press]")):
            self._run(self._presses[pressed.dataset.press])

    def _button(self, name: str, action: Action, *content: str, **attributes: object) -> Markup:
        self._presses[name] = action
        return tag("button", *content, type="button", data_press=name, **attributes)

    def _key(self, key: str, action: Action, label: str) -> Markup:
        return self._button(f"key-{key}", action, tag("kbd", key), path_markup(label), title=label)

    def _summary(self) -> Markup:
        listing, actions = self._list, self._actions
        undo = self._button("undo", actions.undo, "Undo")
        if listing.filter == "refused":
            text = "What you refused is not proposed again, unless you have Shoal forget that."
            return join(
                tag("p", text), undo, self._button("forget", actions.forget_all, "Forget all")
            )
        is_guess = isinstance(listing.filter, Why) and listing.filter.is_guess
        text = GUESSES if is_guess else accept_all_text(listing.safe, listing.repairs)
        again = self._button("again", partial(answers.look_again, self._edits), "Look again")
        return join(tag("p", text), undo, again)

    def _kinds(self) -> Markup:
        listing, counts = self._list, self._list.counts
        titles: dict[Filter, str] = {None: "Repairs"} | {why: why.heading for why in Why}
        titles["refused"] = "Refused"
        chips = (
            self._button(
                f"kind-{kind}",
                partial(self._actions.show_only, kind),
                f"{title} ",
                tag("small", f"{counts[kind]:,}"),
                class_="chip",
                aria_pressed=kind == listing.filter,
            )
            for kind, title in titles.items()
            if counts[kind] or kind in (None, listing.filter)
        )
        return join(*chips)

    def _answers(self) -> Markup:
        listing, actions = self._list, self._actions
        if (current := listing.current) is None:
            return tag("div", class_="row")
        count = f" {len(listing.chosen):,} rows" if listing.chosen[1:] else ""
        is_refused = listing.filter == "refused"
        toggle = "Close" if current.key in listing.opened else "Open"
        if current.part:
            toggle = "Tick" if current.key in listing.unticked else "Untick"
        can_move = not all(row.decision.why.is_about_folder for row in listing.chosen)
        return tag(
            "div",
            self._key("Enter", actions.accept, ("Forget" if is_refused else "Accept") + count),
            None if is_refused else self._key("R", actions.refuse, f"Refuse{count}"),
            self._key("Space", actions.toggle, toggle),
            self._key("M", actions.move, "Elsewhere…") if can_move else None,
            class_="row",
        )

    def _other_choices(self) -> Markup:
        store = self._edits.store
        buttons = (
            self._key(
                str(number),
                partial(self._actions.take_other, number),
                "Use the archived copy"
                if other.why == Why.MOVED
                else Describer(store.library, store.tree).destination(other),
            )
            for number, other in enumerate(self._list.alternatives, 1)
        )
        return tag("div", *buttons, class_="others", role="group", aria_label="Other choices")
