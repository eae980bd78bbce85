"""A method that lacks the body it needs, or has one though it is abstract."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.codegen.blocks import laid_out
from lenient_core.codegen.placement import indent_at
from lenient_core.codegen.stubs import stand_in_statement
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.problems import WrongBody
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


@check(WrongBody)
def wrong_body(subject: Subject, problem: WrongBody) -> Finding:
    node, name = problem.node.parent, f"`{problem.node.value}`"
    assert isinstance(node, ast.MethodDeclaration)
    if node.body is None:
        can_be_abstract = (
            node.result and not problem.method.owner.is_interface and not problem.method.is_static
        )
        message = f"{name} needs a body between `{{` and `}}`" + (
            ", or must be `abstract`" if can_be_abstract else ""
        )
        return Finding(Code.METHOD_BODY, message, _for_missing(subject, problem, node))
    if word := edits.modifier_token(node, "abstract", "native"):
        message = f"{name} is `{word.value}`, so it cannot have a body"
    else:
        message = f"{name} is in an interface, so it can only have a body if it is `default` or `static`"
    return Finding(Code.METHOD_BODY, message, _for_surplus(subject, node, node.body, word))


def _for_missing(subject: Subject, problem: WrongBody, node: ast.MethodDeclaration) -> Iterator[Suggestion]:
    method, semicolon, text = problem.method, node.last_part, subject.text
    if isinstance(node.next_part, ast.Initializer) and not node.next_part.modifiers:
        # The warning on that `;` has the fix.
        return
    if method.owner.is_interface and (word := edits.modifier_token(node, "default", "static", "private")):
        yield Suggestion(f"Remove `{word.value}`", [edits.remove(text, word)])
    elif method.owner.is_abstract and node.result:
        yield Suggestion(f"Make `{method.name}` abstract", [edits.add_modifier(node, "abstract")])
    body = laid_out(
        text, node, f" {{\n\t{stand_in_statement(node.name.value)}\n}}", indent_at(text, node.start)
    )
    yield Suggestion("Add a body", [edits.replace(semicolon, body)], is_stand_in=True)


def _for_surplus(
    subject: Subject, node: ast.MethodDeclaration, body: ast.Block, word: ast.Ast | None
) -> Iterator[Suggestion]:
    header_end = body.previous_part or node.name
    removal = Suggestion("Remove the body", [Edit(header_end.end, body.end, ";")])
    if not body.statements:
        yield removal
    if word:
        yield Suggestion(f"Remove `{word.value}`", [edits.remove(subject.text, word)])
    else:
        yield Suggestion(
            f"Make `{node.name.value}` a `default` method", [edits.add_modifier(node, "default")]
        )
    yield removal
