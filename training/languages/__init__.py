"""Trains the models that tell Java from other text."""
