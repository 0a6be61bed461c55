"""The board, the views and the panels."""
