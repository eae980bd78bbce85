"""The difference between two texts, as edits."""

import re
from difflib import SequenceMatcher
from itertools import accumulate

from lenient_core.text.edits import Edit


def edits_between(old: str, new: str) -> tuple[Edit, ...]:
    """Edits that turn `old` into `new`. A line that stays has only its indentation changed."""
    before, after = (re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text) for text in (old, new))
    starts = list(accumulate(map(len, before), initial=0))
    matcher = SequenceMatcher(
        None, [line.lstrip(" \t") for line in before], [line.lstrip(" \t") for line in after]
    )
    edits = []
    for change, first, stop, new_first, new_stop in matcher.get_opcodes():
        if change != "equal":
            edits.append(Edit(starts[first], starts[stop], "".join(after[new_first:new_stop])))
            continue
        for at, line in zip(range(first, stop), after[new_first:new_stop], strict=True):
            if line != before[at]:
                code = len(line.lstrip(" \t"))
                edits.append(Edit(starts[at], starts[at + 1] - code, line[: len(line) - code]))
    return tuple(edits)
