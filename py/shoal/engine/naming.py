"""Names for groups, and for any other sets of items."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from shoal.engine.session import Session
from shoal.engine.understanding import Understanding
from shoal.groups.names.candidates import Candidates
from shoal.groups.names.choice import Namer
from shoal.groups.names.lexicon import Lexicon
from shoal.groups.names.terms import Script, script_of
from shoal.model.groups import TOP
from shoal.model.library import Changes, Library
from shoal.model.settings import BANNED_WORDS
from shoal.model.tree import Tree
from shoal.numerics.arrays import Ints, offsets_of, sample_rows
from shoal.numerics.words import Words

RESERVED = "Unsorted"  # what the page calls the items that are in no group
ROWS_READ = 400  # of a set that is named on the spot, such as a cluster of hits


async def name_groups(session: Session, understanding: Understanding, library: Library) -> Changes:
    """A name for every group that has none."""
    changes, tree = Changes(), Tree(library)
    names = {group.id: group.name for group in library.groups.values()}
    parents = [
        parent
        for parent in (TOP, *tree.below(TOP))
        if not all(names[child] for child in tree.children[parent])
    ]
    members = {
        child: np.sort(understanding.rows_of(tree.members(child)))
        for parent in parents
        for child in tree.children[parent]
    }
    if not members:
        return changes
    read = np.flatnonzero(np.bincount(np.concatenate(list(members.values()))))
    namer = await _namer(session, understanding, library, read)
    for parent in parents:
        children = tree.children[parent]
        sets = [np.searchsorted(read, members[child]) for child in children]
        above = [names[step] for step in tree.paths[parent]] or [RESERVED]
        chosen = namer.names(sets, [names[child] for child in children], above)
        for child, name in zip(children, chosen, strict=True):
            if not names[child]:
                names[child] = name
                changes.groups[child] = replace(library.groups[child], name=name)
    return changes


async def name_sets(
    session: Session,
    understanding: Understanding,
    library: Library,
    sets: Sequence[Ints],
    above: Sequence[str] = (),
) -> list[str]:
    """Distinct names for some sets of rows, none of which only repeats the words `above`."""
    if not sets:
        return []
    samples = [rows[sample_rows(len(rows), ROWS_READ)] for rows in sets]
    namer = await _namer(session, understanding, library, np.concatenate(samples))
    ends = offsets_of(np.array([len(rows) for rows in samples]))
    return namer.names(np.split(np.arange(ends[-1]), ends[1:-1]), [""] * len(sets), above)


@dataclass
class _Kept:
    lexicon: Lexicon | None = None
    knows_chinese: bool = False


async def lexicon_for(session: Session, words: Words) -> Lexicon:
    kept, host = session.cache(_Kept), session.host
    if not kept.lexicon:
        lexicon = Lexicon(await host.asset("name-words.toml"))
        lexicon.learn(await host.asset("word-classes-english.bin"))
        kept.lexicon = lexicon
    if not kept.knows_chinese and _has_han(words):
        kept.lexicon.learn(await host.asset("word-classes-chinese.bin"))
        kept.knows_chinese = True
    return kept.lexicon


def _has_han(words: Words) -> bool:
    used = np.flatnonzero(np.bincount(words.tokens)).tolist()
    return any(script_of(words.spellings[number]) == Script.HAN for number in used)


async def _namer(
    session: Session, understanding: Understanding, library: Library, rows: Ints
) -> Namer:
    words = understanding.words.take(rows)
    lexicon = await lexicon_for(session, words)
    banned = {stem for word in BANNED_WORDS.get(library) for stem in understanding.stems(word)}
    items = [library.items[understanding.ids[row]] for row in rows.tolist()]
    candidates = Candidates(words, items, lexicon, banned, understanding.stems)
    vectors = understanding.vectors[rows]
    return Namer(candidates, vectors, understanding.embed, understanding.stems, banned)
