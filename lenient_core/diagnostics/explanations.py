"""What each diagnostic code means. The texts are in the TOML files beside this one."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple, get_args

from lenient_core.diagnostics.diagnostic import Severity

_FILES = ("codes.toml", "names.toml", "types.toml", "flow.toml", "rules.toml", "lints.toml")
_MARK = re.compile("«(.*?)⇒(.*?)»", re.DOTALL)


class Explanation(NamedTuple):
    """`right` is `wrong` after its fix, and the same where there is none. A few codes have no example."""

    code: str
    severity: str
    summary: str
    text: str
    wrong: str
    right: str
    needs_compile: bool


@cache
def explanations() -> dict[str, Explanation]:
    """In order of severity."""
    tables = {name: tomllib.loads(files(__package__).joinpath(name).read_text("utf-8")) for name in _FILES}
    found = {}
    for severity in get_args(Severity):
        for name, table in tables.items():
            for code, entry in table.get(severity, {}).items():
                example = entry.get("example", "")
                wrong, right = (_MARK.sub(side, example).strip("\n") for side in (r"\1", r"\2"))
                found[code] = Explanation(
                    code, severity, entry["summary"], entry["text"], wrong, right, name != _FILES[0]
                )
    return found
