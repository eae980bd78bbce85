"""The names of the JDK's parameters, which `ct.sym` lacks, from `src.zip`.

Patterns read the sources, since parsing them all would take minutes.
"""

import re
from functools import lru_cache
from zipfile import ZipFile

from lenient_core.classpath.signatures import CONSTRUCTOR, ClassInfo, simple_name
from training.index.usage import NOT_CODE

_ANNOTATION = re.compile(r"@(?!interface\b)[\w.]+(?:\([^()]*\))?")
_ARGUMENTS = re.compile(r"<[\w\s?,.&\[\]]*+>")
_PIECE = re.compile(
    r"[{}]|(?<![.\w])(?:(?:class|interface|enum|record)\s+(?P<type>\w+)"
    r"|(?P<method>\w++)\s*+\((?P<params>[\w\s,.\[\]]++)\))"
)
_PARAMETER = re.compile(r"\s*(?:final\s+)?(?:\w+\.)*(\w+)\b([\s.\[\]]+)(\w+)([\s\[\]]*)")
# A class's name without its package, a method's name, and its parameters' simple types.
_Key = tuple[str, str, tuple[str, ...]]


def name_parameters(info: ClassInfo, sources: ZipFile, entry: str) -> None:
    declared = _declared(sources, entry)
    top = entry.removesuffix(".java").partition("/")[2]
    owner = info.name[top.rfind("/") + 1 :]
    for name, overloads in info.members.items():
        written = simple_name(owner) if name == CONSTRUCTOR else name
        for at, member in enumerate(overloads):
            if member.params:
                names = declared.get((owner, written, tuple(param.label for param in member.params)), ())
                if not names and name == CONSTRUCTOR and len(info.components) == len(member.params):
                    names = info.components
                elif not names and name == "valueOf" and info.kind == "enum":
                    names = ("name",)
                overloads[at] = member._replace(param_names=names)


@lru_cache(maxsize=4)
def _declared(sources: ZipFile, entry: str) -> dict[_Key, tuple[str, ...]]:
    try:
        return declared_parameters(sources.read(entry).decode(errors="replace"))
    except KeyError:
        return {}


def declared_parameters(text: str) -> dict[_Key, tuple[str, ...]]:
    code, count = _ANNOTATION.sub(" ", NOT_CODE.sub(" ", text)), 1
    while count:
        code, count = _ARGUMENTS.subn(" ", code)
    found = {}
    # For each open brace, the class whose body it starts, or "".
    blocks: list[str] = []
    upcoming = ""
    for piece in _PIECE.finditer(code):
        if piece[0] == "{":
            blocks.append(upcoming)
            upcoming = ""
        elif piece[0] == "}":
            del blocks[-1:]
        elif piece["type"]:
            upcoming = piece["type"]
        elif all(blocks):
            written = piece["params"].split(",")
            params = [match for param in written if (match := _PARAMETER.fullmatch(param))]
            if len(params) == len(written):
                types = (p[1] + "[]" * (p[2].replace("...", "[") + p[4]).count("[") for p in params)
                found[".".join(blocks), piece["method"], tuple(types)] = tuple(p[3] for p in params)
    return found
