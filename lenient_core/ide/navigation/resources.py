"""Where a class is named outside code: in a manifest, a layout, a mapping, a build file or a string."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from lenient_core.ide.navigation.search import word_pattern

_SUFFIXES = tuple(
    f".{one}"
    for one in (
        "xml fxml xhtml jsp jspx tag tld jnlp ftl ftlh vm properties factories imports yml yaml json toml "
        "conf policy MF mf bnd pro gradle kts sbt bazel sh bat cmd"
    ).split()
)
# What these hold is about the code, and often about its past.
_PROSE = re.compile(r"(?:.*/)?src/(?:changes|site)(?:/.*)?|docs?(?:/(?!.*\bsrc/).*)?")
_NAME_BEFORE = re.compile(r"[\w$.]*\Z")
_LOGGER = re.compile(r"\A(?:\w+\.)*(?:level|logger)\.")
# Such as `mainClass = "`, `Main-Class: `, `<class name="` or `resultType="`.
_ASKS_FOR_CLASS = re.compile(r"(?i)(?:class(?:.?name)?|type|controller|android:name)(?:\.set)?[ =:>(\"']+\Z")
_ASKS_FOR_ALIAS = re.compile(r"(?:result|parameter|of|java)Type=.\Z")
_VALUE_ENDS = re.compile(r"[\"'<]|[ \t\r]*$", re.MULTILINE)
# A file that is named after a class keeps its name.
_FILE_ENDING = re.compile(r"\.(?:f?xml|properties|json|ya?ml|html)\b")
_STATIC_PROPERTY = re.compile(r"\.\w+\s*=")
_LITERAL = re.compile(r"""//.*|/\*(?s:.*?)\*/|'(?:[^'\\\n]|\\.)*'|("{3}(?s:.*?)"{3}|"(?:[^"\\\n]|\\.)*")""")
_LOOK_BACK = 300


class ClassName(NamedTuple):
    """`nesting` are the simple names from the top-level class to this one."""

    package: str
    nesting: tuple[str, ...]

    @property
    def dotted(self) -> str:
        return ".".join((self.package, *self.nesting)).lstrip(".")

    @property
    def binary(self) -> str:
        return f"{self.package}.{'$'.join(self.nesting)}".lstrip(".")


class ResourceMention(NamedTuple):
    """The place of a class's simple name. Where the name is not `whole`, only its end is written."""

    start: int
    end: int
    written: str
    is_whole: bool
    is_certain: bool


def resources_in(folder: Path, names: list[str]) -> list[Path]:
    """Those of a folder's files in which a framework or a build may find a class by its name."""
    suffixes = (*_SUFFIXES, ".html") if "templates" in folder.parts else _SUFFIXES
    return [folder / name for name in names if name.endswith(suffixes) or lists_services(folder)]


def is_prose(folder: Path) -> bool:
    """For a path from the top of a repository."""
    return bool(_PROSE.fullmatch(folder.as_posix()))


def lists_services(folder: Path) -> bool:
    return folder.parts[-2:] == ("META-INF", "services")


def mentions(text: str, path: Path, name: ClassName) -> Iterator[ResourceMention]:
    """The places in a resource that may stand for a class."""
    simple = name.nesting[-1]
    alias = simple[:1].lower() + simple[1:]
    if simple not in text and alias not in text:
        return
    imported = rf"\bimport\b.{{0,40}}?\b(?:{re.escape(name.dotted)}\b|{re.escape(name.package)}\.\*)"
    is_imported = bool(re.search(imported, text))
    for start, end, written, before in _dotted_names(text, {simple, alias}):
        is_asked_for = bool(_ASKS_FOR_CLASS.search(before) and _VALUE_ENDS.match(text, end))
        if text[start:end] != simple:
            if written == alias and is_asked_for and _ASKS_FOR_ALIAS.search(before):
                yield ResourceMention(start, end, simple, is_whole=False, is_certain=False)
        elif written == name.dotted:
            # A name with no package is an ordinary word in most places.
            if name.package or is_asked_for or lists_services(path.parent):
                yield ResourceMention(
                    start, end, written, is_whole=True, is_certain=text[end : end + 1] != "*"
                )
        elif written[0] == "." and name.dotted.endswith(written):
            # Android leaves out the application's package, and a build file may have it in a variable.
            is_attribute = path.suffix == ".xml" and before.endswith(('="', "='"))
            if is_attribute or before.endswith("}"):
                yield ResourceMention(start, end, written, is_whole=False, is_certain=is_attribute)
        elif written == simple and is_imported and path.suffix == ".fxml":
            if before.endswith(("<", "</")) or _STATIC_PROPERTY.match(text, end):
                yield ResourceMention(start, end, name.dotted, is_whole=True, is_certain=True)
        elif written == simple and (is_imported or is_asked_for):
            yield ResourceMention(start, end, written, is_whole=False, is_certain=False)


def mentions_in_strings(text: str, name: ClassName) -> Iterator[ResourceMention]:
    """In source code, as for `Class.forName` or a query. Only a qualified name counts."""
    if not name.package or f"{name.package}.{name.nesting[0]}" not in text:
        return
    for literal in (one for one in _LITERAL.finditer(text) if one[1]):
        # An escape is no part of the name after it.
        plain, at = re.sub(r"\\.", "  ", literal[1]), literal.start()
        for start, end, written, _ in _dotted_names(plain, name.nesting[-1:]):
            if written == name.dotted:
                yield ResourceMention(at + start, at + end, written, is_whole=True, is_certain=True)


def _dotted_names(text: str, words: Collection[str]) -> Iterator[tuple[int, int, str, str]]:
    """Each word's place, the dotted name that it ends, and the text before that name."""
    for found in re.finditer(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)", text):
        before = text[max(0, found.start() - _LOOK_BACK) : found.start()]
        qualifier = _NAME_BEFORE.search(before)
        assert qualifier
        if not _FILE_ENDING.match(text, found.end()):
            written = _LOGGER.sub("", qualifier[0]).replace("$", ".") + found[0]
            yield found.start(), found.end(), written, before[: qualifier.start()]


def member_mention(text: str, words: Collection[str]) -> int | None:
    """In a resource that names its class: `id="find"`, `onAction="#save"`, `#{total}` or `Shop.open`."""
    word = word_pattern(words).pattern
    found = re.search(rf"=[\"']#?{word}[\"']|[#$@]\{{[^}}\n]*?{word}|\b[A-Z]\w*[.#]{word}", text)
    return found.end() if found else None
