"""Questions put to an archive. Nothing here changes it."""
