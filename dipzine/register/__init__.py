"""The register: one entry for each game from every source, and the ratings and lists that follow from it."""
