"""The error for code that cannot be converted."""


class UnsupportedSyntaxError(ValueError):
    """The code uses syntax that javalang has no nodes for."""
