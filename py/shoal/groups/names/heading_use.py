"""How one library uses the headings."""

import numpy as np

from shoal.groups.names.mentions import PLAINLY, mentions
from shoal.groups.names.name import Glossary
from shoal.numerics.arrays import Floats, unit_rows
from shoal.numerics.words import Words

# The cosine to a heading that the items which say it need, together. In one library "training"
# is about models, and in another about trains.
SAME_SENSE = 0.1
ONE_SUBJECT = 0.6, 0.75  # the lengths of the items' mean vector between which it comes to have one
FEW_ITEMS = 10  # imagined ones at zero, since a few items always have a long mean
USUAL_LIBRARY = 300  # items. A smaller one's counts say little


class HeadingUse:
    def __init__(self, glossary: Glossary, words: Words, meanings: Floats) -> None:
        headings = glossary.headings
        every = map(glossary.heading, range(len(headings.all)))
        said = mentions(words, list(map(glossary.wordings, every)))
        # "Blog" in an address says what kind of page it is, but "Docker" what it is about.
        said = said.where((said.data == PLAINLY) | headings.needs_mention[said.indices])
        is_meant = glossary.senses(unit_rows(said.T @ meanings)) > SAME_SENSE
        self.said = said.where(is_meant[said.indices])  # rows by headings
        counts = headings.summed(self.said.column_lengths.astype(np.float32))
        self.shares: Floats = (1 + counts) / (USUAL_LIBRARY + len(meanings))  # with all under each
        likeness = np.linalg.norm(meanings.sum(axis=0)) / (len(meanings) + FEW_ITEMS)
        self.narrowness = float(np.interp(likeness, ONE_SUBJECT, (0, 1)))  # 1 for one subject
