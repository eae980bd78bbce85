"""Tells Java from other text, and a file from a snippet, without a parse."""
