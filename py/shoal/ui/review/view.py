"""The Review: a list of decisions, worked through by mouse or keyboard."""

from collections.abc import Callable, Sequence
from functools import partial

import js

from shoal.browser.dom import el, fill, find, on
from shoal.browser.ffi import Js
from shoal.editor.edits import Edits, PendingEdit
from shoal.editor.review.listing import MOST_ALTERNATIVES, DecisionList, Filter, ReviewRow
from shoal.editor.review.wording import Describer, deeds
from shoal.editor.selection import Selection
from shoal.editor.store import Diff
from shoal.language.wording import counted, safe_link
from shoal.model.proposals import Proposal, Why, proposal_key
from shoal.ui.groups.moving import Mover
from shoal.ui.library import item_actions
from shoal.ui.library.row_window import RowWindow
from shoal.ui.review import answers
from shoal.ui.review.bars import ReviewActions, ReviewBars
from shoal.ui.review.figures import Figures
from shoal.ui.review.opener import AtOnce
from shoal.ui.review.rows import row_markup
from shoal.ui.shell.frames import Frames
from shoal.ui.shell.keys import Keys
from shoal.ui.shell.links import open_link
from shoal.ui.shell.notices import dismiss
from shoal.ui.shell.scope import Scope

REACH = 60  # rows, which is more than any screen holds
PAGE_ROWS = 10


