"""The collage's pool, interest, and what to place or remove next."""
