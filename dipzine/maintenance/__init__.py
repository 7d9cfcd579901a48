"""Checks, backups and restores."""
