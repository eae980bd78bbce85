"""Where new imports and declarations go in a text, in its own line ends and indentation."""

import re
from collections.abc import Iterable
from itertools import takewhile

from lenient_core.text.edits import Edit
from lenient_core.types.header import Header, Import
from lenient_core.types.parts import HEADER, Part

_NEWLINE = re.compile(r"\r\n?|\n")
_REST_OF_LINE = re.compile(r"[ \t]*(?:/\*[^\r\n]*?\*/[ \t]*)?(?://[^\r\n]*)?(?=[\r\n]|\Z)")
_INDENT = re.compile(r"[ \t]*")


def newline_of(text: str) -> str:
    match = _NEWLINE.search(text)
    return match[0] if match else "\n"


def line_start(text: str, offset: int) -> int:
    start = text.rfind("\n", 0, offset) + 1
    return max(start, text.rfind("\r", start, offset) + 1, text.startswith("\ufeff"))


def rest_of_line(text: str, offset: int) -> int:
    """The end of the line if only comments follow on it, and else `offset`."""
    rest = _REST_OF_LINE.match(text, offset)
    return rest.end() if rest else offset


def indent_at(text: str, offset: int) -> str:
    match = _INDENT.match(text, line_start(text, offset))
    return match[0] if match else ""


def insert_before(text: str, part: Part, line: str) -> Edit:
    """Puts a line above `part` and the comments that belong to it."""
    at = _with_comments(text, part.start)
    return Edit(at, at, _NEWLINE.sub(newline_of(text), line + "\n") + indent_at(text, at))


def insert_after(text: str, part: Part, line: str, indent: str | None = None) -> Edit:
    at = rest_of_line(text, part.end)
    indent = indent_at(text, part.start) if indent is None else indent
    return Edit(at, at, "".join(newline_of(text) + (each and indent + each) for each in line.split("\n")))


def _with_comments(text: str, at: int) -> int:
    while not text[(start := line_start(text, at)) : at].strip() and start > 1:
        above = line_start(text, start - (2 if text.startswith("\r\n", start - 2) else 1))
        line = text[above:start].strip()
        opening = text.rfind("/*", 0, start) if line.endswith("*/") else -1
        if line.startswith("//"):
            at = text.index("//", above)
        elif opening >= 0 and not text[line_start(text, opening) : opening].strip():
            at = opening
        else:
            break
    return at


def import_edits(text: str, root: Part, header: Header, wanted: Iterable[Import]) -> list[Edit]:
    """Adds each import in order beside those most like it. One that is there already is not added again."""
    new = sorted({import_ for import_ in wanted if not header.has(import_)}, key=_order)
    body = next((part for part in root.parts if part.kind not in HEADER and part.kind != ";"), None)
    present = [(import_, part) for import_, part in header.imports if not body or part.start < body.start]
    if not new:
        return []
    if present:
        return _among(text, present, new)
    groups = [[str(import_) for import_ in new if import_.static == static] for static in (False, True)]
    block = "\n\n".join("\n".join(group) for group in groups if group)
    if header.package_part:
        return [insert_after(text, header.package_part, "\n" + block)]
    at = line_start(text, _with_comments(text, body.start)) if body else len(text)
    if body and "*/" in text[at : body.start] and "/*" not in text[at : body.start]:
        at = body.start
    return [Edit(at, at, (block + "\n\n").replace("\n", newline_of(text)))]


def _among(text: str, present: list[tuple[Import, Part]], new: list[Import]) -> list[Edit]:
    edits = []
    for static in (False, True):
        group = [import_ for import_ in new if import_.static == static]
        peers = [(import_, part) for import_, part in present if import_.static == static]
        lines = "\n".join(map(str, group))
        if group and not peers:
            edits.append(insert_after(text, present[-1][1], "\n" + lines))
        for import_ in group if peers else ():
            likeness = [_shared_segments(import_, other) for other, _ in peers]
            alike = [peer for peer, shared in zip(peers, likeness, strict=True) if shared == max(likeness)]
            earlier = [(other.name, part) for other, part in alike if other.name < import_.name]
            if earlier:
                edits.append(insert_after(text, max(earlier, key=lambda peer: peer[0])[1], str(import_)))
            else:
                edits.append(insert_before(text, alike[0][1], str(import_)))
    return edits


def _shared_segments(first: Import, second: Import) -> int:
    pairs = zip(first.name.split("."), second.name.split("."), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _order(import_: Import) -> tuple[bool, str]:
    return import_.static, import_.name
