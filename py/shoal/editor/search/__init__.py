"""The state and the geometry of search and its four views."""
