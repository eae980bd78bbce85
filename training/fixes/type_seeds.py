"""Mistakes in types, calls, flow and inheritance."""

from collections.abc import Mapping, Sequence
from itertools import islice

from lenient_core.checks import edits
from lenient_core.checks.flow.bodies import is_last
from lenient_core.codegen.blocks import append
from lenient_core.semantics.lookup import visible_variables
from lenient_core.semantics.types import is_string
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit
from training.fixes.seeds import Mistakes, ValidFile, seeder
from training.names.wrong_names import in_wrong_case, with_typo

_NARROWER = {"double": ("int",), "long": ("int",)}
_WRONG_TYPES = {
    "double": ("String",),
    "int": ("String", "double", "boolean"),
    "boolean": ("int", "String"),
    "char": ("String",),
    "String": ("int", "char"),
}
_CONVERSIONS = ("parseInt", "parseDouble", "parseLong", "valueOf", "toString", "toCharArray", "asList")
_VIEWS = ("entrySet", "keySet", "values")


def _retyped(
    file: ValidFile, written: ast.Ast | None, wrong: Mapping[str, Sequence[str]] = _WRONG_TYPES
) -> Mistakes:
    if isinstance(written, ast.ArrayTypeNode) and wrong is _WRONG_TYPES:
        yield [edits.replace(written.dimensions[-1], "")]
    elif written and written.source in wrong:
        yield [edits.replace(written, file.chance.choice(wrong[written.source]))]


@seeder(3)
def narrow_type(file: ValidFile) -> Mistakes:
    written = [
        *(one.type for one in file.nodes(ast.Variables)),
        *(one.result for one in file.nodes(ast.MethodDeclaration)),
    ]
    return (one for node in written for one in _retyped(file, node, _NARROWER))


@seeder(2)
def wrong_type(file: ValidFile) -> Mistakes:
    """Who reads a line into a number means the number, so a call's value is left to `lost_conversion`."""
    for node in file.nodes(ast.Variables):
        if node.type.source != "String" or not any(node.descendants(ast.MethodInvocation)):
            yield from _retyped(file, node.type)
    for loop in file.nodes(ast.EnhancedForStatement):
        yield from _retyped(file, loop.variable.type)


@seeder(1.5)
def wrong_result_type(file: ValidFile) -> Mistakes:
    return (one for method in file.nodes(ast.MethodDeclaration) for one in _retyped(file, method.result))


@seeder(0.3)
def wrong_parameter_type(file: ValidFile) -> Mistakes:
    return (one for node in file.nodes(ast.Parameter) for one in _retyped(file, node.type))


@seeder(3)
def void_or_not(file: ValidFile) -> Mistakes:
    for method in file.nodes(ast.MethodDeclaration):
        if method.result is None:
            yield [edits.before(method.name, "void ")]
        elif method.name.value != "main":
            is_void = method.result.source == "void"
            yield [edits.replace(method.result, file.chance.choice(("int", "String")) if is_void else "void")]


@seeder(2.5)
def lost_cast(file: ValidFile) -> Mistakes:
    for cast in file.nodes(ast.CastExpression):
        yield [edits.replace(cast, ast.unparenthesized(cast.operand).source)]


@seeder(3)
def lost_conversion(file: ValidFile) -> Mistakes:
    for call in file.nodes(ast.MethodInvocation):
        if call.name.value in _CONVERSIONS and len(call.arguments) == 1:
            yield [edits.replace(call, call.arguments[0].source)]
        elif call.name.value in (*_CONVERSIONS, *_VIEWS) and call.receiver and not call.arguments:
            yield [edits.replace(call, call.receiver.source)]


@seeder(1.5)
def lost_getter(file: ValidFile) -> Mistakes:
    for call in file.nodes(ast.MethodInvocation):
        if call.name.value.startswith("get") and call.receiver and not call.arguments:
            yield [edits.replace(call, call.receiver.source)]


