"""What a file says of whole games, as against their seasons: results, charts, variants and other postal games."""
