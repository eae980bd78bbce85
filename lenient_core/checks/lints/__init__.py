"""Lints: warnings on code that parses, but is almost surely not what its author meant. A file for each.

`syntactic` runs those that need only the text, for every analysis. `typed` runs those that need to know what
names mean, together with the compile errors.
"""
