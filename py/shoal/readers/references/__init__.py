"""Bibliographic references."""
