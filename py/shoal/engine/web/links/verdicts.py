"""What the answers to a link say about it."""

from collections.abc import Sequence
from http import HTTPStatus

from bs4 import BeautifulSoup, ParserRejectedMarkup
from bs4.filter import SoupStrainer

from shoal.engine.web.links.addresses import has_secret, is_deep, is_home_page, is_sign_in
from shoal.engine.web.statuses import moved_for_good
from shoal.language.wording import shorten
from shoal.model.errors import RefusalError
from shoal.model.links import CheckedLink, LinkCheck
from shoal.protocol.network import Answer, explain_status
from shoal.readers.documents.document import OPENING_LENGTH, TITLE_LENGTH
from shoal.readers.file import File
from shoal.readers.strings import one_line

GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


def judge(url: str, answers: Sequence[Answer], now: int) -> CheckedLink:
    """`answers` are the redirects, if they can be seen, and then the last answer."""
    last = answers[-1]
    is_redirected = last.url.partition("#")[0] != url.partition("#")[0]
    if is_redirected and is_sign_in(last.url) and not is_sign_in(url):
        return CheckedLink(LinkCheck(url, now, "unknown", "It leads to a sign-in page."))
    if not last.is_success:
        reason = explain_status(last.status)
        return CheckedLink(
            LinkCheck(url, now, "dead" if last.status in GONE else "unknown", reason)
        )
    if is_redirected and is_deep(url) and is_home_page(last.url, url):
        return CheckedLink(LinkCheck(url, now, "suspect", "It now leads to a home page."))
    check = LinkCheck(url, now, "alive")
    if (moved := moved_for_good(answers)) and not has_secret(moved):
        if "#" in url and "#" not in moved:  # as a browser carries it over
            moved += url[url.index("#") :]
        if moved != url:
            reason = f"It has moved for good (HTTP {answers[0].status})."
            check = LinkCheck(url, now, "moved", reason, moved)
    return CheckedLink(check, *_title_and_description(last))


def _title_and_description(answer: Answer) -> tuple[str, str]:
    if not answer.data:
        return "", ""
    try:
        text = File("", answer.data, answer.url, charset=answer.charset).text
        head = BeautifulSoup(text, "html.parser", parse_only=SoupStrainer(["title", "meta"]))
    except (RefusalError, ParserRejectedMarkup):
        return "", ""
    meta = {
        str(tag.get("property") or tag.get("name", "")).lower(): one_line(
            str(tag.get("content", ""))
        )
        for tag in reversed(head.find_all("meta"))
    }
    title = one_line(head.title.get_text() if head.title else "") or meta.get("og:title", "")
    description = meta.get("description") or meta.get("og:description", "")
    return shorten(title, TITLE_LENGTH), shorten(description, OPENING_LENGTH)
