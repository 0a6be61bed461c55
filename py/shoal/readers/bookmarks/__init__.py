"""Browsers' bookmarks, and other lists of links."""
