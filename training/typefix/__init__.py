"""Trains TypeFix and fits the weights that combine it with the index."""
