"""Loads what naming knows beforehand, and makes a Namer for some of a library's items."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from shoal.engine.host import Host
from shoal.engine.library_index import LibraryIndex, load_lexicon
from shoal.engine.session import Session
from shoal.groups.names.candidates import Candidates
from shoal.groups.names.headings import Headings
from shoal.groups.names.namer import Language, Namer
from shoal.groups.names.subjects import Mentions, Prototypes
from shoal.groups.names.word_lists import WordLists
from shoal.model.folders import TOP
from shoal.model.library import Library
from shoal.model.settings import BANNED_WORDS
from shoal.numerics.arrays import Floats, Ints, offsets_of, sample_rows
from shoal.numerics.words import Words
from shoal.text.encoder import Encoder
from shoal.text.languages import ENGLISH
from shoal.text.scan import scan_texts, words_in
from shoal.text.space import meanings_of
from shoal.text.table import WordTable
from shoal.tree.groups import Tree

# The items read of a set that is to be named, and of one that only shows what the library holds.
CLOSELY, BRIEFLY = 120, 4
HAN_LANGUAGES = ("chinese", "japanese")


async def load_headings(session: Session) -> Headings:
    return await session.cache.load(Headings.load, session.host.asset)


async def word_lists_for(session: Session, library_index: LibraryIndex, words: Words) -> WordLists:
    han = [library_index.encoder.lexicon.languages.names.index(name) for name in HAN_LANGUAGES]
    has_han = np.isin(words.languages, han).any()
    return await session.cache.load(
        _lists_with_chinese if has_han else _english_lists, session.host
    )


async def load_naming(session: Session) -> None:
    """Load and derive now what any library's names need."""

    async def english() -> WordTable:
        lexicon = await load_lexicon(session)
        return (await lexicon.tables([ENGLISH], session.host.asset))[ENGLISH]

    lists = session.cache.load(_english_lists, session.host)
    table, headings, _ = await asyncio.gather(english(), load_headings(session), lists)
    session.cache(_cue_vectors, table, headings)


async def mentions_in(session: Session, library_index: LibraryIndex) -> Mentions:
    stems_of = library_index.cache(_stemmer_of_names, library_index.encoder)
    headings = await load_headings(session)
    return library_index.cache(Mentions, library_index.words, headings, stems_of)


async def namer_for(
    session: Session,
    library_index: LibraryIndex,
    library: Library,
    cells: Sequence[Ints],
    most_read: Sequence[int],
) -> Namer:
    """Its cells are samples of these sets of the library's rows, none of which may be empty."""
    samples = [
        rows if len(rows) <= most else rows[sample_rows(len(rows), most)]
        for rows, most in zip(cells, most_read, strict=True)
    ]
    rows, lengths = np.concatenate(samples), np.array([len(each) for each in samples])
    words, encoder = library_index.words.take(rows), library_index.encoder
    lists = await word_lists_for(session, library_index, words)
    headings = await load_headings(session)
    stems_of = library_index.cache(_stemmer_of_names, encoder)
    mentions = await mentions_in(session, library_index)
    language = library_index.cache(_languages, session, encoder, headings, lists)
    banned = set(filter(None, map(stems_of, BANNED_WORDS.get(library))))
    unfit = {stem for stems in banned if len(stems) == 1 for stem in stems}
    items = [library.items[library_index.ids[row]] for row in rows.tolist()]
    weights = np.repeat(np.array([len(each) for each in cells], "f") / lengths, lengths).astype("f")
    return Namer(
        headings,
        Candidates(words, items, weights, lists, unfit, stems_of),
        library_index.meanings[rows],
        mentions.of(words.counts),
        weights,
        np.split(np.arange(len(rows)), offsets_of(lengths)[1:-1]),
        lambda some: language(int(np.bincount(words.languages[some], minlength=1).argmax())),
        stems_of,
        banned,
    )


class GroupNamer(NamedTuple):
    namer: Namer
    rows: Mapping[str, Ints]  # the namer's rows in each group, and in TOP


async def group_namer(
    session: Session, library_index: LibraryIndex, library: Library, subjects: Sequence[str]
) -> GroupNamer:
    """For a library in which some group has items. The subjects are read closely."""
    tree, close = Tree(library), set(subjects)
    groups = list(tree.below(TOP))
    filled = [group for group in groups if tree.filed[group]]
    cells = [np.sort(library_index.rows_of(tree.filed[group])) for group in filled]
    most_read = [BRIEFLY if close.isdisjoint(tree.paths[group]) else CLOSELY for group in filled]
    namer = await namer_for(session, library_index, library, cells, most_read)
    rows = dict(zip(filled, namer.cells, strict=True))
    for group in (*reversed(groups), TOP):
        inside = map(rows.__getitem__, tree.children[group])
        rows[group] = np.concatenate([rows.get(group, np.arange(0)), *inside])
    return GroupNamer(namer, rows)


async def _english_lists(host: Host) -> WordLists:
    files = "name-words.toml", "headings/familiar.txt", "word-classes-english.bin"
    words, familiar, classes = await asyncio.gather(*map(host.asset, files))
    lists = WordLists(words, familiar)
    lists.learn(classes)
    return lists


async def _lists_with_chinese(host: Host) -> WordLists:
    lists = await _english_lists(host)
    lists.learn(await host.asset("word-classes-chinese.bin"))
    return lists


def _stemmer_of_names(encoder: Encoder) -> Callable[[str], frozenset[str]]:
    """It remembers, since every search asks for the stems of all the headings."""
    return cache(lambda text: frozenset(map(encoder.vocabulary.stem, words_in(text))))


def _languages(
    session: Session, encoder: Encoder, headings: Headings, lists: WordLists
) -> Callable[[int], Language]:
    @cache
    def language(number: int) -> Language:
        name = encoder.lexicon.languages.names[number]
        vectors = session.cache(_cue_vectors, encoder.space.tables[ENGLISH], headings)
        if number != ENGLISH:
            own = [heading.translations.get(name, "") for heading in headings.all]
            vectors = vectors + encoder.meanings(own, number)
        embed = partial(encoder.meanings, language=number)
        return Language(name, embed, Prototypes.of(headings, vectors), *lists.stock_names(name))

    return language


def _cue_vectors(english: WordTable, headings: Headings) -> Floats:
    scan = scan_texts([heading.described for heading in headings.all])
    return meanings_of(scan, np.full(scan.height, ENGLISH), {ENGLISH: english})
