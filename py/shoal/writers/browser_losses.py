"""What a browser cannot take of a tree, counted. What the tree does not have goes unmentioned."""

from shoal.dialects.addresses import is_parsable
from shoal.dialects.firefox import LONGEST_TITLE, QUERY, is_too_long
from shoal.dialects.tags import for_firefox
from shoal.language.wording import counted, listed
from shoal.model.folders import ROOTS, Entry
from shoal.model.sources import Snapshot
from shoal.writers.firefox_queries import count_empty_queries


def chromes_losses(tree: Snapshot) -> str:
    links = tree.links()
    folders = [folder for folder in tree.folders.values() if folder.id not in ROOTS]
    searches = sum(link.is_keyword_search for link in links)
    refused = sum(link.url.startswith(QUERY) or not is_parsable(link.url) for link in links)
    dropped = [
        _some(len(tree.entries) - len(links), "separator"),
        _some(sum(not tree.links(folder.id) for folder in folders), "empty folder"),
        _texts(tree),
        _some(sum(bool(link.tags) for link in links), "link", before="the tags of "),
        _some(sum(bool(link.uses) for link in links) - searches, "keyword"),
        _some(sum(bool(folder.created) for folder in folders), "folder", before="the dates of "),
        _some(refused, "address that it cannot read", "addresses that it cannot read"),
    ]
    twins = len(folders) - len({(folder.parent, folder.name) for folder in folders})
    return _sentences(
        ("Chrome leaves out {}.", listed([each for each in dropped if each])),
        ("Chrome makes no bookmark of {}.", _some(searches, "keyword search", "keyword searches")),
        ("Chrome joins {} to another of the same name and place.", _some(twins, "folder")),
    )


def firefoxs_losses(tree: Snapshot) -> str:
    links = tree.links()
    too_long = sum(is_too_long(link.url) for link in links)
    dropped = [
        _texts(tree),
        _some(too_long, "link", after=" with an address of over 65,536 characters"),
        _some(_spare_keywords(links), "keyword", after=", as it allows one keyword for one link"),
    ]
    titles = [*(link.title or "" for link in links), *(f.name for f in tree.folders.values())]
    long_titles = sum(len(title) > LONGEST_TITLE for title in titles)
    queries = _some(count_empty_queries(tree), "saved search", "saved searches")
    tags = {tag for link in links for tag in link.tags}
    respelt = _some(sum(for_firefox(tag) != tag for tag in tags), "tag")
    wrapped = sum(not (is_parsable(link.url) or is_too_long(link.url)) for link in links)
    return _sentences(
        ("Firefox leaves out {}.", listed([each for each in dropped if each])),
        ("Firefox cuts {} at 4,096 characters.", _some(long_titles, "title")),
        ("{} will show nothing, for want of the folder to look in.", queries),
        ("The file respells {}: Firefox allows no comma and at most 100 characters.", respelt),
        (
            "Firefox cannot read the address of {}, so there the bookmark opens it as text.",
            _some(wrapped, "link"),
        ),
    )


def _spare_keywords(links: list[Entry]) -> int:
    """A keyword that is given later takes the place of the link's own, and leaves any other."""
    uses = ((link.url, dict(link.uses)) for link in links if link.uses)
    given = [
        ((url, each.get("post_data")), each["shortcuturl"].lower())
        for url, each in uses
        if "shortcuturl" in each
    ]
    return len(set(given)) - len(set(dict(given).values()))


def _texts(tree: Snapshot) -> str:
    number = sum(bool(node.text) for node in tree.below())
    return _some(number, "description or note", "descriptions or notes")


def _some(number: int, noun: str, plural: str = "", *, before: str = "", after: str = "") -> str:
    return f"{before}{counted(number, noun, plural)}{after}" if number else ""


def _sentences(*forms: tuple[str, str]) -> str:
    return " ".join(form.format(what) for form, what in forms if what)
