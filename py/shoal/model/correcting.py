"""The jobs that help the person correct the groups."""

from shoal.model.jobs import Job
from shoal.model.library import Changes
from shoal.model.record import Record


class Moved(Record, frozen=True):
    group: str
    items: tuple[str, ...]


SPLIT_GROUP = Job("correcting.split_group", str, Changes)
BEST_GROUPS = Job("correcting.suggest_groups", list[str], dict[str, list[str]])  # by item
FOLLOWERS = Job("correcting.suggest_followers", Moved, list[str])
