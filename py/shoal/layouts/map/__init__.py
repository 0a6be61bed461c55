"""Where the Map's regions and cards lie."""
