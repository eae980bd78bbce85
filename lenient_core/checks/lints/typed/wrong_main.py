"""`public static void mian(String[] args)`, and `main(String args)`."""

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion
from lenient_core.checks.uses import is_called
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.members import find_methods
from lenient_core.semantics.types import VOID, ArrayType, is_string
from lenient_core.syntax import ast
from lenient_core.syntax.spelling import scrambled, typos


def _is_like_main(name: str) -> bool:
    """`main2` and `xmain` are ways to set a `main` aside."""
    word = name.lower()
    if word == "main" or word in scrambled("main"):
        return True
    return len(word) < 6 and word[0] == "m" and "main" not in word and typos(word, "main") == 1


def wrong_main(subject: Subject, facts: Facts, node: ast.MethodDeclaration) -> Finding | None:
    name = node.name.value
    if not _is_like_main(name) or len(node.parameters) != 1 or "static" not in node.modifiers:
        return None
    member, (parameter,) = facts.bodies[node].member, node.parameters
    method = member.method if member else None
    if not method or method.result is not VOID or not isinstance(parameter, ast.Parameter):
        return None
    has_other = any(one.symbol is not method for one in find_methods(method.owner.type, "main"))
    if has_other or parameter.name.value not in ("args", "argv", "arg") or is_called(node, subject.root):
        return None
    (taken,) = method.parameters
    if name != "main" and isinstance(taken, ArrayType) and is_string(taken.element):
        rename = Suggestion(f"Rename `{name}` to `main`", [edits.replace(node.name, "main")])
        return Finding(Code.WRONG_MAIN, f"a program starts at `main`, not at `{name}`", [rename], node.name)
    if name == "main" and is_string(taken):
        brackets = Suggestion("Change `String` to `String[]`", [edits.after(parameter.type, "[]")])
        message = "a program starts at a `main` that takes a `String[]`, not a `String`"
        return Finding(Code.WRONG_MAIN, message, [brackets], parameter.type)
    return None
