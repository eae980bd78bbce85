"""What a tree means: names, types, constants and flow. It guesses nothing, and says what it does not know.

`model.Model` is the way in.
"""
