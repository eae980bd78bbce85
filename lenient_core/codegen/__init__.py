"""Writes Java into a text: imports, types by their short names, and new lines in the text's own layout."""