@seeder(2.5)
def wrong_literal(file: ValidFile) -> Mistakes:
    for one in file.nodes(ast.Literal):
        if one.kind == "CharacterLiteral":
            yield [edits.replace(one, f'"{one.value[1:-1]}"')]
        elif one.kind == "StringLiteral" and len(one.value) == 3:
            yield [edits.replace(one, f"'{one.value[1]}'")]
        elif one.kind == "NumberLiteral" and file.chance.random() < 0.1:
            yield [edits.replace(one, f'"{one.value}"')]


@seeder(0.5)
def lost_suffix(file: ValidFile) -> Mistakes:
    for one in file.nodes(ast.Literal):
        if one.kind == "NumberLiteral" and one.value[-1] in "fFL":
            yield [edits.replace(one, one.value[:-1])]


@seeder(2)
def lost_index(file: ValidFile) -> Mistakes:
    return ([edits.replace(one, one.array.source)] for one in file.nodes(ast.ArrayAccess))


@seeder(1)
def index_for_a_call(file: ValidFile) -> Mistakes:
    for call in file.nodes(ast.MethodInvocation):
        if call.name.value in ("get", "charAt") and call.receiver and len(call.arguments) == 1:
            yield [Edit(call.receiver.end, call.end, f"[{call.arguments[0].source}]")]


@seeder(1.5)
def wrong_variable(file: ValidFile) -> Mistakes:
    names = [
        name for name, one in file.facts.references.items() if (one.role, one.status) == ("variable", "found")
    ]
    plain = [one for one in names if ast.expression_of(one) is one]
    for at, name in enumerate(plain):
        yield [edits.replace(name, file.chance.choice(plain[max(at - 5, 0) : at + 5]).value)]


def _own_calls(file: ValidFile) -> list[ast.Call]:
    """Those of the project's methods and constructors."""
    found = (
        call for call, one in file.facts.calls.items() if one.methods and one.methods[0].symbol.declaration
    )
    return [one for one in found if isinstance(one, ast.Call)]


@seeder(3)
def lost_argument(file: ValidFile) -> Mistakes:
    return (
        edits.without(call.arguments, [at]) for call in _own_calls(file) for at in range(len(call.arguments))
    )


@seeder(0.7)
def extra_argument(file: ValidFile) -> Mistakes:
    for call in _own_calls(file):
        for variable in islice(visible_variables(file.subject.scope(call)), 2):
            yield edits.inserted(call, call.arguments, {len(call.arguments): variable.symbol.name})


@seeder(1)
def lost_parameter(file: ValidFile) -> Mistakes:
    for method in file.nodes(ast.MethodDeclaration):
        if method.parameters and method.name.value != "main":
            yield edits.without(method.parameters, [len(method.parameters) - 1])


@seeder(1)
def swapped_arguments(file: ValidFile) -> Mistakes:
    for call in _own_calls(file):
        if len(call.arguments) > 1:
            one, other = file.chance.sample(call.arguments, 2)
            yield [edits.replace(one, other.source), edits.replace(other, one.source)]


@seeder(2.5)
def wrong_operator(file: ValidFile) -> Mistakes:
    for node in file.nodes(ast.InfixExpression):
        first, second = node.operands[:2]
        is_printed = isinstance(node.parent, ast.MethodInvocation) and node.parent.name.value == "println"
        if node.operator == "==":
            yield [edits.replace(node.operator_tokens[0], "=")]
            yield from [[Edit(first.end, node.end, "")]] if second.source == "0" else ()
        elif node.operator == "+" and is_printed and len(node.operands) == 2:
            yield [Edit(first.end, second.start, ", ")]
        elif node.operator == "<" and second.source.endswith(("length", "length()", "size()")):
            yield [edits.replace(node.operator_tokens[0], "<=")]
    for call in file.nodes(ast.MethodInvocation):
        values = [one.source for one in call.arguments]
        if call.name.value == "pow" and len(values) == 2:
            yield [edits.replace(call, "^".join(values))]
        elif call.name.value == "equals" and call.receiver and is_string(file.subject.type_of(call.receiver)):
            yield [edits.replace(call, f"{call.receiver.source} == {values[0]}")]


def _results(file: ValidFile) -> list[tuple[ast.ReturnStatement, ast.Ast]]:
    return [(one, one.expression) for one in file.nodes(ast.ReturnStatement) if one.expression]


