"""Putting groups and filings straight into a library."""

from shoal.engine.groups.filing import filed
from shoal.model.library import Changes


def put_groups(library, groups):
    library.apply(Changes(folders=dict(groups)))


def put_filings(library, filings):
    library.apply(filed(library, dict(filings)))


def filing_of(library, item_id):
    home = library.filings[item_id]
    return home.group, home.placed
