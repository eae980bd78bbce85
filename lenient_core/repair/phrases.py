"""The words that messages are made of: for constructs, and for what the parser expected."""

import re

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

# For each rule of the grammar that code can break: the code and the message.
BROKEN_RULES = {
    "not-a-statement": (
        "not-a-statement",
        "this does nothing by itself; a statement must assign, call a method or create an object",
    ),
    "else-without-if": (
        "else-without-if",
        "this `else` has no `if`; it must come right after the one statement or block of an `if`",
    ),
    "catch-without-try": ("misplaced-code", "a `catch` or `finally` must come right after a `try` block"),
    "case-outside-switch": ("misplaced-code", "a `case` must stand directly inside a `switch`"),
    "declaration": ("misplaced-code", "this must stand inside a class"),
    "member": ("misplaced-code", "only fields, methods and classes can stand directly in a class"),
    "declaration-not-allowed": ("misplaced-code", "a declaration here needs `{` and `}` around it"),
    "initializer-not-allowed": ("misplaced-code", "this kind of type cannot have a block of its own"),
    "record-field": ("misplaced-code", "the fields of a record go into its header, unless they are `static`"),
    "try-without-catch": ("missing-catch", "this `try` needs a `catch` or a `finally` after its block"),
    "repeated-modifier": ("misplaced-modifier", "this modifier is written twice"),
    "modifier-not-allowed": ("misplaced-modifier", "a parameter or local variable can only be `final`"),
    "return-type": ("missing-type", "a method needs a return type, and a constructor the name of its class"),
    "restricted-type": ("reserved-word", "`var`, `record`, `yield` and their like cannot name a type here"),
    "restricted-name": (
        "reserved-word",
        "a method named `yield` must be called with a name and `.` before it",
    ),
    "sized-array-initializer": ("array-size", "an array with a list of values takes its size from them"),
    "array-dimension": ("array-size", "a new array needs a size, or a list of values"),
    "type-as-value": ("syntax", "a type stands here, where a value is needed"),
    "method-body": ("syntax", "this method needs a body between `{` and `}`"),
    "enum-separator": ("syntax", "an enum has `,` between its constants and `;` after the last"),
    "switch-rule-body": ("syntax", "after `->` comes one expression, a `throw`, or a block"),
    "mixed-lambda-parameters": ("syntax", "either all parameters of a lambda have `var`, or none"),
    "resource": ("syntax", "a resource of a `try` must be a variable or its declaration"),
    "constant": ("syntax", "the value in an annotation must be a constant"),
    "module-directive": (
        "syntax",
        "a module holds only `requires`, `exports`, `opens`, `uses` and `provides`",
    ),
}
_WANTED = {"expression": "a value", "type": "a type", "<name>": "a name", "<end>": "the end of the file"}


def wanted(expected: str) -> str:
    return _WANTED.get(expected) or quoted(expected)


def quoted(text: str) -> str:
    """A piece of the user's text, short and on one line."""
    text = re.sub(r"\s+", " ", text.strip(" \t\r\n"))
    text = "".join(c if c.isprintable() else f"\\u{ord(c):04x}" for c in text[:40]) + "…" * (len(text) > 40)
    return f"`` {text} ``" if "`" in text else f"`{text}`"
