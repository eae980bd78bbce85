"""The name ranker: which variable, method or class belongs at a place, with or without a written name.

`slots.slot_of` describes the place, and `ranker.rank_names` orders what could stand there.
"""
