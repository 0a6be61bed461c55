"""Correcting the groups and the items."""
