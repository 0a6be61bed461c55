"""Loads what naming knows beforehand, and makes a Namer for some of a library's items."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from msgspec import json

from shoal.engine.host import Host
from shoal.engine.library_index import LibraryIndex, load_lexicon
from shoal.engine.session import Session
from shoal.groups.names.candidates import Candidates
from shoal.groups.names.heading_use import HeadingUse
from shoal.groups.names.headings import TRANSLATED, Headings
from shoal.groups.names.name import Glossary, Stems
from shoal.groups.names.namer import Namer
from shoal.groups.names.truth import Evidence, Truth
from shoal.groups.names.weights import NameWeights
from shoal.groups.names.word_lists import WordLists
from shoal.model.library import Library
from shoal.model.settings import BANNED_WORDS
from shoal.numerics.arrays import Floats, Ints, dots, members_of, offsets_of, sample_rows, unit_rows
from shoal.numerics.sparse import Sparse
from shoal.numerics.words import Words
from shoal.text.languages import ENGLISH, spoken_languages
from shoal.text.lexicon import TABLED
from shoal.text.scan import scan_texts, words_in
from shoal.text.space import meanings_of
from shoal.text.table import WordTable
from shoal.text.vocabulary import Vocabulary

READ, READ_OF_REST = 120, 500  # items, of a set that is to be named and of all the others
MATES = 8  # of its set, that stand for an item's neighbours
HAN_LANGUAGES = ("chinese", "japanese")


class NameStems:
    """It remembers, and is stored with the index, since the first search needs every heading's."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._known = vocabulary, dict[str, Stems]()

    def of(self, text: str) -> Stems:
        if text not in self._known:
            self._known[text] = frozenset(map(self._vocabulary.stem, words_in(text)))
        return self._known[text]


async def word_lists_for(session: Session, library_index: LibraryIndex, words: Words) -> WordLists:
    han = [library_index.encoder.lexicon.languages.names.index(name) for name in HAN_LANGUAGES]
    has_han = np.isin(words.languages, han).any()
    return await session.cache.load(
        _lists_with_chinese if has_han else _english_lists, session.host
    )


async def load_naming(session: Session) -> tuple[Headings, Floats]:
    """Load and derive now what any library's names need."""

    async def english() -> WordTable:
        lexicon = await load_lexicon(session)
        return (await lexicon.tables([ENGLISH], session.host.asset))[ENGLISH]

    table, headings, _, _ = await asyncio.gather(
        english(),
        session.cache.load(Headings.load, session.host.asset),
        session.cache.load(_weights, session.host),
        session.cache.load(_english_lists, session.host),
    )
    return headings, session.cache(_cue_vectors, table, headings)


async def evidence_in(session: Session, library_index: LibraryIndex) -> Evidence:
    return await library_index.cache.load(_evidence, session, library_index)


async def namer_for(
    session: Session,
    library_index: LibraryIndex,
    library: Library,
    rows: Ints,
    company: Sparse,
    cells: Ints,
    weights: Floats | None = None,
) -> Namer:
    """The last four are as `Truth` and `Namer` take them."""
    evidence, words = await evidence_in(session, library_index), library_index.words.take(rows)
    lists = await word_lists_for(session, library_index, words)
    stems_of = evidence.glossary.stems_of
    banned = set(filter(None, map(stems_of, BANNED_WORDS.get(library))))
    unfit = {stem for stems in banned if len(stems) == 1 for stem in stems}
    items = [library.items[library_index.ids[row]] for row in rows.tolist()]
    weights = np.ones(len(rows), np.float32) if weights is None else weights
    candidates = Candidates(words, items, weights, lists, unfit, stems_of)
    return Namer(
        evidence, Truth(evidence, rows, company, cells), candidates, lists, weights, banned
    )


