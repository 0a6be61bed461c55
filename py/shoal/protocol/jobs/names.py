"""The jobs that propose names."""

from shoal.protocol.job import Feature, Job

# Other names for the group with this id, best first.
NAME_CHOICES = Job(Feature.GROUPS, "name_choices", str, list[str])
