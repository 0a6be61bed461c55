"""Gives sibling sets names that differ, and that say more than the names above them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count

from shoal.groups.names.grams import MOST_WORDS
from shoal.groups.names.headings import NO_HEADING
from shoal.groups.names.namer import Namer, Offer, Option

ASKED = 0.5  # of its score is left to a name that only repeats the query that found the sets
# A name is kept while it covers this share as a heading, or has this share of the best score.
FAIR_SHARE, FAIR_SCORE = 0.4, 0.6
# A name that covers less of a set than this takes a partner with this share of its
# score, if their cosine shows that they belong together and are not the same thing.
ENOUGH, PARTNER_SCORE, RELATED = 0.65, 0.5, (0.3, 0.75)
PARTNER_COVERAGE = 0.2  # of either half, unless it is a familiar heading
LEAST_PAIRED = 12  # items
PAIRING = " & "


def telling(namer: Namer, above: Sequence[str]) -> Callable[[Option], bool]:
    """Tells the options that are not among the names above, nor a heading over one of them."""
    above = [name for name in above if PAIRING not in name]  # a pair's parts may take its halves
    broader = namer.headings.at_or_above(above)
    said = frozenset[str]().union(*map(namer.stems_of, above))
    repeats = {stems for heading in broader for stems in namer.all_stems(heading)}
    return lambda o: not (o.stems <= said or o.stems in repeats or o.heading in broader)


def free_names(
    namer: Namer, offer: Offer, taken: Collection[str], above: Sequence[str], only_true: bool = True
) -> Iterator[str]:
    """The names that a set could still take, best first."""
    used = set(map(namer.stems_of, taken))
    for option in filter(telling(namer, above), offer.options):
        if (option.is_true or not only_true) and option.stems not in used:
            yield namer.written(option, offer.language)


def is_fair(namer: Namer, offer: Offer, name: str) -> bool:
    """Whether a set may keep a name. That takes less than to be given it, so names hold still."""
    if PAIRING in name and namer.headings.find(name) == NO_HEADING:
        return any(is_fair(namer, offer, half) for half in name.split(PAIRING))
    heading, stems = namer.headings.find(name), namer.stems_of(name)
    if heading != NO_HEADING and offer.shares[heading] >= FAIR_SHARE:
        return True
    least = FAIR_SCORE * max((option.score for option in offer.options), default=0)
    return any(option.stems == stems and option.score >= least for option in offer.options)


def distinct_names(
    namer: Namer,
    offers: Sequence[Offer],
    taken: Collection[str],
    above: Sequence[str] = (),
    asked: str = "",
) -> list[str]:
    """A name for every set, true if possible. The surest choices go first."""
    names, query = [""] * len(offers), namer.stems_of(asked)
    used = {name.casefold() for name in (*taken, *above)}
    used_stems = set(map(namer.stems_of, taken))
    is_telling = telling(namer, above)
    ranked = sorted(
        ((o, n) for n, offer in enumerate(offers) for o in filter(is_telling, offer.options)),
        key=lambda pair: (
            not pair[0].is_true,
            -pair[0].score * (ASKED if pair[0].stems <= query else 1),
        ),
    )

    def give(n: int, name: str) -> None:
        if name.casefold() not in used:
            names[n] = name
            used.add(name.casefold())

    for option, n in ranked:
        if not names[n] and option.stems not in used_stems:
            name = namer.written(option, offers[n].language)
            give(n, _with_partner(namer, offers[n], option, above) or name)
            used_stems.add(option.stems)
    for n, offer in enumerate(offers):
        last_resort = offer.language.last_resort
        numbered = (f"{last_resort} {k}" if k > 1 else last_resort for k in count(1))
        while not names[n]:
            give(n, next(numbered))
    return names


def _with_partner(namer: Namer, offer: Offer, first: Option, above: Sequence[str]) -> str:
    """Two related headings, such as "Maps & GIS", where one leaves out much. Otherwise empty."""
    headings = namer.headings

    def can_pair(option: Option) -> bool:
        is_area = option.heading != NO_HEADING and headings.all[option.heading].is_area
        return (option.is_familiar or option.coverage >= PARTNER_COVERAGE) and not is_area

    is_under_pair = any(PAIRING in name for name in above)
    if (
        first.coverage >= ENOUGH
        or offer.size < LEAST_PAIRED
        or is_under_pair
        or not can_pair(first)
    ):
        return ""
    name = namer.written(first, offer.language)
    for second in filter(can_pair, filter(telling(namer, (*above, name)), offer.options)):
        if (
            second.score >= PARTNER_SCORE * first.score
            and second.stems.isdisjoint(first.stems)
            and len(first.stems | second.stems) <= MOST_WORDS
            and RELATED[0] <= first.vector @ second.vector <= RELATED[1]
            and (
                second.heading == NO_HEADING or first.heading not in headings.lines[second.heading]
            )
        ):
            return name + PAIRING + namer.written(second, offer.language)
    return ""
