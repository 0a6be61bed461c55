"""Choosing among the collages, and making, renaming, clearing and deleting one."""

from time import time

from shoal.browser.dom import button, el, fill, find, on
from shoal.browser.ffi import Js
from shoal.editor.commands import collages
from shoal.editor.edits import Edits
from shoal.language.wording import as_path
from shoal.model.collages import Collage, PoolSource
from shoal.model.folders import TOP
from shoal.model.library import Changes
from shoal.model.record import make_id
from shoal.model.settings import Setting
from shoal.ui.collage.scene import CollageScene
from shoal.ui.shell.dialogs import labelled, open_form
from shoal.ui.shell.views import COLLAGE_VIEW, Views

OPEN_COLLAGE = Setting("open_collage", str, "")


class CollageChooser:
    def __init__(self, edits: Edits, views: Views, scene: CollageScene) -> None:
        self._edits, self._views, self._scene = edits, views, scene
        self._select = el(
            "select", aria_label="Collage", on_change=lambda e: self._choose(e.target.value)
        )
        self._source = el("small")
        buttons = (
            button("New…", self.ask_for_new),
            button("Rename…", self._ask_for_name, class_="plain"),
            button(
                "Clear",
                lambda: edits.edit(
                    "Clear collage", lambda lib: collages.clear_collage(lib, scene.id)
                ),
                class_="plain",
            ),
            button(
                "Delete",
                lambda: edits.edit(
                    "Delete collage", lambda lib: collages.delete_collage(lib, scene.id)
                ),
                class_="plain",
            ),
        )
        self.element = el("section", self._select, self._source, el("div", *buttons, class_="row"))

    def show(self) -> None:
        listed = collages.all_collages(self._edits.library)
        fill(self._select, *(el("option", collage.name, value=collage.id) for collage in listed))
        self._select.value = self._scene.id
        self._source.textContent = f"From: {self._describe(self._scene.collage.source)}"

    def start(self, source: PoolSource, name: str = "") -> None:
        collage = Collage(make_id("collage", repr(time())), name or self._describe(source), source)

        async def work() -> None:
            self._edits.store.commit(Changes(collages={collage.id: collage}), "New collage")
            self.open(collage.id)
            await self._views.switch(COLLAGE_VIEW)

        self._edits.jobs.run("", work)

    def ask_for_new(self) -> None:
        library, tree = self._edits.library, self._edits.store.tree
        sources = [PoolSource(), collages.todays_feeds(library), PoolSource("search")]
        sources += [PoolSource("group", group) for group in tree.below(TOP)]
        choice = el("select", *(el("option", self._describe(source)) for source in sources))
        query, name = el("input", value=find("#search").value), el("input", placeholder="Optional")
        searching = labelled("Search for", query)

        def chosen() -> PoolSource:
            source: PoolSource = sources[choice.selectedIndex]
            return PoolSource("search", query.value.strip()) if source.kind == "search" else source

        def on_choice(_: Js | None = None) -> None:
            query.required = chosen().kind == "search"
            searching.hidden = not query.required

        on(choice, "change", on_choice)
        on_choice()
        fields = labelled("Take cards from", choice), searching, labelled("Name", name)
        open_form(
            "New collage", "Create", lambda: self.start(chosen(), name.value.strip()), *fields
        )

    def _ask_for_name(self) -> None:
        collage, field = self._scene.collage, el("input", value=self._scene.collage.name)

        def rename() -> None:
            name = field.value.strip() or collage.name
            self._edits.edit(
                "Rename collage", lambda lib: collages.change_collage(lib, collage.id, name=name)
            )

        open_form("Rename collage", "Rename", rename, labelled("Name", field))

    def _describe(self, source: PoolSource) -> str:
        tree = self._edits.store.tree
        match source.kind:
            case "group":
                return as_path(tree.names(source.key)) if source.key in tree.paths else "A group"
            case "search":
                return f"“{source.key}”" if source.key else "A search"
            case "feeds":
                return "Today's feeds"
        return "The whole library"

    def _choose(self, collage_id: str) -> None:
        self._edits.jobs.run("", lambda: self.open(collage_id))

    def open(self, collage_id: str) -> None:
        self._scene.open(collage_id)
        if not self._edits.store.read_only:
            self._edits.store.commit(OPEN_COLLAGE.change(collage_id), origin="agent")

    def reopen(self) -> None:
        if (collage_id := OPEN_COLLAGE.get(self._edits.library)) in self._edits.library.collages:
            self._scene.open(collage_id)
