"""The job that keeps the library's index ready."""

from shoal.protocol.job import Feature, Job

# Brings the worker's caches up to date, so that the next import or search need not. The request
# says whether the index may be stored for the next visit.
WARM_UP = Job(Feature.INDEX, "warm_up", bool, bool)
