"""The collage: its board, its agent's controls and its settings."""
