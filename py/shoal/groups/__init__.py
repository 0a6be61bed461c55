"""Keywords, clusters and their names."""
