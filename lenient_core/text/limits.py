"""The error for a text that is too much to read."""


class LimitError(ValueError):
    """The text is past a stated limit on size or nesting."""
