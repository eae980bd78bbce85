"""Completion. `proposals.complete` is the way in."""
