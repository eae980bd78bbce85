"""`public void Account(String owner)` in the class `Account`."""

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion
from lenient_core.checks.uses import is_called
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.facts import Facts
from lenient_core.syntax import ast


def void_constructor(subject: Subject, _facts: Facts, node: ast.MethodDeclaration) -> Finding | None:
    owner = node.parent
    if not isinstance(owner, ast.ClassDeclaration) or owner.name.value != node.name.value:
        return None
    result = node.result
    if not result or result.value != "void" or not node.body or owner.keyword == "interface":
        return None
    if "static" in node.modifiers or node.annotations or is_called(node, subject.root):
        return None
    message = f"with `void`, `{node.name.value}` is no constructor, and `new` does not run it"
    removal = Suggestion("Remove `void`", [edits.remove(subject.text, result)])
    return Finding(Code.VOID_CONSTRUCTOR, message, [removal], result)
