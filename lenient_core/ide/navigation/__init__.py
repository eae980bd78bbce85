"""Definitions, references, renaming and the search for symbols, across a project's files."""
