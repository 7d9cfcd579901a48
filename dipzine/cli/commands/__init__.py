"""The commands. Each parses its arguments, calls the `Archive` method of its name, and shows the answer."""
