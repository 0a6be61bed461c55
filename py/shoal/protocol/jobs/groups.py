"""The jobs that make the groups and help to correct them."""

from shoal.model.library import Changes
from shoal.model.record import Record
from shoal.protocol.job import Feature, Job


class GroupDescription(Record, frozen=True):
    phrases: tuple[str, ...] = ()
    central: tuple[str, ...] = ()  # items
    related: tuple[str, ...] = ()  # groups


DESCRIBE_GROUP = Job(Feature.GROUPS, "describe_group", str, GroupDescription)
SPLIT_GROUP = Job(Feature.GROUPS, "split_group", str, Changes)

# New folders by topic inside the group with this id, or for everything.
SORT_BY_TOPIC = Job(Feature.GROUPS, "sort_by_topic", str, Changes)
# Makes the changes, then files, names and places whatever they leave without.
ORGANISE = Job(Feature.GROUPS, "organise", Changes, Changes)
# Moves into these new, empty groups the items that their names are about.
DRAW_ITEMS = Job(Feature.GROUPS, "draw_items", list[str], Changes)
