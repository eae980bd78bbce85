"""Lets the types judge: what a fix should write, and whether its result would compile."""
