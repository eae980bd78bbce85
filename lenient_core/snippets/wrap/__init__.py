"""Writes a snippet as a compilation unit."""
