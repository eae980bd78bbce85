"""`extends` for `implements` or the reverse, and a `final` class that is extended."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.problems import BadSupertype
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


@check(BadSupertype, same=lambda problem: ("supertype", problem.node.parent))
def bad_supertype(subject: Subject, problem: BadSupertype) -> Finding:
    node, parent = problem.node.parent, problem.supertype
    assert isinstance(node, ast.ClassDeclaration)
    name = f"`{parent.simple_name}`"
    if problem.fault == "interface":
        message = f"{name} is an interface, so a class `implements` it; `extends` is for classes"
    elif problem.fault == "final":
        kind = {"enum": "an enum", "record": "a record"}.get(parent.kind, "`final`")
        message = f"{name} is {kind}, so no class can extend it"
    elif node.keyword == "class":
        message = f"{name} is a class, so another class `extends` it; `implements` is for interfaces"
    else:
        message = f"{name} is a class, and only an interface can stand here"
    return Finding(Code.BAD_SUPERTYPE, message, _suggestions(subject, problem, node))


def _suggestions(subject: Subject, problem: BadSupertype, node: ast.ClassDeclaration) -> Iterator[Suggestion]:
    declared = problem.supertype.declaration.node if problem.supertype.declaration else None
    if problem.fault != "final":
        yield from _sorted_out(subject, problem, node)
    elif (
        isinstance(declared, ast.Modified)
        and subject.is_here(declared)
        and (word := edits.modifier_token(declared, "final"))
    ):
        yield Suggestion(
            f"Remove `final` from `{problem.supertype.simple_name}`", [edits.remove(subject.text, word)]
        )


def _sorted_out(subject: Subject, problem: BadSupertype, node: ast.ClassDeclaration) -> Iterator[Suggestion]:
    written, wrong = [*node.extends, *node.implements], [one.node for one in subject.group(problem)]
    classes = [one.source for one in written if (one in node.extends) != (one in wrong)]
    interfaces = [one.source for one in written if (one in node.extends) == (one in wrong)]
    keyword = written[0].previous_part
    if node.keyword != "class" or len(classes) > 1 or keyword is None:
        return
    if len(written) == 1:
        right = "extends" if classes else "implements"
        yield Suggestion(f"Change `{keyword.value}` to `{right}`", [edits.replace(keyword, right)])
        return
    clauses = [
        f"{word} {', '.join(names)}"
        for word, names in (("extends", classes), ("implements", interfaces))
        if names
    ]
    header = " ".join(clauses)
    yield Suggestion(f"Write `{header}`", [Edit(keyword.start, written[-1].end, header)])
