"""The collage's agent: what it chooses next, and how it explains its choices."""
