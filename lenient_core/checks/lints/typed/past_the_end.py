"""`marks[i]` in a loop that takes `i` up to `marks.length`, or down from it, and `marks[marks.length]`."""

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion
from lenient_core.checks.uses import is_same_variable, uses_of, variable_of
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.answers import YES
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.subtyping import inherits
from lenient_core.semantics.types import UNKNOWN, VariableSymbol
from lenient_core.syntax import ast
from lenient_core.syntax.kinds import words

# A method that takes an index, with its class and the method that counts that class's elements.
_INDEXERS = {
    "charAt": ("java.lang.CharSequence", "length"),
    "get": ("java.util.List", "size"),
    "set": ("java.util.List", "size"),
}
_COMPARISONS = words("< <= > >= == !=")


def past_the_end(
    _subject: Subject, facts: Facts, node: ast.ArrayAccess | ast.MethodInvocation
) -> Finding | None:
    if isinstance(node, ast.ArrayAccess):
        elements, index, counter = node.array, node.index, ""
    elif (indexer := _INDEXERS.get(node.name.value)) and node.receiver and node.arguments:
        elements, index, counter = node.receiver, node.arguments[0], indexer[1]
        if inherits(facts.types.get(elements, UNKNOWN), indexer[0]) is not YES:
            return None
    else:
        return None

    def is_count(one: ast.Ast | None) -> bool:
        counted = _counted(one, counter)
        return counted is not None and is_same_variable(counted, elements, facts)

    if is_count(index):
        return _one_too_high(index, elements)
    variable = variable_of(index, facts) if isinstance(index, ast.Name) else None
    for loop in node.ancestors() if variable else ():
        if not variable or not isinstance(loop, ast.ForStatement | ast.WhileStatement):
            continue
        test, first = loop.condition, _first_value(loop, variable)
        if not isinstance(test, ast.InfixExpression) or variable_of(test.operands[0], facts) is not variable:
            continue
        goes_too_far = test.operator == "<=" and is_count(test.operands[1])
        starts_too_high = test.operator in (">", ">=") and is_count(first)
        if not (goes_too_far or starts_too_high) or _may_be_guarded(node, variable, loop, facts):
            return None
        if first and starts_too_high:
            return _one_too_high(first, elements)
        operator, count = test.operator_tokens[0], test.operands[1].source
        message = f"`<=` lets `{variable.name}` reach `{count}`, which is one past the last index"
        change = Suggestion("Change `<=` to `<`", [edits.replace(operator, "<")])
        return Finding(Code.PAST_THE_END, message, [change], operator)
    return None


def _counted(node: ast.Ast | None, counter: str) -> ast.Ast | None:
    """The `x` of `x.counter()`, or of `x.length` where there is no `counter`."""
    if isinstance(node, ast.MethodInvocation):
        return node.receiver if node.name.value == counter and not node.arguments else None
    if not isinstance(node, ast.QualifiedName | ast.FieldAccess) or counter or node.name.value != "length":
        return None
    return node.qualifier if isinstance(node, ast.QualifiedName) else node.receiver


def _first_value(loop: ast.Loop, variable: VariableSymbol) -> ast.Ast | None:
    declarator = variable.declaration and variable.declaration.node
    is_own = isinstance(declarator, ast.Declarator) and declarator.parent in loop.parts
    return declarator.initializer if is_own and isinstance(declarator, ast.Declarator) else None


def _may_be_guarded(access: ast.Ast, variable: VariableSymbol, loop: ast.Loop, facts: Facts) -> bool:
    """Whether the loop tests or changes the index before the access, or is ready for it to fail."""
    if any(isinstance(one, ast.TryStatement) and loop in one.ancestors() for one in access.ancestors()):
        return True
    for use in uses_of(variable, loop.body, facts):
        is_tested = isinstance(use.parent, ast.InfixExpression) and use.parent.operator in _COMPARISONS
        if use.start < access.start and (is_tested or use in facts.writes.get(variable, ())):
            return True
    return False


def _one_too_high(count: ast.Ast, elements: ast.Ast) -> Finding:
    message = f"indices start at 0, so `{count.source}` is one past the last index of `{elements.source}`"
    return Finding(
        Code.PAST_THE_END, message, [Suggestion("Subtract 1", [edits.after(count, " - 1")])], count
    )
