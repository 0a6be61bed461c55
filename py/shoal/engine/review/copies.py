"""Folders that hold the same links as others, and links that are there once too often."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations, product

from shoal.engine.review.survey import FolderSurvey
from shoal.engine.review.twins import spelt
from shoal.language.folder_names import HeapName
from shoal.language.wording import counted
from shoal.model.folders import ROOTS, TOOLBAR, UNSORTED, Entry
from shoal.model.proposals import Proposal, Why
from shoal.readers.bookmarks.folders import WRAPPER
from shoal.tree.copies import sameness

# Of one name, a copy shares so many links and this share of the smaller folder. Otherwise the two
# must be nearly equal: a choice of favourites, or a second topic, is no copy.
NAMESAKE, STRANGER = (2, 0.5), (4, 0.75)
MOST_PLACES = 5  # of one link, that are compared


class Overlaps:
    """How many pages each folder holds, and shares with others, with those in its subfolders."""

    def __init__(self, survey: FolderSurvey, same_pages: Mapping[str, str]) -> None:
        paths, own, places = survey.tree.paths, set(survey.folders), defaultdict(set)
        for entry in survey.library.entries.values():
            if entry.item and entry.by_person and entry.parent not in survey.binned:
                places[same_pages.get(entry.item, entry.item)].add(entry.group)
        self.sizes, self.elsewhere = Counter[str](), Counter[str]()
        self.shared = Counter[tuple[str, str]]()
        for groups, count in Counter(map(frozenset, places.values())).items():
            lines = [own.intersection(paths[group]) for group in sorted(groups)[:MOST_PLACES]]
            self.sizes.update(dict.fromkeys(set.union(*lines), count))
            self.elsewhere.update(
                dict.fromkeys(set.union(*lines) - set.intersection(*lines), count)
            )
            apart = (product(one - other, other - one) for one, other in combinations(lines, 2))
            pairs = {(min(pair), max(pair)) for each in apart for pair in each}
            self.shared.update(dict.fromkeys(pairs, count))


def old_imports(survey: FolderSurvey, overlaps: Overlaps) -> set[str]:
    """The folders that a browser made for an import which mostly repeats the rest, and theirs."""
    named = (group for group in survey.folders if WRAPPER.match(survey.tree.name(group)))
    found = (group for group in named if 2 * overlaps.elsewhere[group] > overlaps.sizes[group])
    return {inner for group in found for inner in (group, *survey.tree.below(group))}


def copied_folders(
    survey: FolderSurvey, overlaps: Overlaps, imports: set[str]
) -> Iterator[Proposal]:
    """The outermost of each, whatever its name and place."""
    tree, sizes = survey.tree, overlaps.sizes

    def is_namesake(pair: tuple[str, str]) -> bool:
        return spelt(tree.name(pair[0])) == spelt(tree.name(pair[1]))

    def is_copy(pair: tuple[str, str]) -> bool:
        fewest, share = NAMESAKE if is_namesake(pair) else STRANGER
        size = (min if is_namesake(pair) else max)(sizes[group] for group in pair)
        is_heap = any(survey.name_kinds[group] == HeapName.CATCH_ALL for group in pair)
        return overlaps.shared[pair] >= max(fewest, share * size) and is_namesake(pair) >= is_heap

    def claim(group: str) -> tuple[bool, bool, bool, int, int]:
        """To be the one that stays."""
        is_named = not any(map(survey.name_kinds.get, tree.paths[group]))
        is_original, depth = group not in imports, survey.depth(group)
        return is_original, is_named, survey.is_on_toolbar(group), sizes[group], -depth

    def rank(pair: tuple[str, str]) -> tuple[object, ...]:
        nearness = sum(map(survey.depth, pair)) * (1 if is_namesake(pair) else -1)
        return -overlaps.shared[pair], not is_namesake(pair), nearness, pair

    givers, around = set[str](), set[str]()  # and the folders around any that gives or takes
    for pair in sorted(filter(is_copy, overlaps.shared), key=rank):
        giver, taker = sorted(pair, key=claim)
        steps = {*tree.paths[giver], *tree.paths[taker]}
        if givers.isdisjoint(steps) and giver not in around and not survey.deepens(giver, taker):
            givers.add(giver)
            around |= steps
            shared, is_in_root = overlaps.shared[pair], survey.root(giver) == survey.root(taker)
            yield Proposal(
                Why.COPY,
                giver,
                survey.above(giver),
                taker,
                f"{shared:,} of its {counted(sizes[giver], 'link')} are there too",
                gain=shared + 1,
                safe=giver in imports and is_in_root and is_namesake(pair),
            )


def repeats(survey: FolderSurvey, imports: set[str]) -> Iterator[Proposal]:
    """A second entry in one folder, or one in no topic's folder when another is in one."""
    library, homes = survey.library, survey.topical - imports

    def is_spare(entry: Entry) -> bool:
        is_heap = survey.name_kinds.get(entry.parent) == HeapName.CATCH_ALL
        return is_heap or entry.parent in imports or (entry.parent in ROOTS and not entry.group)

    for item_id in sorted({entry.item for entry in library.entries.values() if entry.is_extra}):
        entries = [each for each in library.entries_of(item_id) if each.parent not in survey.binned]
        entries.sort(key=lambda entry: (entry.parent not in homes, is_spare(entry), entry.order))
        for number, entry in enumerate(entries):
            like = [each for each in entries[:number] if sameness(each) == sameness(entry)]
            beside = [each for each in like if each.parent == entry.parent]
            filed = [each for each in like if each.group != UNSORTED and not is_spare(each)]
            if kept := (filed if filed and is_spare(entry) else beside)[:1]:
                is_plain = entry.title == kept[0].title and entry.parent != TOOLBAR
                yield Proposal(Why.REPEAT, entry.id, entry.group, kept[0].id, safe=is_plain)


def binned_links(survey: FolderSurvey) -> Iterator[Proposal]:
    for group in sorted(survey.binned):
        for entry in survey.tree.listed[group]:
            if entry.placed == "given":
                yield Proposal(Why.BIN, entry.id, group)
