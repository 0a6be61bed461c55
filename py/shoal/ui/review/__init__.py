"""Accepting and refusing what Shoal proposes."""
