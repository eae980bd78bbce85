"""A text's imports as plain values, and the edits that add more."""

import re
from collections.abc import Collection, Iterable
from itertools import takewhile
from typing import NamedTuple

from lenient_core.classpath.signatures import simple_name
from lenient_core.codegen.placement import (
    insert_after,
    insert_before,
    line_start,
    newline_of,
    start_with_comments,
)
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_ONLY_IMPORTS = re.compile(r"([\r\n]*)(import [^;]+;(?:[\r\n]+import [^;]+;)*)([\r\n]*)")


class Import(NamedTuple):
    """`name` ends in `.*` for an import on demand, and starts with `module ` for a module's."""

    name: str
    static: bool = False

    def __str__(self) -> str:
        return f"import static {self.name};" if self.static else f"import {self.name};"

    @property
    def simple(self) -> str:
        return simple_name(self.name)

    @property
    def container(self) -> str:
        return self.name.rpartition(".")[0]


class Header(NamedTuple):
    """A text's package, and its imports in order, each with its declaration."""

    package: str
    imports: list[tuple[Import, ast.Ast]]

    @property
    def wildcards(self) -> list[str]:
        """The packages and classes whose classes are all imported."""
        return [one.container for one, _ in self.imports if one.simple == "*" and not one.static]

    @property
    def static_wildcards(self) -> list[str]:
        return [one.container for one, _ in self.imports if one.simple == "*" and one.static]

    def has(self, wanted: Import) -> bool:
        return any(import_ == wanted for import_, _ in self.imports)


def read_header(root: ast.Root) -> Header:
    imports: list[tuple[Import, ast.Ast]] = []
    for node in root.imports:
        if node.name:
            name = f"{node.name.dotted}.*" if node.is_on_demand else node.name.dotted
            imports.append((Import(f"module {name}" if node.is_module else name, node.is_static), node))
    return Header(root.package_name, imports)


def import_edits(
    text: str, root: ast.Root, wanted: Iterable[Import], avoided: Collection[ast.Ast] = ()
) -> list[Edit]:
    """Adds each import that is not there, in order beside those most like it that are not `avoided`."""
    header = read_header(root)
    new = sorted({import_ for import_ in wanted if not header.has(import_)}, key=_order)
    if not new:
        return []
    body = next(iter(root.members), None)
    peers = [(one, node) for one, node in header.imports if node not in avoided]
    if present := [(one, node) for one, node in peers if not body or node.offset < body.offset]:
        return _among(text, present, new)
    groups = [[str(import_) for import_ in new if import_.static == static] for static in (False, True)]
    block = "\n\n".join("\n".join(group) for group in groups if group)
    if root.package:
        return [insert_after(text, root.package, "\n" + block)]
    at = line_start(text, start_with_comments(text, body.start)) if body else len(text)
    if body and "*/" in text[at : body.start] and "/*" not in text[at : body.start]:
        at = body.start
    return [Edit(at, at, (block + "\n\n").replace("\n", newline_of(text)))]


def joined_imports(edits: Iterable[Edit]) -> list[Edit]:
    """Several fixes may each begin the block of imports. This makes those insertions one, in order."""
    found: list[Edit] = []
    blocks: dict[tuple[int, str, str], int] = {}
    for edit in edits:
        match = _ONLY_IMPORTS.fullmatch(edit.text) if edit.start == edit.end else None
        at = blocks.setdefault((edit.start, match[1], match[3]), len(found)) if match else len(found)
        if match is None or at == len(found):
            found.append(edit)
            continue
        lines = {*found[at].text.strip().splitlines(), *match[2].splitlines()} - {""}
        block = newline_of(edit.text).join(sorted(lines, key=lambda line: (" static " in line, line)))
        found[at] = Edit(edit.start, edit.end, match[1] + block + match[3])
    return found


def _among(text: str, present: list[tuple[Import, ast.Ast]], new: list[Import]) -> list[Edit]:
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
