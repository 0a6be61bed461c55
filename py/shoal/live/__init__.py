"""Changing a browser's own bookmarks in place. It needs no browser but through `Bookmarks`."""
