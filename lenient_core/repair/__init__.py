"""Finds the edits that make broken Java parse, and words them as diagnostics."""
