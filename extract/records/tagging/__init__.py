"""The two learned models: one says what kind of section each passage is in, and one tags the fields in it."""
