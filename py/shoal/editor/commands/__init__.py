"""What the person can do to the library, as functions that return Changes."""
