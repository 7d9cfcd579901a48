"""The web site and its API."""
