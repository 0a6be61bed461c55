"""Fits the files of static/data/. It runs on the host, with SciPy and PyTorch; see its README."""
