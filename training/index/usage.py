"""What each file of the corpus imports, declares and calls.

Patterns read it, since they are fast enough for all.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from lenient_core.syntax.kinds import KEYWORDS
from training.sources import Source

# A library's own code is unlike the code that uses it, so a sample is enough.
LIBRARIES = {
    *(f"spring-projects/spring-{name}" for name in "framework boot security data-jpa data-commons".split()),
    *("jakartaee/persistence", "hibernate/hibernate-orm", "mapstruct/mapstruct", "square/retrofit"),
    *("gwtproject/gwt", "apache/poi", "apache/httpcomponents-client", "x-stream/xstream"),
}
_LIBRARY_FILES = 1500
NOT_CODE = re.compile(
    r'''//[^\n]*|/\*.*?\*/|""".*?"""|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)++\'''', re.DOTALL
)
_HEADER = re.compile(r"^[ \t]*(package|import static|import)\s+([\w.*]+)\s*;", re.MULTILINE)
_CLASS = re.compile(r"(?<![.\w])[A-Z]\w*+")
_DECLARATION = re.compile(
    r"\b([A-Z]\w*+|boolean|byte|char|double|float|int|long|short)"
    r"(?:<[\w<>?,.\[\] ]*>)?((?:\[\])*+) (\w++)((?:\[\])*+) ?[=;,):]"
)
_USE = re.compile(r"(?<![.\w])(\w++)\.(\w++)")
_INNERMOST = re.compile(r"\(([^()]*+)\)")
# In a chain, `#` stands for a call's arguments.
_CHAIN = re.compile(r"(?:\bthis\.|(?<![.\w]))(\w++)(#?)((?:\s*+\.\w++#?)++)")
_BARE_CALL = re.compile(r"(?:[(,;{}=>]|return)\s*+([a-z]\w*+)\(")


class Usage(NamedTuple):
    """`variables` maps names to simple types, and `members` pairs simple types with what is used on them.

    `chains` follow such uses to their end, as in `List.stream#.count#`, where `#` marks a call.
    """

    project: str
    package: str
    imports: list[str]
    static_imports: list[str]
    classes: list[str]
    variables: dict[str, str]
    members: list[tuple[str, str]]
    bare_calls: list[str]
    chains: list[str]


def usages(source: Source) -> Iterator[Usage]:
    for path, text in islice(source.files(), _LIBRARY_FILES if source.name in LIBRARIES else None):
        yield read_usage(project_of(source.name, path), text)


def project_of(repository: str, path: str) -> str:
    """A repository of examples holds many small projects, each with its own choice of libraries."""
    return "" if repository in LIBRARIES or "/src/" not in path else path.partition("/src/")[0]


def read_usage(project: str, text: str) -> Usage:
    code = NOT_CODE.sub("0", text)
    header: dict[str, list[str]] = {"package": [], "import": [], "import static": []}
    end = 0
    for match in _HEADER.finditer(code):
        header[match[1]].append(match[2])
        end = match.end()
    code = code[end:]
    variables = {
        name: type_ + dims + more
        for type_, dims, name, more in _DECLARATION.findall(code)
        if name not in KEYWORDS
    }
    members = {
        (variables.get(receiver, receiver), member)
        for receiver, member in _USE.findall(code)
        if (receiver in variables or receiver[0].isupper()) and member not in KEYWORDS
    }
    return Usage(
        project,
        "".join(header["package"][:1]),
        header["import"],
        header["import static"],
        sorted(set(_CLASS.findall(code))),
        variables,
        sorted(members),
        sorted(set(_BARE_CALL.findall(code)) - KEYWORDS),
        sorted(set(_chains(code, variables))),
    )


def _chains(code: str, variables: dict[str, str]) -> Iterator[str]:
    arguments = []
    while len(pieces := _INNERMOST.split(code)) > 1:
        arguments += pieces[1::2]
        code = "#".join(pieces[::2])
    for receiver, call, members in _CHAIN.findall(";".join([code, *arguments])):
        # A call of a capitalised name is a constructor's.
        label = receiver if call else variables.get(receiver, receiver)
        if label[0].isupper():
            yield label + "".join(members.split())
