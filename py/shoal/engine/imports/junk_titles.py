"""Telling a real title from an address, or from what an error page says."""

from collections.abc import Callable

from shoal.engine.host import Host
from shoal.text.fields import is_junk


async def junk_title_test(host: Host) -> Callable[[str], bool]:
    titles = frozenset((await host.asset("junk-titles.txt")).decode().splitlines())
    return lambda title: is_junk(title, titles)