async def set_namer(
    session: Session,
    library_index: LibraryIndex,
    library: Library,
    sets: Sequence[Ints],
    *,
    is_in_context: bool = False,
) -> tuple[Namer, list[Ints]]:
    """For samples of these sets of rows, none of which may be empty, and the places of each.

    An item's company is its own set. In context, a name counts for less if the rest of the library
    has it too.
    """
    every = list(sets)
    if is_in_context and sum(map(len, sets)) < len(library_index.ids):
        every.append(np.setdiff1d(np.arange(len(library_index.ids)), np.concatenate(sets)))
    samples = [
        rows[sample_rows(len(rows), READ if n < len(sets) else READ_OF_REST)]
        for n, rows in enumerate(every)
    ]
    rows, lengths = np.concatenate(samples), np.array([len(each) for each in samples])
    starts, cells = offsets_of(lengths), np.repeat(np.arange(len(samples)), lengths)
    steps = (np.arange(len(rows)) - starts[cells])[:, None] + np.arange(1, MATES + 1)
    mates = rows[starts[cells, None] + steps % lengths[cells, None]].ravel()
    shares, shape = np.full(len(mates), 1 / MATES, np.float32), (len(rows), len(library_index.ids))
    company = Sparse(shares, mates, np.arange(len(rows) + 1) * MATES, shape)
    weights = (np.array([len(each) for each in every]) / lengths).astype(np.float32)[cells]
    cells[starts[len(sets)] :] += np.arange(len(rows) - starts[len(sets)])  # the rest are not alike
    namer = await namer_for(session, library_index, library, rows, company, cells, weights)
    return namer, members_of(np.repeat(np.arange(len(samples)), lengths))[: len(sets)]


async def _evidence(session: Session, library_index: LibraryIndex) -> Evidence:
    words, encoder = library_index.words, library_index.encoder
    counts = np.bincount(words.languages, minlength=1)
    sizes = {number: counts.item(number) for number in spoken_languages(words.languages)}
    # A few more items change no heading, so the glossary outlasts this index.
    inputs = encoder, sizes.keys(), max(sizes, key=sizes.__getitem__)
    glossary = await session.cache.load(_glossary, session, library_index, sizes, inputs=inputs)
    weights = await session.cache.load(_weights, session.host)
    use = library_index.cache(HeadingUse, glossary, words, library_index.meanings)
    return Evidence(glossary, weights, words, library_index.meanings, use)


async def _glossary(session: Session, index: LibraryIndex, sizes: Mapping[int, int]) -> Glossary:
    """`sizes` counts the items in each of the library's languages."""
    (headings, cues), encoder = await load_naming(session), index.encoder
    main, names = max(sizes, key=sizes.__getitem__), encoder.lexicon.languages.names
    cues, translations = cues - cues.mean(axis=0), {}
    for number in (number for number in sizes if names[number] in TRANSLATED):
        translated = await headings.translation(names[number], session.host.asset)
        translations[names[number]] = translated
        texts = [" ".join([*each.names, each.cues]) for each in translated.values()]
        own = encoder.meanings(texts, number)
        cues[list(translated)] += (own - own.mean(axis=0)) * sizes[number] / sizes[main]
        # What all words of a language share would favour the headings that have most of them.
        accent = unit_rows(own.mean(axis=0, keepdims=True))
        cues -= dots(cues, accent) * accent * (names[number] in TABLED)
    stems_of = index.cache(NameStems, encoder.vocabulary).of
    embed, weigh = (partial(each, language=main) for each in (encoder.meanings, encoder.weights))
    return Glossary(headings, unit_rows(cues), names[main], translations, stems_of, embed, weigh)


async def _weights(host: Host) -> NameWeights:
    return json.decode(await host.asset("name-weights.json"), type=NameWeights)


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


def _cue_vectors(english: WordTable, headings: Headings) -> Floats:
    scan = scan_texts([heading.described for heading in headings.all])
    return meanings_of(scan, np.full(scan.height, ENGLISH), {ENGLISH: english})
