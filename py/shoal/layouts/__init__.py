"""Numbers to coordinates: the field, the Map and the projections."""
