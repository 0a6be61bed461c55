"""Proposals and decisions in the person's words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from shoal.editor.review.decisions import Decision, toolbar_crossing
from shoal.language.wording import as_path, counted, listed, shorten
from shoal.model.folders import UNSORTED, UNSORTED_NAME
from shoal.model.items import Item
from shoal.model.library import Library
from shoal.model.proposals import Effect, Proposal, Why
from shoal.tree.groups import Tree

TOP_LEVEL = "Top level"
EXAMPLES, TITLE_LENGTH = 8, 50


class Description(NamedTuple):
    title: str
    detail: str
    was: str
    goes: str


class Describer:
    def __init__(self, library: Library, tree: Tree) -> None:
        self._library, self._tree = library, tree

    def item_of(self, proposal: Proposal) -> Item | None:
        library, subject = self._library, proposal.subject
        if proposal.why.is_about_entry:
            subject = library.entries[subject].item
        return library.items.get(subject)

    def describe(self, proposal: Proposal) -> Description:
        tree, item, title = self._tree, self.item_of(proposal), self._title(proposal)
        if proposal.why.is_about_folder:
            detail = proposal.reason or counted(len(tree.entries(proposal.subject)), "link")
            was = as_path(tree.names(proposal.source)) or TOP_LEVEL
            return Description(title, detail, was, self.destination(proposal))
        group = tree.group_of(proposal.subject) if proposal.why.is_about_item else proposal.source
        detail = " · ".join(filter(None, [proposal.reason, item.url if item else ""]))
        return Description(title, detail, self._place(group), self.destination(proposal))

    def destination(self, proposal: Proposal) -> str:
        library, target = self._library, proposal.target
        match proposal.why.effect:
            case Effect.TRASH | Effect.DISCARD_ENTRY | Effect.REMOVE_FOLDER:
                return "Removed"
            case Effect.NEW_ADDRESS:
                return proposal.url
            case Effect.MERGE_LINKS:
                return library.items[target].url or ""
            case Effect.JOIN_ENTRY:
                return f"Only in {self._place(library.entries[target].group)}"
            case Effect.COLLAPSE:
                return proposal.name
            case _:
                return self._place(target, *proposal.path) + " (new)" * bool(proposal.path)

    def sentence(self, decision: Decision) -> str:
        """Such as "Move 14 links from Misc to Cooking"."""
        why, first = decision.why, decision.proposals[0]
        if why.effect is Effect.MOVE_LINK:
            return self._moves(decision)
        title = f"“{shorten(self._title(first), TITLE_LENGTH)}”"
        alone = {
            Why.EMPTY: f"Remove the empty folder {title}",
            Why.CHAIN: f"Shorten {title} to “{first.name}”",
        }
        text = deeds(decision.proposals)
        if len(decision.proposals) == 1 and why in (Why.COPY, Why.TWIN):
            giver, taker = self._place(first.subject), self._place(first.target)
            text = f"merge {giver} into {taker}" if giver != taker else f"merge two folders {title}"
        elif len(decision.proposals) == 1:
            text = alone.get(why, text)
        elif why == Why.COPY and first.source:
            text += f" from {self._tree.names(first.source)[0]} into their originals"
        crossing = toolbar_crossing(self._library, first)
        return text[0].upper() + text[1:] + (crossing and f", {crossing} the toolbar")

    def examples(self, decision: Decision) -> str:
        """Why, and some of what it is about."""
        parts, why = decision.proposals, decision.why
        if len(parts) == 1:
            return parts[0].reason or why.reason
        places = Counter(map(self._name_of_target, parts)) if why.effect is Effect.MOVE_LINK else {}
        if why != Why.STRAY and len(places) > 1:
            return ", ".join(f"{n} {count:,}" for n, count in Counter(places).most_common(EXAMPLES))
        titles = (shorten(self._title(each), TITLE_LENGTH) for each in parts[:EXAMPLES])
        return f"{why.reason}: {', '.join(dict.fromkeys(titles))}"

    def _moves(self, decision: Decision) -> str:
        parts, first = decision.proposals, decision.proposals[0]
        what = counted(len(parts), "stray link" if decision.why == Why.STRAY else "link")
        if len(parts) == 1:
            what = f"“{shorten(self._title(first), TITLE_LENGTH)}”"
        sources, targets = {p.source for p in parts}, {(p.target, p.path) for p in parts}
        was = counted(len(sources), "folder") if sources != {first.source} else ""
        was, new = was or self._tree.name(first.source), sum(bool(path) for _, path in targets)
        if len(targets) > 1:
            goes = counted(len(targets), "folder") + f", {new:,} of them new" * bool(new)
        else:
            goes = "a new folder, " * new + self._name_of_target(first)
        if decision.why == Why.STRAY and min(len(sources), len(targets)) > 1:
            return f"Move {what} to folders that fit them"
        if decision.why != Why.DOUBTFUL:
            return f"Move {what} from {was} to {goes}"
        return f"Leave {what} unsorted" if targets == {(UNSORTED, ())} else f"File {what} in {goes}"

    def _title(self, proposal: Proposal) -> str:
        tree, subject = self._tree, proposal.subject
        if proposal.why == Why.CHAIN:
            return as_path(tree.names(proposal.target)[len(tree.paths[subject]) - 1 :])
        if proposal.why.is_about_folder:
            return tree.name(subject)
        item = self.item_of(proposal)
        return item.label if item else self._library.entries[subject].title or "Bookmarklet"

    def _name_of_target(self, proposal: Proposal) -> str:
        return proposal.path[-1] if proposal.path else self._tree.name(proposal.target)

    def _place(self, group: str, *new: str) -> str:
        return as_path([*self._tree.names(group), *new]) or UNSORTED_NAME


def deeds(proposals: Iterable[Proposal]) -> str:
    """What accepting them does, as "merge 3 duplicates and remove 1 empty folder"."""
    counts = Counter(proposal.why for proposal in proposals)
    parts = []
    for why in sorted(counts, key=lambda why: (why.effect.value, why)):
        verb, noun, rest = re.split("[{}]", why.deed)
        parts.append(verb + counted(counts[why], noun) + rest)
    return listed(parts)


def accept_all_text(safe: Sequence[Proposal], waiting: Iterable[Decision]) -> str:
    keys = {each.key for each in safe}
    rest = sum(any(each.key not in keys for each in decision.proposals) for decision in waiting)
    if not safe:
        return f"{counted(rest, 'decision is', 'decisions are')} for you to make." if rest else ""
    return (
        f"Accept all will {deeds(safe)}."
        + f" It leaves you {counted(rest, 'decision')}." * bool(rest)
    )
