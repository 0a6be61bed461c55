"""Shoal turns a pile of bookmarks, feeds and documents into a named map."""
