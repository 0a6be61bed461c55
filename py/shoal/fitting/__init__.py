"""Fits the files of static/data/, whose README says how. The page does not ship this."""
