"""Changes that leave the worker something to group or name afresh."""

import re

from msgspec.structs import replace

from shoal.language.scripts import is_spaceless
from shoal.model.folders import lineage
from shoal.model.library import Changes, Library
from shoal.model.settings import BANNED_WORDS, GROUP_DETAIL
from shoal.tree.draft import TreeDraft, drafted
from shoal.tree.groups import Tree
from shoal.tree.moving import moved
from shoal.tree.trash import forget_folders


@drafted
def lift_all(draft: TreeDraft) -> None:
    """For Re-cluster. What the person made, named, corrected or latched stays."""
    library, paths = draft.library, Tree(draft.library).paths
    made = [group for group in library.groups.values() if group.by_person]
    # Items that Shoal filed into the browser's folders are filed again.
    formed = {group.id for group in made if not group.is_imported}
    whole = {key for key, path in paths.items() if formed.intersection(path)}
    lifted = [e for e in library.filings.values() if not (e.by_person or e.group in whole)]
    roots = {key: lineage(library.folders, key)[0] for key in {entry.parent for entry in lifted}}
    draft.apply(Changes(cards={k: None for k, card in library.cards.items() if not card.latched}))
    draft.put(*(moved(entry, roots[entry.parent], "waiting") for entry in lifted))
    needed = {*(group.id for group in made), *(entry.group for entry in library.entries.values())}
    standing = {step for key in needed for step in paths[key]}
    forget_folders(draft)
    draft.drop(*(group for key, group in library.groups.items() if key not in standing))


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
        changes.folders |= {
            group.id: replace(group, name="")
            for group in library.groups.values()
            if not (group.by_person or group.is_imported) and pattern.search(group.name.casefold())
        }
    return changes
