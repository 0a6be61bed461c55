"""The reading list: one stack for each story, in an order that is fair to quiet feeds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from shoal.language.scripts import CJK
from shoal.language.wording import DAY
from shoal.model.items import Item
from shoal.readers.addresses import page_key

WORD = re.compile(rf"[{CJK}]|\w{{3,}}|\d+")
SAME_STORY = 0.6  # share of two headlines' words that both have
FEWEST_WORDS = 4  # shorter headlines ("Weekly notes") are alike by chance
STORY_SECONDS = 3 * DAY  # the same headline a week later is another story
RAREST_WORDS = 3  # only headlines that share one of their rarest words are compared
MOST_COMPARED = 20  # for each such word, the latest stacks


def _arrival(entry: Item) -> int:
    """A date in the future would hold the top of the list."""
    return min(entry.date or entry.added, entry.added)


def stack_stories(entries: Iterable[Item]) -> list[list[Item]]:
    """Newest first. Entries of different feeds stack if they share a link or most of a headline."""
    ordered = sorted(entries, key=lambda entry: (-_arrival(entry), entry.order, entry.id))
    words = {entry.id: frozenset(WORD.findall(entry.title.lower())) for entry in ordered}
    frequency = Counter(word for headline in words.values() for word in headline)
    stacks: list[list[Item]] = []
    by_key: defaultdict[str, list[list[Item]]] = defaultdict(list)
    for entry in ordered:
        shared = [word for word in words[entry.id] if frequency[word] > 1]
        keys = sorted(shared, key=lambda word: (frequency[word], word))[:RAREST_WORDS]
        keys += [page_key(entry.url)] if entry.url else []
        nearby = (stack for key in keys for stack in by_key[key][-MOST_COMPARED:])
        stack = next((stack for stack in nearby if _belongs(entry, stack, words)), [])
        if not stack:
            stacks.append(stack)
        stack.append(entry)
        for key in keys:
            by_key[key].append(stack)
    return stacks


def fair_mix(stacks: list[list[Item]]) -> list[list[Item]]:
    """Each feed's newest story, then each feed's second, and so on."""
    taken: Counter[str] = Counter()
    turns = []
    for stack in stacks:
        quietest = min((entry.feed for entry in stack), key=taken.__getitem__)
        turns.append(taken[quietest])
        taken[quietest] += 1
    return [stacks[place] for place in sorted(range(len(stacks)), key=turns.__getitem__)]


def _belongs(entry: Item, stack: list[Item], words: dict[str, frozenset[str]]) -> bool:
    if any(other.feed == entry.feed for other in stack):
        return False
    own, first = words[entry.id], words[stack[0].id]
    both = len(own & first)
    if both >= FEWEST_WORDS and both >= SAME_STORY * len(own | first):
        return _arrival(stack[0]) - _arrival(entry) <= STORY_SECONDS
    links = [page_key(other.url) for other in stack if other.url]
    return entry.url is not None and page_key(entry.url) in links
