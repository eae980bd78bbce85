"""Measures the semantic layer against javac."""
