"""The server's features, a module each."""
