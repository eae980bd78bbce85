"""What each diagnostic code means. The texts are in codes.toml."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_MARK = re.compile("«(.*?)⇒(.*?)»", re.DOTALL)


class Explanation(NamedTuple):
    """`right` is `wrong` after its fix, and the same where there is none. A few codes have no example."""

    code: str
    severity: str
    summary: str
    text: str
    wrong: str
    right: str


@cache
def explanations() -> dict[str, Explanation]:
    found = {}
    for severity, entries in tomllib.loads(
        files(__package__).joinpath("codes.toml").read_text("utf-8")
    ).items():
        for code, entry in entries.items():
            wrong, right = (_MARK.sub(side, entry.get("example", "")).strip("\n") for side in (r"\1", r"\2"))
            found[code] = Explanation(code, severity, entry["summary"], entry["text"], wrong, right)
    return found
