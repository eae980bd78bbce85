"""The imports that a text does not need. In any doubt an import is needed."""

import re

from lenient_core.codegen.imports import Import, read_header
from lenient_core.semantics.imports import locate
from lenient_core.semantics.members import member_names
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import ClassSymbol, ClassType
from lenient_core.syntax import ast
from lenient_core.text.lazy import cached_property

# Where a doc comment names classes: in a link, in Markdown's brackets, and after some block tags.
_REFERENCE = re.compile(
    r"\{@(?:link|linkplain|value)\s([^}]*)|\[([^\]\n]*)|@(?:see|throws|exception|uses|provides)\s+([^\s(]*(?:\([^)]*)?)"
)
_FIRST_NAME = re.compile(r"(?<![\w$.])[^\W\d][\w$]*")


def unused_imports(text: str, model: Model) -> list[ast.Ast]:
    """Also the second of two equal ones. Code that does not parse and doc comments count as uses."""
    mentions, seen, found = _Mentions(text, model.root), set(), []
    for import_, node in read_header(model.root).imports:
        if not node.is_repaired and (import_ in seen or not _is_used(import_, mentions, model)):
            found.append(node)
        seen.add(import_)
    return [] if found and mentions.has_escaped_name else found


class _Mentions:
    """Searches the text and asks the tree only about what it finds, since this runs on every keystroke."""

    def __init__(self, text: str, root: ast.Root) -> None:
        self._text, self._root = text, root

    @cached_property
    def words(self) -> list[str]:
        """All that may be simple names, the likeliest classes first."""
        return sorted(dict.fromkeys(_FIRST_NAME.findall(self._text)), key=lambda word: not word[0].isupper())

    @property
    def has_escaped_name(self) -> bool:
        return any(
            isinstance(self._root.at(one.start()), ast.Name) for one in re.finditer(r"\\u", self._text)
        )

    def __contains__(self, name: str) -> bool:
        """Whether the text uses it as a simple name."""
        at = self._text.find(name)
        while at >= 0 and not self._is_use(name, at):
            at = self._text.find(name, at + len(name))
        return at >= 0

    def _is_use(self, name: str, at: int) -> bool:
        word = _FIRST_NAME.match(self._text, at)
        if "$" not in name and (word is None or word[0] != name):
            return False
        token = self._root.at(at)
        if at < token.start:
            trivia = token.node.trivia
            references = _REFERENCE.finditer(trivia) if "/**" in trivia or "///" in trivia else ()
            return any(one.start() <= at - token.offset < one.end() for one in references)
        # What repair dropped or changed may hold anything.
        return (token.value == name or token.node.text != token.value) and not token.enclosing(
            ast.ImportDeclaration
        )


def _is_used(import_: Import, mentions: _Mentions, model: Model) -> bool:
    if import_.simple != "*":
        return import_.simple in mentions or import_.name.startswith("module ")
    table, segments = model.table, import_.container.split(".")
    owner = locate(table, segments)
    if isinstance(owner, ClassSymbol):
        classes = [name for one in owner.ancestors for name in one.member_class_names()]
        names = [*classes, *(member_names(ClassType(owner)) if import_.static else ())]
        return not owner.is_complete or any(name in mentions for name in names)
    if owner or import_.static or not table.is_whole(import_.container):
        return True
    return any(table.top_level(import_.container, word) and word in mentions for word in mentions.words)
