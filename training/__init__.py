"""Builds the corpus and trains the models. It is not part of the wheel."""
