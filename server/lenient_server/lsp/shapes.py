"""Reads parsed nodes and the annotator's guessed ones alike, for the features that show structure."""

from lenient_core import Cursor

TYPE_DECLARATIONS = frozenset(
    {"TypeDeclaration", "EnumDeclaration", "RecordDeclaration", "AnnotationTypeDeclaration"}
)
METHOD_DECLARATIONS = frozenset({"MethodDeclaration", "AnnotationTypeMemberDeclaration"})
VARIABLE_DECLARATIONS = frozenset({"VariableDeclarationFragment", "SingleVariableDeclaration"})


def kind_of(cursor: Cursor | None) -> str:
    """The kind that a node has, or is guessed to have."""
    if cursor is None:
        return ""
    return "SimpleName" if cursor.kind == "ExtraName" else cursor.kind.removeprefix("Extra")


def parts_of(cursor: Cursor) -> list[Cursor]:
    """The children without the stray tokens. In a guessed node they cannot be told apart."""
    return cursor.children if cursor.kind.startswith("Extra") else cursor.parts


def word_of(cursor: Cursor) -> str:
    """What a token means; nothing for an inner node."""
    return cursor.node.value or cursor.node.text


def has_word(cursor: Cursor | None, word: str) -> bool:
    return cursor is not None and any(word_of(part) == word for part in parts_of(cursor))


def declared_name(declaration: Cursor) -> Cursor | None:
    """A declaration's first own name, if the author wrote it. Its type and annotations are inner nodes."""
    names = [part for part in parts_of(declaration) if kind_of(part) in ("SimpleName", "MissingName")]
    if declaration.kind == "ExtraRecordDeclaration":
        # In guessed code the word `record` is still a name, as the lexer gave it.
        names = names[1:]
    return names[0] if names and names[0].node.text else None
