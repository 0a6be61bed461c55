"""Thin wrappers over the browser's APIs."""
