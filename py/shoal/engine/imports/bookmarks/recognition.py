"""Telling whether a file is a version of bookmarks that Shoal has read or written before."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from shoal.engine.imports.bookmarks.incoming import TreeFacts
from shoal.engine.imports.bookmarks.wrappers import unwrapped
from shoal.model.folders import TOOLBAR
from shoal.model.library import Library
from shoal.model.sources import LIVE, Source, unpacked
from shoal.protocol.jobs.imports import ReadAs
from shoal.readers.bookmark_tree import BookmarkTree

# A version has at least so much of the earlier tree's links, and the earlier so much of its own.
USUAL_SHARES = 0.5, 0.2
SHARES_AFTER_A_CLEAR_OUT = 0.1, 0.8
SHARES_AFTER_GROWTH = 0.9, 0
MUCH = 0.25  # of its links; a file that has lost or gained more may be something else
NEARLY_ALL = 0.9
FEWEST_SHARED, MANY = 2, 10
# An export holds every source's links, so a file must also have some of its folders to be from it.
LEAST_AGREEMENT = 0.1
SHARED_WEIGHT = 3
SLACK = 2000  # milliseconds: formats and file systems round their times


class Hints(NamedTuple):
    """What is known of a file beyond its content."""

    written: int = 0
    read_as: ReadAs = ""


NO_HINTS = Hints()


class EarlierTree:
    """An earlier tree, beside the file."""

    def __init__(self, key: str, source: Source, file: TreeFacts, signs: BookmarkTree) -> None:
        self.key, self.source, self._signs = key, source, signs
        self.base = base = TreeFacts(unpacked(source.tree))
        may_be_wrapped = (source.is_export or source.took_export) and not signs.is_live
        self.file = unwrapped(file, base) if may_be_wrapped else file
        self._is_wrapped = self.file is not file
        self.shared = base.links & file.links
        self.kept = len(self.shared) / (len(base.links) or 1)
        self.known = len(self.shared) / (len(file.links) or 1)

    @cached_property
    def distance(self) -> int:
        """What a tree lacks of the file tells more than what it has besides."""
        ours, theirs = self.base.statements, self.file.statements
        return len(ours - theirs) + SHARED_WEIGHT * len(theirs - ours)

    @property
    def is_same_kind(self) -> bool:
        """Two browsers' files are never versions of each other, nor is a part one of the rest."""
        signs, source = self._signs, self.source
        is_other_part = signs.part and signs.part != source.part and not source.is_export
        return not is_other_part and len({signs.browser, source.browser} - {""}) < 2

    @property
    def may_be_version(self) -> bool:
        if not self.is_same_kind or len(self.shared) < min(
            FEWEST_SHARED, len(self.file.links) or 1
        ):
            return False
        if self.source.is_export:
            ours, theirs = self.base.statements, self.file.statements
            if len(ours & theirs) < LEAST_AGREEMENT * len(ours | theirs):
                return False
        elif (is_same := self._is_same_profile) is not None:
            return is_same or min(self.kept, self.known) >= NEARLY_ALL
        return self._overlaps()

    @property
    def is_sure(self) -> bool:
        """If not, the file takes nothing away: it may be a part, or another profile's."""
        return self.kept >= 1 - MUCH

    def was_taken_by(self, profile: "EarlierTree | None") -> bool:
        """Of an export. To miss that it was costs little, so the file must show that it was."""
        if profile is None or self._is_wrapped:
            return True
        own = self.base.statements - profile.base.statements
        shown = len(own & self.file.statements)
        is_stale = self.source.at < profile.source.at  # the profile has been seen without it
        return 2 * shown > len(own) and (shown >= MANY or not is_stale)

    def is_later_than_file(self, written: int) -> bool:
        """Going by the folders' dates of change, which never go back, and then by the file's."""
        ours, theirs = _dates_of_change(self.base), _dates_of_change(self.file)
        steps = [theirs[name] - ours[name] for name in ours.keys() & theirs.keys()]
        if back := sum(step < -SLACK for step in steps) - sum(step > SLACK for step in steps):
            return back > 0 and self._signs.latest <= self.source.latest
        has_nothing_later = self._signs.latest <= self.source.latest
        return has_nothing_later and 0 < written < self.source.written - SLACK

    def _overlaps(self) -> bool:
        is_rooted = TOOLBAR in self.file.tree.folders
        if self.kept < 1 - MUCH and (not is_rooted or self.known < 1 - MUCH):
            return False  # a part of the tree, or another that has some of its links
        if not is_rooted and self.base.contents[TOOLBAR] and not self.source.is_export:
            return False
        limits = USUAL_SHARES, SHARES_AFTER_A_CLEAR_OUT, *[SHARES_AFTER_GROWTH] * is_rooted
        return any(self.kept >= kept and self.known >= known for kept, known in limits)

    @property
    def _is_same_profile(self) -> bool | None:
        """By the browser's ids, or else by dates. None if they do not tell."""
        pairs = [(self.base.copies[key][0], self.file.copies[key][0]) for key in self.shared]
        if guids := [a.guid == b.guid for a, b in pairs if a.guid and b.guid]:
            return 2 * sum(guids) > len(guids)
        made = [_are_alike(a.created, b.created) for a, b in pairs if a.created and b.created]
        ours, theirs = (each.tree.folders.get(TOOLBAR) for each in (self.base, self.file))
        has_dates = ours and theirs and ours.created and theirs.created
        if ours and theirs and has_dates and not _are_alike(ours.created, theirs.created):
            return False
        return False if 2 * sum(made) < len(made) else None


