"""Pointer gestures, one small state a file."""
