"""Indirect supervision: seeds mistakes in valid code, and remembers the action that undoes each."""
