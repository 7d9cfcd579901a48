"""Puts the pages of a scan in reading order: booklets in printer's order, and backs scanned after fronts."""
