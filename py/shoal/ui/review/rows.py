"""The Review's rows, as markup."""

from msgspec.structs import replace

from shoal.editor.review.decisions import Decision
from shoal.editor.review.listing import DecisionList
from shoal.editor.review.wording import Describer
from shoal.editor.store import Store
from shoal.language.wording import PATH_SEPARATOR, shorten
from shoal.model.proposals import Proposal
from shoal.ui.library.icons import icon_markup
from shoal.ui.map.colours import colour_of_group
from shoal.writers.markup import Markup, join, tag

MOST_CHARACTERS = 300


def row_markup(store: Store, listing: DecisionList, number: int) -> str:
    (decision, part), key = listing.rows[number], listing.rows[number].key
    answers = [_answer("accept", "Accept", "tick"), _answer("refuse", "Refuse", "close")]
    if listing.filter == "refused":
        answers = [_answer("accept", "Forget the refusal", "undo")]
    return tag(
        "div",
        _part(store, part, key not in listing.unticked)
        if part
        else _whole(store, listing, decision),
        _cell("answers", *answers),
        role="row",
        id=f"proposal-{number}",
        aria_rowindex=number + 1,
        aria_level=2 if part else 1,
        aria_expanded=None if part else key in listing.opened,
        aria_selected=key in listing.selected,
        data_key=key,
        data_cursor=number == listing.cursor,
    )


def path_markup(text: str) -> Markup:
    """Where there is no room for a whole path, its start gives way, since its end tells most."""
    above, separator, name = _cut(text).rpartition(PATH_SEPARATOR)
    start = tag("span", above + separator, class_="above") if above else None
    return tag("span", start, tag("span", name), class_="path")


def _whole(store: Store, listing: DecisionList, decision: Decision) -> Markup:
    """It speaks of the ticked parts."""
    words, parts = Describer(store.library, store.tree), decision.proposals
    ticked = [each for each in parts if each.key not in listing.unticked]
    shown, left = replace(decision, proposals=ticked or parts), len(parts) - len(ticked)
    safe = sum(each.safe and not each.refused for each in ticked)
    badges = (
        _badge("Safe" if safe == len(ticked) else f"{safe:,} safe") if safe else None,
        _badge(f"{left:,} unticked") if left else None,
    )
    sentence, examples = _cut(words.sentence(shown)), _cut(words.examples(shown))
    return join(
        _cell("tick", tag("span", class_="icon icon-chevron")),
        _cell("what", tag("b", sentence), tag("small", *badges, examples), title=sentence),
    )


def _part(store: Store, proposal: Proposal, is_ticked: bool) -> Markup:
    wording = Describer(store.library, store.tree)
    words, item = wording.describe(proposal), wording.item_of(proposal)
    tick = tag(
        "input", type="checkbox", tabindex=-1, checked=is_ticked, aria_label="Tick", data_do="tick"
    )
    icon = icon_markup(store, item) if item else None
    if proposal.why.is_about_folder:
        colour = colour_of_group(store, proposal.subject)
        icon = tag("span", class_="icon icon-folder", style=f"color:{colour}")
    badges = (
        _badge("Safe") if proposal.safe and not proposal.refused else None,
        _badge("New") if item and item.is_new else None,
    )
    title = _cut(words.title)
    return join(
        _cell("tick", tick, icon),
        _cell(
            "what",
            tag("b", title, dir="auto"),
            tag("small", *badges, _cut(words.detail)),
            title=title,
        ),
        _cell(
            "way",
            tag("small", path_markup(words.was), class_="was", title=_cut(words.was)),
            tag("span", path_markup(words.goes), class_="goes", title=_cut(words.goes)),
        ),
    )


def _answer(deed: str, label: str, icon: str) -> Markup:
    shape = tag("span", class_=f"icon icon-{icon}")
    return tag(
        "button", shape, type="button", tabindex=-1, aria_label=label, title=label, data_do=deed
    )


def _cell(name: str, *content: Markup | None, title: str | None = None) -> Markup:
    return tag("div", *content, role="gridcell", class_=name, title=title)


def _badge(text: str) -> Markup:
    return tag("span", text, class_="badge")


def _cut(text: str) -> str:
    return shorten(text, MOST_CHARACTERS)
