"""The jobs of a search."""

from shoal.protocol.analysis import Analysis, Keyword, Request
from shoal.protocol.job import Feature, Job

ANALYSE = Job(Feature.SEARCH, "analyse", Request, Analysis)
ARRANGE = Job(Feature.SEARCH, "arrange", tuple[Keyword, ...], tuple[float, ...])
