"""Bringing a file's tree into the library, and following a newer export of it."""
