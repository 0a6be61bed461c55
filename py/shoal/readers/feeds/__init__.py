"""Feeds, and lists of them."""
