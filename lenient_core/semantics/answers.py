"""The three answers. Only `NO` may become an error."""

from enum import IntEnum


class Answer(IntEnum):
    """Ordered, so that `min` means "all of" and `max` means "any of"."""

    NO = 0
    MAYBE = 1
    YES = 2

    def __bool__(self) -> bool:
        raise TypeError("compare an answer with YES or NO")


NO, MAYBE, YES = Answer


def answer(holds: bool) -> Answer:
    return YES if holds else NO
