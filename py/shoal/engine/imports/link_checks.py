"""What checked links do to the library: proposals, and the titles that were missing."""

from collections import defaultdict
from collections.abc import Callable

from msgspec.structs import replace

from shoal.language.wording import counted
from shoal.model.folders import UNSORTED
from shoal.model.items import Item
from shoal.model.library import Changes, Library
from shoal.model.links import CheckedLink, LinkCheck, archived_copy, summary
from shoal.model.proposals import Proposal, Why, proposal_key
from shoal.protocol.jobs.imports import Report
from shoal.readers.addresses import web_address
from shoal.readers.strings import one_line
from shoal.tree.open_proposals import propose, withdraw
from shoal.tree.titles import is_bare_icon, is_only_address

NOT_IN_LIBRARY = "checked, but not in this library"


def apply_checks(
    links: list[CheckedLink], draft: Library, report: Report, is_junk: Callable[[str], bool]
) -> None:
    by_url: defaultdict[str | None, list[str]] = defaultdict(list)
    for item in draft.items.values():
        by_url[item.url].append(item.id)
    known = [link for link in links if link.check.url in by_url]
    reworded = 0
    for link in known:
        is_updated = False
        for item in [draft.items[key] for key in by_url[link.check.url]]:
            checked = _with_check(item, link.check, draft)
            worded = with_missing_words(
                checked, one_line(link.title), one_line(link.description), is_junk
            )
            if is_bare_icon(draft, item):
                worded = replace(worded, title="")
            draft.items[item.id] = worded
            if worded != checked:
                reworded += 1
                unfile_if_unsettled(draft, item.id)
            is_updated |= worded != checked or checked.link_status != item.link_status
        report.updated += is_updated
        report.already_there += not is_updated
    if len(known) < len(links):
        report.skip(NOT_IN_LIBRARY, len(links) - len(known))
    if known:
        report.remarks.append(f"Links: {summary(known)}.")
    if reworded:
        report.remarks.append(f"{counted(reworded, 'link')} gained a title or a description.")


def with_missing_words(item: Item, title: str, text: str, is_junk: Callable[[str], bool]) -> Item:
    """What a sign-in wall or an error page calls itself is not taken."""
    if item.kind != "bookmark" or (title and is_junk(title)):
        return item
    lacks_title = is_only_address(item) or (is_junk(item.title) and "title" not in item.edited)
    return replace(
        item, title=title if title and lacks_title else item.title, text=item.text or text
    )


def unfile_if_unsettled(draft: Library, item_id: str) -> None:
    """So that it is filed again, by its new words."""
    filing, card = draft.filings.get(item_id), draft.cards.get(item_id)
    is_held = not filing or filing.by_person or (card and card.latched)
    if filing and not is_held and (filing.group == UNSORTED or filing.doubtful):
        waiting = replace(filing, placed="waiting")
        draft.apply(Changes(entries={filing.id: waiting}, cards={item_id: None}))


def _with_check(item: Item, check: LinkCheck, draft: Library) -> Item:
    """Neither an older check nor one that learnt nothing overrules a verdict."""
    last = item.check if item.link_status else None
    if last and last.is_verdict and (last.at > check.at or not check.is_verdict):
        return item
    if check.is_verdict:
        draft.apply(withdraw(draft, [proposal_key(why, item.id) for why in (Why.DEAD, Why.MOVED)]))
        draft.apply(propose(draft, _proposals(item, check)))
    return replace(item, check=check)


def _proposals(item: Item, check: LinkCheck) -> list[Proposal]:
    if item.kind not in ("bookmark", "entry"):  # a saved page or a reference outlives its link
        return []
    reason = one_line(check.reason)
    if check.status == "dead":
        return [Proposal(Why.DEAD, item.id, reason=reason, url=archived_copy(check.url, item.date))]
    if check.status == "moved" and (url := web_address(check.moved_to)):
        return [Proposal(Why.MOVED, item.id, reason=reason, url=url)]
    return []
