"""Names for sets of items: what a person would call the folder."""
