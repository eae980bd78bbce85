"""Trains the fix chooser: the seeds make mistakes, `histories` finds real ones, and `__main__` fits."""
