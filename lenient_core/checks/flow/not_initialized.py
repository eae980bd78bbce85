"""A variable that is read before it has a value, or a `final` field that never gets one."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.classes.subclasses import creations
from lenient_core.checks.first_values import first_value, is_update, write_evidence
from lenient_core.classpath.signatures import OBJECT
from lenient_core.codegen.blocks import append
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import stand_in_value
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.problems import NotInitialized
from lenient_core.semantics.types import ArrayType, ClassType, is_class, is_string
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


@check(NotInitialized, same=lambda problem: ("unset", problem.variable.declaration or problem))
def not_initialized(subject: Subject, problem: NotInitialized) -> Finding | None:
    variable, node = problem.variable, problem.node
    if variable.declaration is None:
        return None
    name, declared = variable.name, variable.declaration.name
    if node is declared:
        message = f"the `final` field `{name}` is never given a value"
    elif not isinstance(node, ast.Name):
        message = f"this constructor can end without giving the `final` field `{name}` a value"
    elif any(one.start < node.start and not is_update(one) for one in _writes(subject, problem)):
        message = f"`{name}` may have no value yet, since not every path to here gives it one"
    elif isinstance(variable.type, ArrayType):
        message = f"`{name}` has no array yet; make one with `new`"
    else:
        message = f"`{name}` is used before it is given a value"
    related = (
        [Related(f"`{name}` is declared here", declared.start, declared.end)] if node is not declared else []
    )
    return Finding(Code.NOT_INITIALIZED, message, _suggestions(subject, problem), related=related)


def _writes(subject: Subject, problem: NotInitialized) -> list[ast.Name]:
    return subject.facts(problem.node).writes.get(problem.variable, [])


def _suggestions(subject: Subject, problem: NotInitialized) -> Iterator[Suggestion]:
    variable = problem.variable
    assert variable.declaration
    declarator = variable.declaration.node
    if variable.owner:
        yield from _for_field(subject, problem, declarator)

    if not isinstance(declarator, ast.Declarator) or declarator.initializer:
        return

    def starting_as(value: str, way: str = "") -> Suggestion:
        # The name is written anew, so that the value comes before a `;` that repair adds after it.
        title = f"Give `{variable.name}` the first value `{value}`"
        return Suggestion(title, [edits.replace(declarator, f"{declarator.source} = {value}")], way=way)

    use, type_ = problem.node.parent, variable.type
    is_called = isinstance(use, ast.MethodInvocation | ast.QualifiedName) and use.first_part is problem.node
    if is_class(type_, "java.util.Scanner"):
        written, imports = subject.spell(type_, declarator)
        yield starting_as(f"new {written}(System.in)")._replace(imports=imports)
    elif not is_string(type_) and (is_called or variable.owner) and not _writes(subject, problem):
        for created, imports in creations(subject, type_, declarator):
            # A library's container starts empty, but the author's own object may need arguments.
            way = (
                "start with a new object" if isinstance(type_, ClassType) and type_.symbol.declaration else ""
            )
            yield starting_as(f"new {created}()", way)._replace(imports=imports)
    writes, signature = _writes(subject, problem), signature_of(type_) or OBJECT
    if writes:
        found = starting_as(first_value(signature, writes), "first value")
        yield found._replace(evidence=write_evidence(signature, writes, problem.node))
    speller = Speller()
    stand_in = starting_as(stand_in_value(type_, subject.scope(declarator), speller, variable.name))
    yield Suggestion(
        f"Give `{variable.name}` a stand-in for its value", stand_in.edits, speller.imports, is_stand_in=True
    )
    whole = declarator.parent
    if variable.owner and isinstance(whole, ast.Modified) and (final := edits.modifier_token(whole, "final")):
        yield Suggestion("Remove `final`", [edits.remove(subject.text, final)], last_resort=True)


def _for_field(subject: Subject, problem: NotInitialized, declarator: ast.Ast) -> Iterator[Suggestion]:
    name, text = problem.variable.name, subject.text
    ends = [one.node.parent for one in subject.group(problem) if not isinstance(one.node, ast.Name)]
    bodies = [one for one in ends if isinstance(one, ast.Block)]
    if bodies and all(_has_parameter(body.parent, name) for body in bodies):
        yield Suggestion(f"Set `this.{name}` to `{name}`", [_setting(text, body, name) for body in bodies])


def _has_parameter(constructor: ast.Ast | None, name: str) -> bool:
    parameters = constructor.parameters if isinstance(constructor, ast.MethodDeclaration) else []
    return any(isinstance(one, ast.Parameter) and one.name.value == name for one in parameters)


def _setting(text: str, body: ast.Block, name: str) -> Edit:
    for one in body.descendants(ast.Assignment):
        if one.target.source == one.expression.source == name:
            return edits.before(one, "this.")
    return append(text, body, f"this.{name} = {name};")
