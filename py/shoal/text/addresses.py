"""Words mined from web addresses."""

import re
from functools import lru_cache
from urllib.parse import unquote

_PARTS = re.compile(r"(?:[^:/?#]+://(?:[^/?#]*@)?([^/?#:]*)[^/?#]*)?([^?#]*)([^#]*)")
_SEARCHED = re.compile(r"[?&](?:q|query|search|search_query|title)=([^&]*)")
_ENDING = re.compile(r"\.\w{2,5}$")
# Asking for whole syllables on both sides leaves random identifiers in one unknown piece.
_CASE_CHANGE = re.compile(r"[A-Z](?<=[a-z]{2}[A-Z])(?=[a-z]{2})")
_HOST_DEBRIS = re.compile(r"^(?:www\d?|m|[a-z]{2}(?=\..*\.))\.|(?:\.(?:com?|org|ac|net))?\.\w+$")


def address_texts(url: str) -> tuple[str, str]:
    """The site's name, and the words of the path and of any search, parted by punctuation."""
    parts = _PARTS.match(url)
    assert parts  # every part is optional
    host, path, query = parts.groups("")
    path = _ENDING.sub("", path)
    if query:
        path = "/".join([path, *_SEARCHED.findall(query)])
    path = unquote(path).replace("_", " ").replace("+", " ").replace("-", " ")
    path = path.replace(".", "/").replace("/", " / ")
    return _site_name(host), path if path.islower() else _CASE_CHANGE.sub(r" \g<0>", path)


@lru_cache(maxsize=4096)
def _site_name(host: str) -> str:
    is_numeric = host.replace(".", "").isdigit() or host.startswith("[")
    return "" if is_numeric else _HOST_DEBRIS.sub("", host.lower()).replace(".", "/")
