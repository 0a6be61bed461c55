"""Subgroups of which their group's name would not be true."""

from collections.abc import Callable

import numpy as np

from shoal.groups.names.headings import NO_HEADING
from shoal.groups.names.namer import Option
from shoal.groups.names.nodes import GroupNode

FOREIGN = 0.2  # a subgroup with a smaller share under its group's heading does not belong there


def take_strays(node: GroupNode, best: Callable[[GroupNode], Option | None]) -> list[GroupNode]:
    """Take out the new parts that are about something else than the node will be named for."""
    wanted = best(node)
    if not wanted or wanted.heading == NO_HEADING:
        return []
    strays = [
        part
        for part, offer in node.movable()
        if offer.shares[wanted.heading] < FOREIGN and (part.parts or _has_heading(best(part)))
    ]
    if not strays:
        return []
    left = np.setdiff1d(node.rows, np.concatenate([part.rows for part in strays]))
    if not len(left):
        return []
    node.rows, node.parts = left, [part for part in node.parts if part not in strays]
    return strays


def _has_heading(option: Option | None) -> bool:
    return option is not None and option.is_true and option.heading != NO_HEADING
