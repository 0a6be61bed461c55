"""A dialog for choosing a group by typing part of its name."""

from collections.abc import Callable, Mapping

from shoal.browser.dom import el, fill, on
from shoal.browser.ffi import Js
from shoal.language.wording import as_path
from shoal.model.folders import TOP
from shoal.tree.groups import Tree
from shoal.ui.shell.dialogs import labelled, open_form

MOST_LISTED = 300
_NEW = "\n"  # stands for the group that the typed name would make


def group_paths(tree: Tree, outside: str | None = None) -> dict[str, str]:
    """Every group's full name by its id, without `outside` and what it holds."""
    groups = (group for group in tree.below(TOP) if outside not in tree.paths[group])
    return {group: as_path(tree.names(group)) for group in groups}


def pick(
    title: str,
    verb: str,
    choices: Mapping[str, str],
    chosen: Callable[[str], object],
    create: Callable[[str], object] | None = None,
) -> None:
    box = el("input", type="text", autocomplete="off")
    listing = el("select", size=10, aria_label="Matches", required=True)

    def refill() -> None:
        typed = " ".join(box.value.split())
        found = [pair for pair in choices.items() if typed.casefold() in pair[1].casefold()]
        if create and typed and all(name.casefold() != typed.casefold() for _, name in found):
            found = [*found[:MOST_LISTED], (_NEW, f"New group “{typed}”")]
        fill(
            listing,
            *(el("option", name, value=f"={key}") for key, name in found[: MOST_LISTED + 1]),
        )
        listing.selectedIndex = 0

    def step(event: Js) -> None:
        if change := {"ArrowDown": 1, "ArrowUp": -1}.get(event.key):
            event.preventDefault()
            listing.selectedIndex = min(max(listing.selectedIndex + change, 0), listing.length - 1)

    def submit() -> None:
        key = listing.value[1:]  # an empty value would count as no choice
        create(box.value) if create and key == _NEW else chosen(key)

    on(box, "input", lambda _: refill())
    on(box, "keydown", step)
    on(listing, "dblclick", lambda _: listing.form.requestSubmit())
    refill()
    open_form(title, verb, submit, labelled("Name", box), listing)
