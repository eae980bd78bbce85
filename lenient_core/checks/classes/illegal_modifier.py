"""A modifier that is out of place, or that contradicts another."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.problems import IllegalModifier
from lenient_core.syntax import ast


@check(IllegalModifier)
def illegal_modifier(subject: Subject, problem: IllegalModifier) -> Finding:
    node, word = problem.node.parent, problem.node.source
    assert isinstance(node, ast.Modified)
    what = _described(node, word)
    message = (
        f"{what} cannot be both `{problem.other}` and `{word}`"
        if problem.other
        else f"{what} cannot be `{word}`"
    )
    return Finding(Code.ILLEGAL_MODIFIER, message, _suggestions(subject, problem, node))


def _described(node: ast.Modified, word: str) -> str:
    holder = node.parent.keyword if isinstance(node.parent, ast.ClassDeclaration) else ""
    if isinstance(node, ast.ClassDeclaration):
        kind = f"{'an' if node.keyword[0] in 'aei' else 'a'} {node.keyword}"
        if isinstance(node.parent, ast.TypeDeclarationStatement):
            return f"{kind} inside a method"
        needs_class = isinstance(node.parent, ast.Root) and word in ("private", "protected", "static")
        return f"{kind} that is not inside a class" if needs_class else kind
    if isinstance(node, ast.MethodDeclaration) and not node.result:
        return "an enum's constructor" if holder == "enum" else "a constructor"
    if isinstance(node, ast.VariableDeclarationStatement):
        return "a local variable"
    kind = "method" if isinstance(node, ast.MethodDeclaration) else "field"
    return f"an {holder}'s {kind}" if holder in ("interface", "annotation") else f"a {kind}"


def _suggestions(subject: Subject, problem: IllegalModifier, node: ast.Modified) -> Iterator[Suggestion]:
    words = [*filter(None, [problem.node, edits.modifier_token(node, problem.other or " ")])]
    # `abstract` is what was meant where there is no body, and the mistake where there is one.
    is_abstract = isinstance(node, ast.MethodDeclaration) and node.body is None
    for word in sorted(words, key=lambda one: (one.value == "abstract") == is_abstract):
        yield Suggestion(f"Remove `{word.source}`", [edits.remove(subject.text, word)])
