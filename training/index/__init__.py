"""Builds the API index. Run it as `python -m training.index`."""
