"""The Review's rows, as markup."""

from shoal.editor.review.listing import ProposalList
from shoal.editor.review.wording import describe
from shoal.editor.store import Store
from shoal.language.wording import shorten
from shoal.model.proposals import Proposal
from shoal.ui.library.icons import icon_markup
from shoal.ui.map.colours import colour_of_group
from shoal.writers.markup import Markup, tag

MOST_CHARACTERS = 300
HEADINGS = ("Link or folder", "Where it was", "Where it would go", "Why")


def row_markup(store: Store, listing: ProposalList, number: int) -> str:
    proposal, library = listing.rows[number], store.library
    words = describe(library, store.tree, proposal)
    is_ticked = proposal.key in listing.ticked
    item = library.items.get(proposal.subject)
    tick = tag(
        "input", type="checkbox", tabindex=-1, checked=is_ticked, aria_label="Tick", data_do="tick"
    )
    return tag(
        "div",
        _cell("tick", tick, _icon(store, proposal)),
        _cell(
            "what",
            tag(
                "b", _badge("New") if item and item.is_new else None, _cut(words.title), dir="auto"
            ),
            tag("small", _cut(words.detail)),
            title=_cut(words.title),
        ),
        _cell("was", tag("span", _cut(words.was)), title=_cut(words.was)),
        _cell("goes", tag("span", _cut(words.goes)), title=_cut(words.goes)),
        _cell(
            "why",
            tag("span", _badge("Safe") if proposal.safe else None, proposal.why.heading),
            tag("small", words.reason),
            title=words.reason,
        ),
        _cell("answers", _answer("accept", "Accept", "tick"), _answer("refuse", "Refuse", "close")),
        role="row",
        id=f"proposal-{number}",
        aria_rowindex=number + 1,
        aria_selected=is_ticked,
        data_key=proposal.key,
        data_cursor=number == listing.cursor,
    )


def _icon(store: Store, proposal: Proposal) -> Markup:
    """The site's own, or else its initial on the colour of the group."""
    if proposal.why.is_about_folder:
        colour = colour_of_group(store, proposal.subject)
        return tag("span", class_="icon icon-folder", style=f"color:{colour}")
    return icon_markup(store, store.library.items[proposal.subject])


def _answer(deed: str, label: str, icon: str) -> Markup:
    shape = tag("span", class_=f"icon icon-{icon}")
    return tag(
        "button", shape, type="button", tabindex=-1, aria_label=label, title=label, data_do=deed
    )


def _cell(name: str, *content: Markup, title: str | None = None) -> Markup:
    return tag("div", *content, role="gridcell", class_=name, title=title)


def _badge(text: str) -> Markup:
    return tag("span", text, class_="badge")


def _cut(text: str) -> str:
    return shorten(text, MOST_CHARACTERS)
