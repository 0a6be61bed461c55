"""Feeds, pages and searches of the web, and reading what they bring."""
