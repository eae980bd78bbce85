"""Trains the fix chooser: `seeds` makes mistakes, `histories` finds real ones, `__main__` fits."""
