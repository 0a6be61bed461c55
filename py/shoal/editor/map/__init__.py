"""The Map's regions and labels, derived from its cards."""
