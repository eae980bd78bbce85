"""The language's rules on classes: the members that they get unasked, and what they may declare."""
