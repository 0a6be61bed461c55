"""The list of proposals that the person works through."""
