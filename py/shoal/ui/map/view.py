"""Going to what is selected."""

from shoal.ui.app import App


def reveal_selected(app: App, group: str | None = None) -> None:
    if group is not None:
        app.selection.select(group=group)
    app.navigator.reveal_selected()


def open_selected(app: App) -> None:
    app.navigator.open_selected()
