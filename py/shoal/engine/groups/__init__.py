"""Filing items in groups, and naming the groups."""
