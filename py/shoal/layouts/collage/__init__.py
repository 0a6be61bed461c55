"""Where a collage's cards lie."""
