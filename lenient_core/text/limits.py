"""What can be read: the releases of Java, and the error for a text that is too much."""

RELEASES = range(8, 26)


class LimitError(ValueError):
    """The text is past a stated limit on size or nesting."""
