"""Checking links. The page and the links command differ only in how they send a request."""
