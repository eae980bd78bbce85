"""Guesses at what `semantics` left unknown: TypeFix, and the ranking of classes, types and names."""
