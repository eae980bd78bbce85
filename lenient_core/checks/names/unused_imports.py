"""The imports that a text does not need. In any doubt an import is needed."""

import re

from lenient_core.codegen.imports import Import, read_header
from lenient_core.semantics.imports import locate
from lenient_core.semantics.members import member_names
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import ClassSymbol, ClassType
from lenient_core.syntax import ast

# Where a doc comment names classes: in a link, in Markdown's brackets, and after some block tags.
_REFERENCE = re.compile(
    r"\{@(?:link|linkplain|value)\s([^}]*)|\[([^\]\n]*)|@(?:see|throws|exception|uses|provides)\s+([^\s(]*(?:\([^)]*)?)"
)
_FIRST_NAME = re.compile(r"(?<![\w$.])[\w$]+")


def unused_imports(model: Model) -> list[ast.Ast]:
    """Also the second of two equal ones. Code that does not parse and doc comments count as uses."""
    words, seen, found = _simple_names(model.root), set(), []
    for import_, node in read_header(model.root).imports:
        if not node.is_repaired and (import_ in seen or not _is_used(import_, words, model)):
            found.append(node)
        seen.add(import_)
    return found


def _simple_names(root: ast.Root) -> set[str]:
    words: set[str] = set()
    for part in root.children:
        before = ""
        for token in part.node.tokens():
            if "/**" in token.trivia or "///" in token.trivia:
                references = " ".join("".join(one) for one in _REFERENCE.findall(token.trivia))
                words.update(_FIRST_NAME.findall(references))
            if not isinstance(part, ast.ImportDeclaration):
                # What repair dropped or changed may hold anything.
                words.update(_FIRST_NAME.findall(token.text) if token.text != token.value else ())
                words.update([token.value] if before != "." or token.trivia else ())
            before = token.value
    return words


def _is_used(import_: Import, words: set[str], model: Model) -> bool:
    if import_.simple != "*":
        return import_.simple in words or import_.name.startswith("module ")
    table, segments = model.table, import_.container.split(".")
    owner = locate(table, segments)
    if isinstance(owner, ClassSymbol):
        classes = [name for one in owner.ancestors for name in one.member_class_names()]
        names = [*classes, *(member_names(ClassType(owner)) if import_.static else ())]
        return not owner.is_complete or not words.isdisjoint(names)
    if owner or import_.static or not table.is_whole(import_.container):
        return True
    return any(table.top_level(import_.container, word) for word in words if word.isidentifier())
