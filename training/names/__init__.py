"""Trains the name ranker: `renamings` reads histories, `seeding` makes wrong names, `__main__` fits."""
