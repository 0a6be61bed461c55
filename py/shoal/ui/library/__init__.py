"""Importing, browsing and exporting the library."""
