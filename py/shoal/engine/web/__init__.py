"""Feeds, pages and other sources on the web."""
