"""Parses a snippet: what is normal in one gets a hint, and a real mistake gets a repair."""
