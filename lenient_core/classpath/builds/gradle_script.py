"""A Gradle script in Groovy or Kotlin, as a list of statements. It is never run."""

import re
from pathlib import Path
from typing import NamedTuple

from lenient_core.classpath.builds.description import build_file_text
from lenient_core.classpath.files import Files
from lenient_core.classpath.folders import remembered

_TOKEN = re.compile(
    r"""(?P<comment>//.*|/\*(?s:.*?)(?:\*/|\Z))
    | \"\"\"(?s:.*?)(?:\"\"\"|\Z) | '''(?s:.*?)(?:'''|\Z)
    | "(?:\\.|\$\{[^${}\n]*+\}|[^"\n])*+"? | '(?:\\.|[^'\n])*+'?
    | [^"'/{}()\[\];\n]++ | (?s:.)""",
    re.VERBOSE,
)
_STRING = re.compile(r""""((?:\$\{[^${}\n]*+\}|[^"\n])*+)"|'([^'\n]*+)\'""")
_LONGEST_STATEMENT = 20_000
_DEEPEST_BLOCK = 30


class Clause(NamedTuple):
    """A statement, or the header of a block. `within` are the headers of the blocks around it."""

    text: str
    within: tuple[str, ...] = ()

    @property
    def strings(self) -> list[str]:
        return strings_in(self.text)

    def is_in(self, *names: str) -> bool:
        return any(header.startswith(names) for header in self.within)


def strings_in(text: str) -> list[str]:
    return [double or single for double, single in _STRING.findall(text)]


def without_strings(text: str) -> str:
    return _STRING.sub("", text)


@remembered
def read_script(files: Files, path: Path) -> list[Clause]:
    found: list[Clause] = []
    # For each open block, its header and how many brackets were open before it.
    blocks: list[tuple[str, int]] = []
    pieces: list[str] = []
    brackets = 0
    for match in _TOKEN.finditer(f"{build_file_text(files, path)}\n;"):
        token = match[0]
        goes_on = token == "\n" and (brackets > 0 or "".join(pieces[-1:]).rstrip().endswith((",", "=", "+")))
        if match["comment"] or goes_on or (token.isspace() and token != "\n" and not pieces):
            continue
        if token not in ("{", "}", ";", "\n"):
            brackets += (token in "([") - (token in ")]" and brackets > 0)
            pieces.append(token)
            continue
        text, pieces = "".join(pieces).strip()[:_LONGEST_STATEMENT], []
        if text:
            found.append(Clause(text, tuple(header for header, _ in blocks[:_DEEPEST_BLOCK])))
        if token == "{":
            blocks.append((text, brackets))
        brackets = blocks.pop()[1] if token == "}" and blocks else 0
    return found
