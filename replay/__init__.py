"""Turns one game's reports into its history and findings."""
