"""The canvas that the Map and the collages share."""
