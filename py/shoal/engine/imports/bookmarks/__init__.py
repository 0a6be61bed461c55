"""Bringing a file's folders into the library, and merging a newer export of them three ways."""
