"""The bars above and below the Review's table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from shoal.browser.dom import el, on
from shoal.browser.ffi import Js
from shoal.editor.commands.proposals import forget_refusals
from shoal.editor.edits import Edits
from shoal.editor.review.listing import ProposalList, alternatives
from shoal.editor.review.wording import accept_all_text, destination
from shoal.language.wording import PATH_SEPARATOR, counted
from shoal.model.proposals import Proposal, Why
from shoal.ui.review import answers
from shoal.ui.review.opener import AtOnce
from shoal.writers.markup import Markup, join, tag


@dataclass(frozen=True)
class ReviewActions:
    accept: Callable[[Sequence[Proposal]], None]
    refuse: Callable[[Sequence[Proposal]], None]
    show_only: Callable[[Why | None], None]
    move: Callable[[], None]
    undo: Callable[[], None]


class ReviewBars:
    def __init__(
        self, edits: Edits, listing: ProposalList, actions: ReviewActions, at_once: AtOnce
    ) -> None:
        self._edits, self._list, self._actions = edits, listing, actions
        self._choices, self._status = el("div", class_="row"), el("span", role="status")
        self._at_once, self._words, self._chips = at_once, el("div", class_="contents"), el("div")
        row = el("div", self._words, at_once.listed, at_once.safe, class_="row")
        self.top = el("div", row, self._chips, class_="review-top")
        self.empty = el("div", class_="review-empty")
        self.bottom = el("div", self._choices, self._status, class_="review-bottom")
        self._presses: dict[str, Callable[[], object]] = {}  # by the buttons' data-press
        self._drawn: dict[str, Markup] = {}
        for bar in (self.top, self.empty, self.bottom):
            on(bar, "click", self._on_click)

    def say(self, text: str) -> None:
        self._status.textContent = text

    def draw(self) -> None:
        self._presses, listing = {}, self._list
        self._at_once.safe.hidden = not any(proposal.safe for proposal in listing.everything)
        self._at_once.listed.hidden = not (listing.kind and listing.rows)
        self._at_once.listed.textContent = f"Accept these {len(listing.rows):,}"
        for name, bar, markup in (
            ("words", self._words, self._summary()),
            ("chips", self._chips, self._kinds()),
            ("empty", self.empty, self._nothing_left()),
            ("choices", self._choices, self._choice_buttons()),
        ):
            if self._drawn.get(name) != markup:  # or a button might go between press and release
                bar.innerHTML = self._drawn[name] = markup

    def _on_click(self, event: Js) -> None:
        if event.detail < 2 and (pressed := event.target.closest("[data-press]")):
            self._presses[pressed.dataset.press]()

    def _button(
        self, name: str, action: Callable[[], object], *content: str, **attributes: object
    ) -> Markup:
        self._presses[name] = action
        return tag("button", *content, type="button", data_press=name, **attributes)

    def _summary(self) -> Markup:
        waiting = self._list.everything
        return join(
            tag("p", accept_all_text(waiting) if waiting else ""),
            self._button("undo", self._actions.undo, "Undo"),
            self._button("again", partial(answers.look_again, self._edits), "Look again"),
        )

    def _kinds(self) -> Markup:
        listing, counts = self._list, self._list.counts
        kinds: list[tuple[Why | None, str, int]] = [(None, "All", counts.total())]
        kinds += [(w, w.heading, counts[w]) for w in Why if counts[w] or w == listing.kind]
        chips = (
            self._button(
                f"kind-{why}",
                partial(self._actions.show_only, why),
                f"{title} ",
                tag("small", f"{count:,}"),
                class_="chip",
                aria_pressed=why == listing.kind,
            )
            for why, title, count in kinds
        )
        return tag("div", *chips, class_="chips", role="group", aria_label="Kinds of proposal")

    def _nothing_left(self) -> Markup:
        def forget() -> None:
            self._edits.edit("Forget refusals", forget_refusals)
            answers.look_again(self._edits)

        if self._list.rows:
            return join()
        refused = sum(proposal.refused for proposal in self._edits.library.proposals.values())
        more = " of this kind" if self._list.everything else ""
        label = f"Forget {counted(refused, 'refusal')}"
        return join(
            tag("h2", f"Nothing{more} is left to review"),
            self._button("forget", forget, label) if refused else None,
        )

    def _choice_buttons(self) -> Markup:
        listing, actions, store = self._list, self._actions, self._edits.store
        if (current := listing.current) is None:
            return join()
        chosen = listing.chosen
        ticked = f" {len(chosen):,} ticked" if listing.ticked else ""
        choices = [
            ("Enter", f"Accept{ticked}", partial(actions.accept, chosen)),
            ("R", f"Refuse{ticked}", partial(actions.refuse, chosen)),
        ]
        others = [] if ticked else alternatives(store.library, current)
        for number, other in enumerate(others, 1):
            is_copy = other.why != current.why
            label = (
                "Use the archived copy"
                if is_copy
                else destination(store.library, store.tree, other)
            )
            choices.append((str(number), label, partial(actions.accept, [other])))
        if any(not proposal.why.is_about_folder for proposal in chosen):
            choices.append(("M", "Elsewhere…", partial(actions.move)))
        return join(
            *(
                self._button(f"key-{key}", action, tag("kbd", key), _label(label), title=label)
                for key, label, action in choices
            )
        )


def _label(text: str) -> Markup:
    """Where there is no room for a whole path, its start gives way, since its end tells most."""
    above, separator, name = text.rpartition(PATH_SEPARATOR)
    return join(
        tag("span", above + separator, class_="above") if above else None, tag("span", name)
    )
