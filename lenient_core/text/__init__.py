"""Plain text: edits, lines and columns, and the limits on size."""
