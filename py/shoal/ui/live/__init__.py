"""The browser's own bookmarks, in the extension."""
