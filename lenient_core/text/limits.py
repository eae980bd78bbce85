"""What can be read: the releases of Java, and the error for a text that is too much."""

RELEASES = range(8, 26)
# Those after so many are only counted.
MOST_COMPILE_ERRORS = 100


class LimitError(ValueError):
    """The text is past a stated limit on size or nesting."""


def check_release(release: int | None) -> None:
    if release not in (None, *RELEASES):
        raise ValueError(f"the release must be from {RELEASES[0]} to {RELEASES[-1]}, not {release}")
