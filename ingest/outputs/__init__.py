"""Writes pages out again, as a searchable PDF or as hOCR."""
