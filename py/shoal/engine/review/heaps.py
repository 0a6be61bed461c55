"""Sorting the links of folders that have no topic."""

from collections import Counter, defaultdict
from collections.abc import Collection, Set

from shoal.engine.groups.classify import SURE
from shoal.engine.groups.new_groups import group_under
from shoal.engine.groups.suggestions import likeliest
from shoal.engine.review.credence import Move, credible
from shoal.engine.review.filings import CHOICES, other_groups
from shoal.engine.review.fit import Fit
from shoal.engine.review.survey import FolderSurvey
from shoal.groups.names.truth import TRUE
from shoal.language.folder_names import HeapName
from shoal.model.folders import TOOLBAR, TOP, lineage
from shoal.model.proposals import Proposal, Why
from shoal.tree.open_proposals import is_refused

# The mean cosine of two of a folder's links, below which they have no topic in common.
ONE_TOPIC = 0.12
SMALLEST_HEAP = 3
NEW_TOPIC, SMALLEST_FOLDER = 0.25, 5  # as those, for a new one. "Technology" is another heap
# The share of the votes that a folder needs: with a true name, with any, and to be safe.
LIKELY, PROBABLE, CERTAIN = 0.3, 0.45, 0.8
USUAL_HOMES = 0.1  # the share of links with no home that seem to have one


def find_heaps(survey: FolderSurvey, fit: Fit) -> list[str]:
    """A folder with a purpose, such as "Read later", is none: its links are there by choice."""

    def is_heap(group: str) -> bool:
        keys = survey.tree.filed[group]
        is_mixed = len(keys) >= SMALLEST_HEAP and fit.likeness(keys) < ONE_TOPIC
        return is_mixed or survey.above(group) == TOP

    kinds = HeapName.CATCH_ALL, HeapName.UNNAMED
    return [group for group, kind in survey.name_kinds.items() if kind in kinds and is_heap(group)]


async def heap_links(
    survey: FolderSurvey, fit: Fit, homes: Set[str], asked: Collection[str]
) -> list[Proposal]:
    """Each goes to a folder that there is, or to a new one beside its heap, or else stays."""
    library, tree = survey.library, survey.tree
    keys = sorted(k for k in asked if not is_refused(library, Why.HEAP, k, tree.group_of(k)))
    found = likeliest(fit.index, library, keys, library.groups.keys() - homes, CHOICES)
    best = {key: each[0] for key, each in found.items() if each and each[0].votes >= LIKELY}
    truths = await fit.truths([(key, tree.name(guess.group)) for key, guess in best.items()])

    def move(key: str, heap: str) -> Move | None:
        if (guess := best.get(key)) is None:
            return None
        group, is_true = guess.group, truths[key, tree.name(guess.group)] >= TRUE
        if guess.votes < PROBABLE and not is_true:
            return None
        is_safe = is_true and guess.votes >= CERTAIN and _may_leave(survey, heap, group)
        others = other_groups(found[key], group)
        proposal = Proposal(Why.HEAP, key, heap, group, others=others, safe=is_safe)
        return Move(proposal, guess.votes + is_true, is_true and guess.votes >= PROBABLE)

    proposals, heaps = dict[str, Proposal](), defaultdict[str, list[str]](list)
    for key in keys:
        heaps[tree.group_of(key)].append(key)
    for heap, held in heaps.items():
        moves = [each for key in held if (each := move(key, heap))]
        proposals |= {each.subject: each for each in credible(moves, 1 + USUAL_HOMES * len(held))}
        settled = {each.proposal.subject for each in moves if each.sureness >= SURE}
        rest = [key for key in held if not (key in settled and key in proposals)]
        above = survey.above(heap)
        parent = TOOLBAR if above == TOP and survey.is_on_toolbar(heap) else above
        for key, name in await _topics_among(survey, fit, rest, above):
            others = other_groups(found[key][: CHOICES - 1])
            proposals[key] = Proposal(Why.HEAP, key, heap, parent, path=(name,), others=others)
    return list(proposals.values())


async def _topics_among(
    survey: FolderSurvey, fit: Fit, keys: list[str], parent: str
) -> list[tuple[str, str]]:
    """The items that a new folder in the parent could hold, each with the folder's name."""
    if len(keys) < SMALLEST_FOLDER:
        return []
    made = await group_under(fit.session, fit.index, survey.library, keys, parent)
    folders = {key: folder for key, folder in made.folders.items() if folder}
    ways = {e.item: lineage(folders, e.parent)[1:] for e in made.entries.values() if e}
    names = {
        key: [folders[step].name for step in way if step in folders] for key, way in ways.items()
    }
    held = defaultdict[str, list[str]](list)
    for (key, name), truth in (await fit.truths([(k, n) for k in names for n in names[k]])).items():
        if truth >= TRUE:
            held[name].append(key)
    large = (name for name in held if len(held[name]) >= SMALLEST_FOLDER)
    topics = {name for name in large if fit.likeness(held[name]) >= NEW_TOPIC}
    broadest = {key: next((n for n in names[key] if n in topics), "") for key in names}
    pairs = [(key, name) for name in sorted(topics) for key in held[name] if broadest[key] == name]
    sizes = Counter(name for _, name in pairs)
    return [(key, name) for key, name in pairs if sizes[name] >= SMALLEST_FOLDER]


def _may_leave(survey: FolderSurvey, heap: str, target: str) -> bool:
    """Without a look, a link leaves only a mere heap, and stays within the topic around it."""
    around = [group for group in survey.tree.paths[heap] if group in survey.topical]
    return survey.is_mere_heap(heap) and set(around) <= set(survey.tree.paths[target])
