"""A link's icon in a list: the one that came in its file, or else a letter. None is fetched."""

from shoal.editor.icons import icon_of, letter_of
from shoal.editor.store import Store
from shoal.model.items import Item
from shoal.ui.map.colours import colour_of_item
from shoal.writers.markup import Markup, tag


def icon_markup(store: Store, item: Item) -> Markup:
    """The style sheet writes the letter, so that it is no part of the row's text."""
    if address := icon_of(store.library, item):
        return Markup(tag("img", src=address, alt="", class_="site-icon").removesuffix("</img>"))
    colour = f"--group:{colour_of_item(store, item.id)}"
    return tag(
        "span", class_="site-icon", style=colour, data_letter=letter_of(item), aria_hidden=True
    )
