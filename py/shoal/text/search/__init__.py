"""Finding items, over the words and vectors that a library already has."""
