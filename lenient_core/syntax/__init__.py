"""The lexer, the exact parser and the tree. This layer knows nothing of repair."""
