"""Writes the archive for other programs."""
