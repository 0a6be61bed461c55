"""The groups that a library has, as naming takes them."""

from collections.abc import Iterable, Mapping

import numpy as np

from shoal.engine.groups.classify import has_topic
from shoal.groups.names.name import Glossary, Name
from shoal.groups.names.paths import NONE
from shoal.groups.names.roster import Standing
from shoal.model.folders import TOP, UNSORTED
from shoal.model.library import Library
from shoal.numerics.arrays import Ints
from shoal.tree.groups import Tree

NO_NAME = Name(frozenset())


class StandingGroups:
    def __init__(self, glossary: Glossary, library: Library) -> None:
        groups = [library.groups[key] for key in Tree(library).below(TOP)]
        self.ids = [group.id for group in groups]
        self._columns = {key: column for column, key in enumerate(self.ids)} | {UNSORTED: NONE}
        former = [(n, text) for n, group in enumerate(groups) for text in group.former_names]
        names = [glossary.name(group.name) if has_topic(group) else NO_NAME for group in groups]
        self.standing = Standing(
            names + [glossary.name(text) for _, text in former],
            np.append(self.columns(group.above for group in groups), np.full(len(former), NONE)),
            np.array([*range(len(groups)), *(column for column, _ in former)], np.intp),
            np.array([group.is_imported for group in groups] + [True] * len(former), bool),
        )

    def columns(self, group_ids: Iterable[str]) -> Ints:
        return np.array([self._columns.get(key, NONE) for key in group_ids], np.intp)

    def homes(self, item_ids: Iterable[str], groups: Mapping[str, str]) -> Ints:
        return self.columns(groups.get(key, UNSORTED) for key in item_ids)
