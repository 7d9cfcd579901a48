"""Stored pages: their text, their corrections and their images."""
