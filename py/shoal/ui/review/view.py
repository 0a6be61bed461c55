"""The Review: a table of proposals, worked through by mouse or keyboard."""

from collections.abc import Callable, Sequence
from functools import partial

import js

from shoal.browser.dom import el, fill, find, on
from shoal.browser.ffi import Js
from shoal.editor.edits import Edits, PendingEdit
from shoal.editor.review.listing import MOST_ALTERNATIVES, ProposalList, alternatives
from shoal.editor.review.wording import deeds
from shoal.editor.selection import Selection
from shoal.editor.store import Diff
from shoal.language.wording import counted, safe_link
from shoal.model.proposals import Proposal, Why, proposal_key
from shoal.ui.groups.moving import Mover
from shoal.ui.library import item_actions
from shoal.ui.library.row_window import RowWindow
from shoal.ui.review import answers
from shoal.ui.review.bars import ReviewActions, ReviewBars
from shoal.ui.review.opener import AtOnce
from shoal.ui.review.rows import HEADINGS, row_markup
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
        self._element, self._edits, self._selection, self._frames = (
            element,
            edits,
            selection,
            frames,
        )
        self._mover = mover
        self._list = listing = ProposalList(edits.library)
        self._is_stale = self._should_scroll = False
        self._restored: set[str] = set()
        self._floor: Diff | None = None  # the last change that was not made in this review
        self._grid = el(
            "div", role="grid", tabindex=0, aria_label="Proposals", aria_multiselectable=True
        )
        self._window = RowWindow(self._grid, partial(row_markup, edits.store, listing), REACH)
        self._all = el("input", type="checkbox", aria_label="Tick all")
        self._bars = ReviewBars(
            edits,
            listing,
            ReviewActions(self.accept, self._refuse, self.show_only, self._move, self._undo),
            at_once,
        )
        head = el("div", self._all, *(el("span", text) for text in HEADINGS), class_="review-head")
        fill(element, self._bars.top, head, self._grid, self._bars.empty, self._bars.bottom)
        on(self._all, "change", lambda _: self._then_draw(listing.toggle_all))
        on(self._grid, "click", self._on_click)
        on(element, "click", self._keep_focus)
        edits.store.changed.listen(self._on_diff)
        self._add_keys(keys)

    def show(self, kind: Why | None) -> None:
        self.start_afresh()
        self._list.refresh()
        self._list.show_only(kind)
        self._should_scroll = True
        self._bars.say("")
        self._draw()
        self._grid.focus()
        answers.look_again(self._edits)

    def show_only(self, kind: Why | None) -> None:
        self._should_scroll = True
        self._then_draw(partial(self._list.show_only, kind))

    def listed(self) -> list[Proposal]:
        self._catch_up()
        return self._list.rows

    def start_afresh(self) -> None:
        """Undo here stops at the library as it is now."""
        self._floor = self._last_change

    @property
    def _last_change(self) -> Diff | None:
        done = self._edits.history.done
        return done[-1] if done else None

    def _add_keys(self, keys: Keys) -> None:
        listing = self._list

        def add(chords: str, description: str, action: Callable[[], object]) -> None:
            keys.add(chords, description, partial(self._then_draw, action), has_focus, Scope.VIEW)

        def has_focus() -> bool:
            return bool(js.document.activeElement == self._grid)

        def step(by: int, ticking: bool = False) -> Callable[[], None]:
            return lambda: self._go_to(listing.cursor + by, ticking)

        add("Enter A", "Accept the proposal, or those ticked", lambda: self.accept(listing.chosen))
        add("R", "Refuse the proposal, or those ticked", lambda: self._refuse(listing.chosen))
        add("ArrowDown", "Next proposal", step(1))
        add("ArrowUp", "Previous proposal", step(-1))
        add("Shift+ArrowDown", "Tick downwards", step(1, True))
        add("Shift+ArrowUp", "Tick upwards", step(-1, True))
        add("PageDown", "Ten proposals on", step(PAGE_ROWS))
        add("PageUp", "Ten proposals back", step(-PAGE_ROWS))
        add("Home", "First proposal", lambda: self._go_to(0))
        add("End", "Last proposal", lambda: self._go_to(len(listing.rows)))
        add("Space", "Tick the proposal", listing.toggle)
        add("Ctrl+A", "Tick all that are listed", listing.toggle_all)
        add("M", "Move the link to another group", self._move)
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
        count, ticked = len(listing.rows), len(listing.ticked)
        self._element.toggleAttribute("data-none", not count)
        self._window.draw(count, listing.cursor if self._should_scroll else None)
        self._grid.ariaRowCount = find("[data-view=review]").dataset.count = count
        self._grid.setAttribute(
            "aria-activedescendant", f"proposal-{listing.cursor}" if count else ""
        )
        self._all.checked, self._all.indeterminate = ticked == count > 0, 0 < ticked < count
        self._bars.draw()
        if self._should_scroll and (current := listing.current):
            is_group = current.why.is_about_folder
            subject = current.subject
            self._selection.select([] if is_group else [subject], subject if is_group else None)
        self._should_scroll = False

    def _on_click(self, event: Js) -> None:
        if not (row := event.target.closest("[role=row]")):
            return
        control = event.target.closest("[data-do]")
        deed, key = control.dataset.do if control else "", row.dataset.key
        # An answered row makes way for the next, which a double click must not answer too.
        if event.detail > 1 and deed != "tick":
            if not deed:
                self._open()
            return

        def act() -> None:
            rows = self._list.rows
            if (number := next((n for n, p in enumerate(rows) if p.key == key), None)) is None:
                return
            self._go_to(number, event.shiftKey)
            if deed == "accept":
                self.accept([rows[number]])
            elif deed == "refuse":
                self._refuse([rows[number]])
            elif not event.shiftKey and (deed == "tick" or event.ctrlKey or event.metaKey):
                self._list.toggle()

        self._then_draw(act)

    def _keep_focus(self, _: Js) -> None:
        if not js.document.querySelector("dialog[open]"):
            self._grid.focus()

    def _go_to(self, number: int, ticking: bool = False) -> None:
        self._list.move_to(number, ticking=ticking)
        self._should_scroll = True

    def accept(self, proposals: Sequence[Proposal]) -> None:
        if proposals:
            self._answered(answers.accept(self._edits, proposals), f"Accepted: {deeds(proposals)}.")

    def _refuse(self, proposals: Sequence[Proposal]) -> None:
        if proposals:
            text = f"Refused {counted(len(proposals), 'proposal')}."
            self._answered(answers.refuse(self._edits, proposals), text)

    def _take_other(self, number: int) -> None:
        if current := self._list.current:
            self.accept(alternatives(self._edits.library, current)[number - 1 : number])

    def _answered(self, change: PendingEdit, text: str) -> None:
        self._should_scroll = True
        change.add_done_callback(lambda _: self._bars.say(text if change.result() else ""))

    def _chosen_items(self) -> list[str]:
        return [p.subject for p in self._list.chosen if not p.why.is_about_folder]

    def _move(self) -> None:
        if keys := self._chosen_items():
            self._mover.ask_where(keys)

    def _remove(self) -> None:
        if keys := self._chosen_items():
            item_actions.remove(self._edits, keys)

    def _open(self) -> None:
        current = self._list.current
        item = self._edits.library.items.get(current.subject) if current else None
        if item and (link := safe_link(item.url)):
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
