"""What well-known sites are about, for links that say no more than which site they are on."""

import re
import zlib
from dataclasses import dataclass
from functools import cached_property

from shoal.model.items import site_of

# A path, as `address_texts` gives it, that leads to the front page or to signing in.
_FRONT_PATH = re.compile(
    r"(?:[ /]|\b(?:[a-z]{2}|index|home|default|browse|account|(?:log|sign) ?[io]n)\b)*", re.I
)
_DOOR = re.compile(r"^(?:[a-z]{1,2}|www\d|app|web|login|secure|online|accounts?)\.(?=.*\.)")


@dataclass(frozen=True)
class KnownSites:
    packed: bytes  # lines of words, a colon, and the hosts that the words are about; compressed

    @cached_property
    def subjects(self) -> dict[str, str]:
        """A few words for each host. A search does not need them."""
        subjects: dict[str, str] = {}
        for line in zlib.decompress(self.packed).decode().splitlines() if self.packed else ():
            subject, _, hosts = line.partition(":")
            subjects |= dict.fromkeys(hosts.split(), subject)
        return subjects

    def subject(self, url: str, path: str, has_title: bool) -> str:
        """Nothing for a titled page deep in a site, which may be about anything."""
        if has_title and not _FRONT_PATH.fullmatch(path):
            return ""
        site = site_of(url)
        return self.subjects.get(site) or self.subjects.get(_DOOR.sub("", site), "")
