"""Where cards lie, on the Map and on collages. No numpy."""
