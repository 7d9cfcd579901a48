"""Reads page images. `scans.py` has the steps."""
