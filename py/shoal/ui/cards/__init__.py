"""Editing cards, on whichever board is showing."""
