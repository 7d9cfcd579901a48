"""Full-text index and queries."""
