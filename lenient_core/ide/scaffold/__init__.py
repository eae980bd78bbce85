"""Adds to a wrapped snippet what it needs in order to compile. `rounds.py` is the way in."""
