"""The board that holds every item."""
