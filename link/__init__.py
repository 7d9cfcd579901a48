"""Which statements are about the same zine, issue or game."""
