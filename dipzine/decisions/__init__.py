"""Checks what the archivist says, and makes its entry for the log. `Archive` appends it."""
