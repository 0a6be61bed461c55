"""The steps from each stored format to the next.

A step works on plain JSON values and imports no record, since records go on changing.
"""

from importlib import import_module

from shoal.model.library import Table


def migrate(tables: dict[str, Table], version: int) -> None:
    """Rewrite the tables of this version into those of the next. Few visits need a step."""
    import_module(f"{__name__}.from_{version}").migrate(tables)