@seeder(9)
def lost_return(file: ValidFile) -> Mistakes:
    return ([file.remove(one)] for one, _ in _results(file) if is_last(one))


@seeder(2)
def half_a_return(file: ValidFile) -> Mistakes:
    for statement, value in _results(file):
        is_call = isinstance(value, ast.MethodInvocation)
        yield [Edit(statement.start, value.start, "") if is_call else edits.replace(statement, "return;")]


@seeder(1)
def printed_and_not_returned(file: ValidFile) -> Mistakes:
    for statement, value in _results(file):
        if is_last(statement):
            yield [edits.replace(statement, f"System.out.println({value.source});")]


@seeder(2)
def lost_last_answer(file: ValidFile) -> Mistakes:
    """A search returns from inside its loop, and its author forgets the case that it finds nothing."""
    ends = (one for one, value in _results(file) if value.source in ("true", "false", "-1", "null"))
    return ([file.remove(one)] for one in ends if is_last(one))


@seeder(0.7)
def stray_return(file: ValidFile) -> Mistakes:
    for method in file.nodes(ast.MethodDeclaration):
        is_void = method.result is not None and method.result.source == "void"
        for last in method.body.statements[-1:] if is_void and method.body else ():
            if isinstance(last, ast.ExpressionStatement) and isinstance(last.expression, ast.Assignment):
                yield [edits.before(last, "return ")]


@seeder(0.8)
def return_in_its_loop(file: ValidFile) -> Mistakes:
    for statement, _ in _results(file):
        loop = statement.previous_part
        if isinstance(loop, ast.Loop) and isinstance(loop.body, ast.Block):
            yield [append(file.subject.text, loop.body, statement.source), file.remove(statement)]


@seeder(0.6)
def early_return(file: ValidFile) -> Mistakes:
    for statement, _ in _results(file):
        if isinstance(earlier := statement.previous_part, ast.ExpressionStatement):
            yield [edits.replace(earlier, statement.source), edits.replace(statement, earlier.source)]


@seeder(4)
def lost_first_value(file: ValidFile) -> Mistakes:
    """Nobody forgets a value that takes a call to compute."""
    for one in file.nodes(ast.Declarator):
        is_plain = one.initializer and not any(one.initializer.descendants(ast.MethodInvocation))
        if is_plain and isinstance(one.parent, ast.VariableDeclarationStatement):
            yield [Edit(one.name.end, one.end, "")]


@seeder(1.2)
def lost_throws(file: ValidFile) -> Mistakes:
    for method in file.nodes(ast.MethodDeclaration):
        if keyword := method.symbol("throws"):
            yield [Edit(keyword.start, method.throws[-1].end, "")]


@seeder(1)
def lost_catch(file: ValidFile) -> Mistakes:
    tries = (one for one in file.nodes(ast.TryStatement) if len(one.catches) > 1)
    return ([file.remove(clause)] for one in tries for clause in one.catches)


@seeder(2.5)
def wrong_inheritance(file: ValidFile) -> Mistakes:
    for node in file.nodes(ast.ClassDeclaration):
        yield from [[edits.replace(word, "extends")]] if (word := node.symbol("implements")) else ()
    for call in file.nodes(ast.ConstructorInvocation):
        yield [file.remove(call)]
    for method in file.nodes(ast.MethodDeclaration):
        if any(one.simple_name == "Override" for one in method.annotations):
            wrong = file.chance.choice((with_typo, in_wrong_case))(method.name.value, file.chance)
            yield [edits.replace(method.name, wrong)]
            yield from [[file.remove(word)]] if (word := edits.modifier_token(method, "public")) else ()


@seeder(1)
def lost_abstract(file: ValidFile) -> Mistakes:
    words = (edits.modifier_token(node, "abstract") for node in file.nodes(ast.ClassDeclaration))
    return ([file.remove(word)] for word in words if word)


@seeder(0.6)
def new_on_an_interface(file: ValidFile) -> Mistakes:
    for statement in file.nodes(ast.Variables):
        value = statement.declarators[0].initializer
        if isinstance(value, ast.ClassInstanceCreation):
            declared, made = (next(one.descendants(ast.Name)) for one in (statement, value))
            yield [edits.replace(made, declared.value)]