class ReviewView:
    def __init__(
        self,
        element: Js,
        edits: Edits,
        mover: Mover,
        selection: Selection,
        keys: Keys,
        frames: Frames,
        at_once: AtOnce,
    ) -> None:
        self._element, self._edits, self._mover = element, edits, mover
        self._selection, self._frames = selection, frames
        self._list = listing = DecisionList(edits.library)
        self._is_stale = self._should_scroll = False
        self._restored: set[str] = set()
        self._floor: Diff | None = None  # the last change that was not made in this review
        self._grid = el(
            "div", role="treegrid", tabindex=0, aria_label="Decisions", aria_multiselectable=True
        )
        self._window = RowWindow(self._grid, partial(row_markup, edits.store, listing), REACH)
        self._figures = Figures(edits, listing.unticked)
        actions = ReviewActions(
            accept=lambda: self._accept(listing.chosen),
            refuse=lambda: self._refuse(listing.chosen),
            take_other=self._take_other,
            move=self._move,
            toggle=self._toggle,
            forget_all=lambda: self._accept(listing.rows),
            show_only=self._show_only,
            undo=self._undo,
        )
        self._bars = bars = ReviewBars(edits, listing, actions, at_once, self._then_draw)
        fill(element, self._figures.element, bars.top, self._grid, bars.empty, bars.bottom)
        on(self._grid, "click", self._on_click)
        on(element, "click", self._keep_focus)
        edits.store.changed.listen(self._on_diff)
        self._add_keys(keys, actions)

    def show(self, kind: Why | None) -> None:
        self.start_afresh()
        self._list.refresh()
        self._show_only(kind)
        self._bars.say("")
        self._draw()
        self._grid.focus()
        answers.look_again(self._edits)
        self._figures.request()

    def accept_at_once(self, *, only_safe: bool) -> None:
        listing = self._list
        if self._element.hidden:
            listing.refresh()
            listing.show_only(None)
        self._catch_up()
        if only_safe:
            self._answer(listing.safe, [])
        elif listing.filter != "refused":
            self._accept(listing.rows)

    def start_afresh(self) -> None:
        """Undo here stops at the library as it is now."""
        self._floor = self._last_change
        self._list.start_afresh()

    @property
    def _last_change(self) -> Diff | None:
        done = self._edits.history.done
        return done[-1] if done else None

    def _add_keys(self, keys: Keys, actions: ReviewActions) -> None:
        listing = self._list

        def add(chords: str, description: str, action: Callable[[], object]) -> None:
            keys.add(chords, description, partial(self._then_draw, action), has_focus, Scope.VIEW)

        def has_focus() -> bool:
            return bool(js.document.activeElement == self._grid)

        def step(by: int, selecting: bool = False) -> Callable[[], None]:
            return lambda: self._go_to(listing.cursor + by, selecting)

        add("Enter A", "Accept the row, or those selected", actions.accept)
        add("R", "Refuse the row, or those selected", actions.refuse)
        add("ArrowDown", "Next row", step(1))
        add("ArrowUp", "Previous row", step(-1))
        add("ArrowRight", "Open the decision", partial(self._set_open, True))
        add("ArrowLeft", "Close the decision", partial(self._set_open, False))
        add("Shift+ArrowDown", "Select downwards", step(1, True))
        add("Shift+ArrowUp", "Select upwards", step(-1, True))
        add("PageDown", "Ten rows on", step(PAGE_ROWS))
        add("PageUp", "Ten rows back", step(-PAGE_ROWS))
        add("Home", "First row", lambda: self._go_to(0))
        add("End", "Last row", lambda: self._go_to(len(listing.rows)))
        add("Space", "Open the decision, or untick the link", actions.toggle)
        add("Ctrl+A", "Select all rows", listing.select_all)
        add("M", "Move the link to another group", actions.move)
        add("O", "Open the link", self._open)
        add("Delete", "Move the link to the trash", self._remove)
        for number in range(1, MOST_ALTERNATIVES + 1):
            add(str(number), f"Take other choice {number}", partial(self._take_other, number))
        keys.add(
            "Ctrl+Z", "Undo an answer", self._undo, lambda: not self._element.hidden, Scope.VIEW
        )

    def _on_diff(self, diff: Diff) -> None:
        after = diff.after
        if self._element.hidden or not (
            after.proposals or after.entries or after.folders or after.items
        ):
            return
        if diff.origin != "agent":
            self._bars.say("")  # it spoke of an earlier change
        elif after.proposals and not self._list.cursor:
            self._should_scroll = True  # another row may come first now
        if diff.origin == "history":
            doubts = (proposal_key(Why.DOUBTFUL, key) for key in after.entries)
            self._restored = {*after.proposals, *doubts}
        self._is_stale = True
        self._figures.request()
        self._window.invalidate()
        self._frames.request(self._draw)

    def _catch_up(self) -> None:
        if self._is_stale:
            self._is_stale = False
            self._list.refresh()
            if self._restored:
                self._list.move_to_first(self._restored)
                self._restored, self._should_scroll = set(), True

    def _then_draw(self, action: Callable[[], object]) -> None:
        self._catch_up()
        action()
        self._window.invalidate()
        self._frames.request(self._draw)

    def _draw(self) -> None:
        if self._element.hidden:
            return
        self._catch_up()
        listing = self._list
        count = len(listing.rows)
        self._element.toggleAttribute("data-none", not count)
        self._window.draw(count, listing.cursor if self._should_scroll else None)
        self._grid.ariaRowCount = count
        find("[data-view=review]").dataset.count = len(listing.listed)
        self._grid.setAttribute(
            "aria-activedescendant", f"proposal-{listing.cursor}" if count else ""
        )
        self._bars.draw()
        if self._should_scroll and listing.current:
            only = listing.current.only
            group = only.subject if only and only.why.is_about_folder else None
            self._selection.select(self._links([only] if only else [])[0], group)
        self._should_scroll = False

    def _on_click(self, event: Js) -> None:
        if not (row := event.target.closest("[role=row]")):
            return
        control = event.target.closest("[data-do]")
        deed, key, listing = control.dataset.do if control else "", row.dataset.key, self._list
        # An answered row makes way for the next, which a double click must not answer too.
        if event.detail > 1 and deed != "tick":
            if not deed and row.ariaLevel == "2":
                self._open()
            return

        def act() -> None:
            if (number := next((n for n, r in enumerate(listing.rows) if r.key == key), -1)) < 0:
                return
            self._go_to(number, event.shiftKey)
            if deed in ("accept", "refuse"):
                (self._accept if deed == "accept" else self._refuse)([listing.rows[number]])
            elif event.ctrlKey or event.metaKey:
                listing.toggle_selected()
            elif deed == "tick":
                self._toggle()
            elif not event.shiftKey:
                listing.selected.clear()
                if not listing.rows[number].part:
                    self._toggle()

        self._then_draw(act)

    def _keep_focus(self, _: Js) -> None:
        if not js.document.querySelector("dialog[open]"):
            self._grid.focus()

    def _show_only(self, kind: Filter) -> None:
        self._list.show_only(kind)
        self._should_scroll = True

    def _go_to(self, number: int, selecting: bool = False) -> None:
        self._list.move_to(number, selecting=selecting)
        self._should_scroll = True

    def _set_open(self, is_open: bool) -> None:
        self._list.set_open(is_open)
        self._should_scroll = True

    def _toggle(self) -> None:
        self._list.toggle()
        if (row := self._list.current) and row.part:
            self._figures.request()

    def _accept(self, rows: Sequence[ReviewRow]) -> None:
        """What is unticked is refused with it. To accept a refusal is to forget it."""
        taken, unticked = self._list.answer(rows)
        if self._list.filter != "refused":
            self._answer(taken, unticked)
        elif taken:
            self._answered(answers.forget(self._edits, taken), "It is proposed again.")

    def _refuse(self, rows: Sequence[ReviewRow]) -> None:
        if self._list.filter != "refused":
            taken, unticked = self._list.answer(rows)
            self._answer([], taken + unticked)

    def _take_other(self, number: int) -> None:
        self._answer(self._list.alternatives[number - 1 : number], [])

    def _answer(self, accepted: Sequence[Proposal], refused: Sequence[Proposal]) -> None:
        parts = [f"Accepted: {deeds(accepted)}."] * bool(accepted)
        parts += [f"Refused {counted(len(refused), 'proposal')}."] * bool(refused)
        if parts:
            self._answered(answers.answer(self._edits, accepted, refused), " ".join(parts))

    def _answered(self, change: PendingEdit, text: str) -> None:
        self._should_scroll = True
        change.add_done_callback(lambda _: self._bars.say(text if change.result() else ""))

    def _links(self, proposals: Sequence[Proposal]) -> tuple[list[str], list[str]]:
        """The ids of the items that they are about, and of any entries that they name."""
        items = map(Describer(self._edits.library, self._edits.store.tree).item_of, proposals)
        entries = [each.subject for each in proposals if each.why.is_about_entry]
        return [item.id for item in items if item], entries

    def _move(self) -> None:
        items, entries = self._links(self._list.answer(self._list.chosen).taken)
        if items:
            self._mover.ask_where(items, entries)

    def _remove(self) -> None:
        """Only links that are on show, and not all those of a decision."""
        items, entries = self._links([row.only for row in self._list.chosen if row.only])
        if items:
            item_actions.remove(self._edits, items, entries)

    def _open(self) -> None:
        only = self._list.current.only if self._list.current else None
        for key in self._links([only] if only else [])[0]:
            if link := safe_link(self._edits.library.items[key].url):
                open_link(link)

    def _undo(self) -> None:
        """It stops at the start of the review, since what came before is not on show here."""

        def undo() -> None:
            last = self._last_change
            if last is None or last is self._floor:
                self._bars.say("There is no answer to undo.")
            else:
                self._edits.history.undo()
                dismiss("undo")  # which may offer to undo the same change
                self._bars.say(f"Undone: {last.label}.")

        self._edits.jobs.now(undo)
