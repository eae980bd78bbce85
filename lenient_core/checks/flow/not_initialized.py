"""A variable that is read before it has a value, or a `final` field that never gets one."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.classes.subclasses import creations
from lenient_core.codegen.blocks import append
from lenient_core.codegen.stubs import default_value
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.semantics.problems import NotInitialized
from lenient_core.semantics.types import PRIMITIVES, ArrayType, Primitive, VariableSymbol, is_class, is_string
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
    elif any(one.start < node.start and not _is_update(one) for one in _writes(subject, problem)):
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


def _is_update(name: ast.Name) -> bool:
    """Whether a write also reads the variable."""
    write = name.enclosing(ast.Assignment)
    if write is None or write.operator != "=":
        return True
    return any(one.value == name.value for one in write.expression.descendants(ast.Name))


def _suggestions(subject: Subject, problem: NotInitialized) -> Iterator[Suggestion]:
    variable = problem.variable
    assert variable.declaration
    declarator = variable.declaration.node
    if variable.owner:
        yield from _for_field(subject, problem, declarator)

    if not isinstance(declarator, ast.Declarator) or declarator.initializer:
        return

    def starting_as(value: str) -> Suggestion:
        # The name is written anew, so that the value comes before a `;` that repair adds after it.
        title = f"Give `{variable.name}` the first value `{value}`"
        return Suggestion(title, [edits.replace(declarator, f"{declarator.source} = {value}")])

    use, type_ = problem.node.parent, variable.type
    is_called = isinstance(use, ast.MethodInvocation | ast.QualifiedName) and use.first_part is problem.node
    if is_class(type_, "java.util.Scanner"):
        written, imports = subject.spell(type_, declarator)
        yield starting_as(f"new {written}(System.in)")._replace(imports=imports)
    elif not is_string(type_) and (is_called or variable.owner) and not _writes(subject, problem):
        for created, imports in creations(subject, type_, declarator):
            yield starting_as(f"new {created}()")._replace(imports=imports)
    if isinstance(type_, ArrayType) and not _writes(subject, problem):
        written, imports = subject.spell(type_, declarator)
        yield starting_as(f"new {written.replace('[]', '[10]')}")._replace(imports=imports, last_resort=True)
    is_object = not isinstance(type_, Primitive) and not is_string(type_)
    # `null` would only put the error off until the program runs.
    if not is_object or _writes(subject, problem):
        yield starting_as(_first_value(variable, _writes(subject, problem)))._replace(
            last_resort=bool(variable.owner)
        )
    whole = declarator.parent
    if variable.owner and isinstance(whole, ast.Modified) and (final := edits.modifier_token(whole, "final")):
        yield Suggestion("Remove `final`", [edits.remove(subject.text, final)], last_resort=True)


def _first_value(variable: VariableSymbol, writes: list[ast.Name]) -> str:
    if is_string(variable.type):
        return '""'
    if variable.type is PRIMITIVES["char"]:
        return "' '"
    updates = [one.enclosing(ast.Assignment) for one in writes if _is_update(one)]
    operations = [one.expression if one.operator == "=" else one for one in updates if one]
    is_product = any(isinstance(one, ast.Operation) and one.operator in ("*", "*=") for one in operations)
    is_sum = any(isinstance(one, ast.Operation) and one.operator in ("+", "+=") for one in operations)
    return "1" if is_product and not is_sum else default_value(variable.type)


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
