"""Names for groups, and for any other sets of items."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from msgspec.structs import replace

from shoal.engine.handlers import handles
from shoal.engine.library_index import LibraryIndex, index_library
from shoal.engine.session import Session
from shoal.groups.names.candidates import Candidates
from shoal.groups.names.choice import Family, Namer
from shoal.groups.names.language import NamingLanguage
from shoal.groups.names.topics import Topics
from shoal.groups.names.word_lists import WordLists
from shoal.model.groups import TOP
from shoal.model.library import Changes, Library
from shoal.model.settings import BANNED_WORDS
from shoal.model.tree import UNSORTED_NAME, Tree
from shoal.numerics.arrays import Ints, offsets_of, sample_rows
from shoal.numerics.words import Words
from shoal.protocol.jobs.names import NAME_CHOICES
from shoal.text.tokens import WORD

ROWS_READ = 200  # of a set that is named on the spot, such as a cluster of hits
CHOICES = 5
HAN_LANGUAGES = ("chinese", "japanese")


async def name_groups(session: Session, library_index: LibraryIndex, library: Library) -> Changes:
    """A name for every group that has none."""
    changes, tree = Changes(), Tree(library)
    names = {group.id: group.name for group in library.groups.values()}
    parents = [
        parent
        for parent in (TOP, *tree.below(TOP))
        if not all(names[child] for child in tree.children[parent])
    ]
    if not parents:
        return changes
    members = {
        child: np.sort(library_index.rows_of(tree.members(child)))
        for parent in parents
        for child in tree.children[parent]
    }
    read = np.flatnonzero(np.bincount(np.concatenate(list(members.values()))))
    namer = await _namer(session, library_index, library, read)
    families = [
        Family([np.searchsorted(read, members[c]) for c in children], [names[c] for c in children])
        for children in map(tree.children.__getitem__, parents)
    ]
    for parent, family, offers in zip(parents, families, namer.offers(families), strict=True):
        above = [names[step] for step in tree.paths[parent]] or [UNSORTED_NAME]
        chosen = namer.choose(family.names, offers, above)
        for child, name in zip(tree.children[parent], chosen, strict=True):
            if not names[child]:
                names[child] = name
                changes.groups[child] = replace(library.groups[child], name=name)
    return changes


async def better_names(
    session: Session, library_index: LibraryIndex, library: Library, group_ids: Sequence[str]
) -> dict[str, list[str]]:
    """For each group, up to five names that neither it nor a sibling has, best first."""
    tree, found = Tree(library), {}
    for group_id in group_ids:
        rows = library_index.rows_of(tree.members(group_id))
        names = [tree.name(sibling) for sibling in tree.children[library.groups[group_id].parent]]
        taken = len(names)
        if len(rows):
            namer = await _namer(session, library_index, library, rows)
            offers = namer.offers([Family([np.arange(len(rows))], [""])])[0]
            for _ in offers[0].options[:CHOICES]:
                names += namer.choose([""], offers, names)
        found[group_id] = names[taken:]
    return found


@handles(NAME_CHOICES)
async def name_choices(session: Session, group_id: str) -> list[str]:
    library_index = await index_library(session, session.library)
    return (await better_names(session, library_index, session.library, [group_id]))[group_id]


async def name_sets(
    session: Session,
    library_index: LibraryIndex,
    library: Library,
    sets: Sequence[Ints],
    asked: str = "",
) -> list[str]:
    """Distinct names for some sets of rows, if need be with the words that were asked for."""
    if not sets:
        return []
    samples = [rows[sample_rows(len(rows), ROWS_READ)] for rows in sets]
    namer = await _namer(session, library_index, library, np.concatenate(samples))
    ends = offsets_of(np.array([len(rows) for rows in samples]))
    family = Family(np.split(np.arange(ends[-1]), ends[1:-1]), [""] * len(sets))
    return namer.choose(family.names, namer.offers([family])[0], (), asked)


@dataclass
class _Kept:
    lists: WordLists | None = None
    knows_chinese: bool = False


class _Tongues(dict[int, NamingLanguage]):
    """By the number of their language."""


async def word_lists_for(session: Session, library_index: LibraryIndex, words: Words) -> WordLists:
    kept, host = session.cache(_Kept), session.host
    if not kept.lists:
        lists = WordLists(await host.asset("name-words.toml"))
        lists.learn(await host.asset("word-classes-english.bin"))
        kept.lists = lists
    han = [library_index.encoder.lexicon.languages.names.index(name) for name in HAN_LANGUAGES]
    if not kept.knows_chinese and np.isin(words.languages, han).any():
        kept.lists.learn(await host.asset("word-classes-chinese.bin"))
        kept.knows_chinese = True
    return kept.lists


async def _namer(
    session: Session, library_index: LibraryIndex, library: Library, rows: Ints
) -> Namer:
    words, encoder = library_index.words.take(rows), library_index.encoder
    lists = await word_lists_for(session, library_index, words)
    tongues = library_index.cache(_Tongues)

    def stems_of(text: str) -> frozenset[str]:
        return frozenset(map(encoder.vocabulary.stem, WORD.findall(text)))

    def tongue_of(some: Ints) -> NamingLanguage:
        number = int(np.bincount(words.languages[some], minlength=1).argmax())
        if number not in tongues:
            name = encoder.lexicon.languages.names[number]
            embed = partial(encoder.embed, language=number)
            topics = Topics(lists.topics.get(name, ()), embed, stems_of)
            tongues[number] = NamingLanguage(embed, topics, lists.last_resort(name))
        return tongues[number]

    banned = set(filter(None, map(stems_of, BANNED_WORDS.get(library))))
    unfit = {stem for stems in banned if len(stems) == 1 for stem in stems}
    items = [library.items[library_index.ids[row]] for row in rows.tolist()]
    candidates = Candidates(words, items, lists, unfit, stems_of)
    return Namer(
        candidates, lambda some: library_index.vectors[rows[some]], tongue_of, stems_of, banned
    )
