"""The words that messages are made of: for constructs, for what the parser expected, and for titles."""

import re
from enum import Enum

from lenient_core.syntax.kinds import END, NAME

CONSTRUCTS = {
    "VariableDeclarationStatement": "declaration",
    "FieldDeclaration": "declaration",
    "MethodDeclaration": "method",
    "Initializer": "block",
    "TypeDeclaration": "class",
    "AnonymousClassDeclaration": "anonymous class",
    "AnnotationTypeDeclaration": "annotation type",
    "EnumDeclaration": "enum",
    "RecordDeclaration": "record",
    "ModuleDeclaration": "module",
    "ImportDeclaration": "import",
    "PackageDeclaration": "package line",
    "NormalAnnotation": "annotation",
    "SingleMemberAnnotation": "annotation",
    "MethodInvocation": "call",
    "SuperMethodInvocation": "call",
    "ClassInstanceCreation": "`new` expression",
    "ArrayCreation": "new array",
    "ArrayInitializer": "array",
    "ArrayAccess": "array index",
    "ParenthesizedExpression": "expression",
    "CastExpression": "cast",
    "LambdaExpression": "lambda",
    "IfStatement": "`if`",
    "ForStatement": "`for` loop",
    "EnhancedForStatement": "`for` loop",
    "WhileStatement": "`while` loop",
    "DoStatement": "`do` loop",
    "SwitchStatement": "`switch`",
    "SwitchExpression": "`switch`",
    "SwitchCase": "`case`",
    "TryStatement": "`try`",
    "CatchClause": "`catch`",
    "ReturnStatement": "`return`",
    "ThrowStatement": "`throw`",
}

OPENS, CLOSES = "it opens here", "it closes here"
STAND_IN = "Insert a stand-in, to replace later"
COMMENT_OUT = "Make it a comment"
_MOST_QUOTED = 40
_MOST_TITLES = 3


class Wanted(Enum):
    VALUE = "a value"
    TYPE = "a type"
    NAME = "a name"
    END = "the end of the file"
    CONDITION = "a condition"
    STEP = "the loop's step"
    EFFECT = "a call or an assignment"
    LOOP_KIND = "`=` or `:`"


_EXPECTED = {"expression": Wanted.VALUE, "type": Wanted.TYPE, NAME: Wanted.NAME, END: Wanted.END}


def wanted(what: Wanted | str) -> str:
    """For a kind of thing, or for what the parser expected."""
    what = _EXPECTED.get(what, what) if isinstance(what, str) else what
    return what.value if isinstance(what, Wanted) else quoted(what)


def construct(kind: str, keyword: str) -> str:
    if keyword:
        return keyword if kind == "TypeDeclaration" else quoted(keyword)
    return CONSTRUCTS.get(kind, "statement") if kind else "code"


def statement(kind: str, keyword: str) -> str:
    """The name of what a `;` ends."""
    return (
        "statement"
        if kind in ("Block", "IfStatement", "WhileStatement", "ForStatement")
        else construct(kind, keyword)
    )


def on_line(line: int) -> str:
    return f" on line {line}"


def to_match(closer: str, line: int) -> str:
    return f", to match the `{closer}`{on_line(line)}"


def after(word: str) -> str:
    return f" after {quoted(word)}"


def at_columns(columns: list[int]) -> str:
    return f" at column {' and '.join(map(str, columns))}"


def plain_title(old: str, new: str) -> str:
    return f"Change {old} to {new}" if old and new else f"Insert {new}" if new else f"Remove {old}"


def joined(titles: list[str]) -> str:
    first, *others = list(dict.fromkeys(titles))[:_MOST_TITLES]
    return " and ".join([first, *(title[0].lower() + title[1:] for title in others)])


def quoted(text: str) -> str:
    """A piece of the user's text, short and on one line."""
    text = re.sub(r"\s+", " ", text.strip(" \t\r\n"))
    shown = "".join(c if c.isprintable() else f"\\u{ord(c):04x}" for c in text[:_MOST_QUOTED])
    if len(text) > _MOST_QUOTED:
        shown += "…"
    return f"`` {shown} ``" if "`" in shown else f"`{shown}`"