@dataclass
class Verdict:
    read_as: ReadAs
    base: EarlierTree | None = None  # what the file is compared with, or shares most with
    source: EarlierTree | None = None  # the profile that it is from
    is_sure: bool = False
    is_repeat: bool = False
    # Each entry's descriptions in Shoal's exports, which may hold a note that has changed since.
    exported: Set[tuple[str, str | None]] = frozenset()


def recognise(
    library: Library, file: TreeFacts, signs: BookmarkTree, digest: str, hints: Hints
) -> Verdict:
    every = (EarlierTree(key, source, file, signs) for key, source in library.sources.items())
    related = [each for each in every if each.shared or digest in each.source.digests]
    related.sort(key=lambda each: (each.distance, each.source.is_export, -each.source.at))
    profiles = [each for each in related if not each.source.is_export]
    if not related:
        return Verdict("")
    if hints.read_as != "newer":
        if repeated := next((each for each in profiles if digest in each.source.digests), None):
            return Verdict("older", repeated, repeated, is_repeat=True)
        if hints.read_as == "other" or not any(each.may_be_version for each in related):
            return Verdict("other", next(iter(profiles), None))
    versions = [each for each in related if each.may_be_version] or related
    taker = _taker(profiles)
    taken = (each for each in versions if not each.source.is_export or each.was_taken_by(taker))
    base = next(taken, None) or taker or versions[0]
    source = taker if base.source.is_export else base
    if source and source.key == LIVE:  # no file knows better than the browser itself
        return Verdict("older", source, source)
    if hints.read_as != "newer" and source and source.is_later_than_file(hints.written):
        return Verdict("older", source, source)
    exports = (each.base.tree.entries.values() for each in related if each.source.is_export)
    exported = {(entry.id, entry.text) for entries in exports for entry in entries if entry.text}
    return Verdict(
        "newer", base, source, base.is_sure or hints.read_as == "newer", exported=exported
    )


def _taker(profiles: list[EarlierTree]) -> EarlierTree | None:
    """The profile that took an export in, which now has most of the links that it had."""

    def created(facts: TreeFacts) -> int:
        toolbar = facts.tree.folders.get(TOOLBAR)
        return toolbar.created if toolbar else 0

    fitting = [
        each
        for each in profiles
        if each.kept >= USUAL_SHARES[0] or each.may_be_version
        if each.is_same_kind
    ]
    fitting.sort(key=lambda each: not _are_alike(created(each.base), created(each.file)))
    return next(iter(fitting), None)


def _dates_of_change(facts: TreeFacts) -> dict[str, int]:
    folders = facts.tree.folders.values()
    counts = Counter(folder.name for folder in folders)
    return {each.name: each.modified for each in folders if each.modified and counts[each.name] < 2}


def _are_alike(first: int, second: int) -> bool:
    return abs(first - second) <= SLACK
