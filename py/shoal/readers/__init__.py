"""Bytes to items, one module a format."""
