"""Words, the dictionary, vectors and the search index."""
