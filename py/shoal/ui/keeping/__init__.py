"""Saving, backups and updates."""
