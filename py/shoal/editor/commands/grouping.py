"""Changes that leave the worker something to group or name afresh."""

import re

from msgspec.structs import replace

from shoal.model.arrangements import Arrangement
from shoal.model.library import Changes, Library
from shoal.model.scripts import is_spaceless
from shoal.model.settings import BANNED_WORDS, GROUP_DETAIL
from shoal.model.tree import Tree
from shoal.model.ways import WAY, Way


def lift_all(library: Library) -> Changes:
    """For Re-cluster. What the person made, named, corrected or latched stays."""
    paths = Tree(library).paths
    made = {group.id for group in library.groups.values() if group.by_person}
    # Items that Shoal filed into the person's own folders are filed again.
    formed = made if WAY.get(library).kind == "topic" else made - library.folders.keys()
    whole = {g for g, path in paths.items() if formed.intersection(path)}
    stays = {key for key, f in library.filings.items() if f.by_person or f.group in whole}
    needed = made | {library.filings[key].group for key in stays}
    return Changes(
        groups=dict.fromkeys(library.groups.keys() - {step for g in needed for step in paths[g]}),
        filings=dict.fromkeys(library.filings.keys() - stays),
        cards={key: None for key, card in library.cards.items() if not card.latched},
    )


def set_detail(library: Library, detail: int) -> Changes:
    changes = lift_all(library)
    changes.update(GROUP_DETAIL.change(detail))
    return changes


def ban_words(library: Library, words: list[str]) -> Changes:
    """Replaces the list. Names that Shoal chose and that hold a banned word are chosen again."""
    banned = tuple(dict.fromkeys(word.casefold() for word in words if word))
    changes = BANNED_WORDS.change(banned)
    for word in banned:
        # Only scripts that use spaces have the ends of a word to look for.
        stem = re.escape(word[:-1] if len(word) > 3 and word[-1] in "sy" else word)
        pattern = re.compile(stem if is_spaceless(word) else rf"\b{stem}(?:y|i?e?s|ing)?\b")
        changes.groups |= {
            group.id: replace(group, name="")
            for group in library.groups.values()
            if not group.by_person and pattern.search(group.name.casefold())
        }
    return changes


def switch_way(library: Library, way: Way) -> Changes:
    """Shelve the present groups and cards, and bring back those last used with the other way."""
    present = WAY.get(library)
    if way == present:
        return Changes()
    shelved, items = library.arrangements.get(way.key, Arrangement()), library.items
    draft = library.copy()
    draft.arrangements[present.key] = Arrangement(draft.groups, draft.filings, draft.cards)
    draft.arrangements.pop(way.key, None)
    draft.groups = shelved.groups
    draft.filings = {key: filing for key, filing in shelved.filings.items() if key in items}
    draft.cards = {key: card for key, card in shelved.cards.items() if key in items}
    changes = draft.changes_from(library)
    changes.update(WAY.change(way))
    return changes
