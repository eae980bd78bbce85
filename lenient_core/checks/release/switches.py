"""A switch with arrows, several labels to a case or a value, as one of Java 8."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Subject, Suggestion
from lenient_core.codegen.placement import indent_at
from lenient_core.semantics.answers import NO
from lenient_core.semantics.flow.reachability import completes
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_TITLE = "Write it as a switch with `:` and `break`"


def simple_labels(_: Subject, node: ast.Switch) -> Iterator[Suggestion]:
    labels = [one for case in node.cases for one in case.labels if isinstance(one, ast.QualifiedName)]
    yield Suggestion("Leave out the enum's name", [edits.replace(one, one.name.value) for one in labels])


def classic_switch(subject: Subject, node: ast.Switch) -> Iterator[Suggestion]:
    changes = [edit for case in node.cases for edit in _with_colons(case)]
    if isinstance(node, ast.SwitchStatement):
        yield Suggestion(_TITLE, [*changes, *_breaks(subject, node)])
    elif statement := _as_statement(subject, node):
        yield Suggestion(_TITLE, changes + statement)


def _with_colons(case: ast.SwitchCase) -> Iterator[Edit]:
    yield from (edits.replace(one, ": case") for one in case.parts if one.value == ",")
    if case.is_arrow and (last := case.last_part.previous_part):
        yield Edit(last.end, case.last_part.end, ":")


def _breaks(subject: Subject, node: ast.Switch) -> Iterator[Edit]:
    for case in node.cases:
        body = case.next_part
        if case.is_arrow and body and completes(body, subject.facts(node)) is not NO:
            yield edits.after(body, " break;")


def _as_statement(subject: Subject, node: ast.Switch) -> list[Edit]:
    """Only a switch that is all of a result, an assigned value or a first value can become one."""
    parent, text = node.parent, subject.text
    statement = node.enclosing(ast.Statement)
    yields = [
        one for one in node.descendants(ast.YieldStatement) if one.enclosing(ast.SwitchExpression) is node
    ]
    if not statement or not isinstance(statement.parent, ast.Block):
        return []
    if isinstance(parent, ast.ReturnStatement):
        head, target = "", ""
    elif (
        isinstance(parent, ast.Assignment)
        and parent.parent is statement
        and isinstance(parent.target, ast.Name)
    ):
        head, target = "", f"{parent.target.source} {parent.operator}"
    elif (
        isinstance(parent, ast.Declarator)
        and isinstance(statement, ast.Variables)
        and statement.declarators == [parent]
    ):
        declared = text[statement.start : node.start].rstrip().removesuffix("=").rstrip()
        head, target = f"{declared};\n{indent_at(text, statement.start)}", f"{parent.name.value} ="
    else:
        return []
    if target and any(_breaks_elsewhere(one, node) for one in yields):
        return []
    changes = [Edit(statement.start, node.start, head), Edit(node.end, statement.end, "")]
    for one in yields:
        changes.append(Edit(one.start, one.expression.start, f"{target or 'return'} "))
        if target and isinstance(one.parent, ast.Block | ast.Switch):
            changes.append(edits.after(one, " break;"))
        elif target:
            changes[-1:] = [
                Edit(one.start, one.expression.start, f"{{ {target} "),
                edits.after(one, " break; }"),
            ]
    if not any(case.is_default for case in node.cases):
        # A switch expression throws where no case matches, and a statement must be told to.
        last = node.items[-1]
        default = f"\n{indent_at(text, node.cases[-1].start)}default: throw new IllegalStateException();"
        changes.append(edits.after(last, default))
    return changes


def _breaks_elsewhere(statement: ast.YieldStatement, switch: ast.Switch) -> bool:
    return next(one for one in statement.ancestors() if isinstance(one, ast.Loop | ast.Switch)) is not switch
