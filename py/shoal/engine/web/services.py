"""The requests that Wikipedia, Crossref and OAI-PMH repositories take."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from shoal.model.errors import RefusalError
from shoal.protocol.jobs.web import Harvest, Seed

EXTRACTS_PER_CALL = 20  # TextExtracts gives no more, and only of introductions
SECONDS_BETWEEN_SEARCHES = 1.0  # Crossref's limit for anonymous searches; polite for the others
CROSSREF_WORKS = "https://api.crossref.org/works"
OAI_ARGUMENTS = {"verb", "metadataPrefix", "resumptionToken", "identifier"}


def wikipedia_url(seed: Seed, wanted: int, continuation: Mapping[str, str]) -> str:
    wiki = seed.wiki.strip()
    if re.fullmatch(r"[a-zA-Z][a-zA-Z-]{1,15}", wiki):
        wiki = f"https://{wiki.lower()}.wikipedia.org/w/api.php"
    elif not re.fullmatch(r"https?://[^\s?#]+", wiki):
        raise RefusalError("Name the wiki by its language, such as en or de, or by its api.php.")
    arguments = {
        "action": "query",
        "format": "json",
        "formatversion": 2,
        "origin": "*",  # without it the answer is closed to other sites
        "generator": "search",
        "gsrsearch": seed.query,
        "gsrlimit": min(wanted, EXTRACTS_PER_CALL),
        "prop": "extracts|info|pageimages",
        "exintro": 1,
        "explaintext": 1,
        "exlimit": EXTRACTS_PER_CALL,
        "inprop": "url",
        "piprop": "thumbnail",
        "pithumbsize": 500,
    }
    return f"{wiki}?{urlencode(arguments | dict(continuation))}"


def crossref_url(seed: Seed) -> str:
    """One call gives up to 1,000 works."""
    arguments = {
        "query.bibliographic": seed.query,
        "rows": seed.count,
        "select": "DOI,title,abstract,author,issued,subject,type,container-title,volume,issue,page",
    }
    return f"{CROSSREF_WORKS}?{urlencode(arguments)}"


def oai_url(address: str, harvest: Harvest, continuation: Mapping[str, str]) -> str:
    """People paste a request as often as the base address. A token excludes other arguments."""
    base, _, query = address.partition("#")[0].partition("?")
    given = {name: value for name, value in parse_qsl(query) if name not in OAI_ARGUMENTS}
    selection = {name: given.pop(name, "") for name in ("set", "from", "until")}
    selection |= {
        name: value for name, value in (("set", harvest.set), ("from", harvest.since)) if value
    }
    first = {"metadataPrefix": "oai_dc"} | {
        name: value for name, value in selection.items() if value
    }
    return f"{base}?{urlencode({**given, 'verb': 'ListRecords', **(continuation or first)})}"
