"""The API that a Java source file declares, read without its method bodies."""

from collections.abc import Callable, Sequence

from lenient_core.classpath.index import Index
from lenient_core.classpath.signatures import ClassInfo
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.kinds import NAME
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Failure, parse
from lenient_core.text.limits import LimitError
from lenient_core.types.classpath import Classpath
from lenient_core.types.declarations import NAMELESS, Declarations
from lenient_core.types.header import read_header
from lenient_core.types.parts import Part, parts_of


class _Names:
    """Classes that are known to exist, which is all that a signature needs of them."""

    def __init__(self, exists: Callable[[str], bool]) -> None:
        self.exists = exists

    def get(self, name: str) -> ClassInfo | None:
        return ClassInfo(name, "used") if self.exists(name) else None

    def named(self, simple: str) -> Sequence[str]:
        return ()


class _Exported(Declarations):
    def is_visible(self, declaration: Part, owner: ClassInfo) -> bool:
        if declaration.find("private"):
            return False
        implied = owner.kind in ("interface", "annotation") or declaration.kind == "EnumConstantDeclaration"
        return implied or bool(declaration.find("public") or declaration.find("protected"))


def outline(
    text: str, index: Index, exists: Callable[[str], bool], *, exported: bool = False
) -> list[ClassInfo]:
    """The classes of a file; none if it does not parse.

    `exported` leaves out what other packages cannot use.
    """
    tokens = _without_bodies(lex(text))
    try:
        parsed = parse(tokens)
    except LimitError:
        return []
    if isinstance(parsed, Failure):
        return []
    classpath = Classpath(index, [_Names(exists)])
    root = parts_of(build_tree(parsed, tokens))
    (_Exported if exported else Declarations)(root, read_header(root), classpath).declare_file()
    return [info for name, info in classpath.own.items() if name != NAMELESS]


def _without_bodies(tokens: Tokens) -> Tokens:
    """Empties all braces but those of classes. That saves time, and spares us the mistakes inside."""
    kept: list[int] = []
    depth, is_class = 0, False
    for at, kind in enumerate(tokens.kinds):
        if depth:
            depth += (kind == "{") - (kind == "}")
            if depth and at < len(tokens) - 1:
                continue
        elif kind in ("class", "interface", "enum") or tokens.texts[at] == "record":
            is_class = is_class or tokens.kinds[at + 1] == NAME
        elif kind in ("{", ";"):
            depth, is_class = int(kind == "{" and not is_class), False
        kept.append(at)
    gaps, texts, kinds = ([column[at] for at in kept] for column in (tokens.gaps, tokens.texts, tokens.kinds))
    return Tokens(gaps, texts, kinds, kept)
