"""Turns a file into pages of words, with their boxes and marks."""
