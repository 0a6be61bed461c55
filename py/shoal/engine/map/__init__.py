"""Giving items their cards on the Map."""
