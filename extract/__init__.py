"""What one file's pages state. Knows nothing of other files."""
