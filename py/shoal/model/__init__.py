"""Records, changes and messages that the page and the worker share. No numpy."""
