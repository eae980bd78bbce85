"""Syntax that is newer than the release."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.release.classes import in_a_class, record_as_class
from lenient_core.checks.release.switches import classic_switch, simple_labels
from lenient_core.checks.uses import is_plain, uses_of, variable_of
from lenient_core.codegen.blocks import laid_out, prepend
from lenient_core.codegen.placement import indent_at
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.problems import Feature, NewerSyntax
from lenient_core.semantics.release.choice import release_of
from lenient_core.semantics.types import ClassSymbol, VariableSymbol
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

# An escape, or any one character.
_PIECE = re.compile(r"\\.|.")


@check(NewerSyntax)
def newer_syntax(subject: Subject, problem: NewerSyntax) -> Finding:
    feature, older_way = problem.feature, _OLDER_WAYS.get(problem.feature)
    own = release_of(subject.model.table)
    message = f"{feature.words} needs Java {feature.release}, and this code is for Java {own}"
    return Finding(Code.JAVA_RELEASE, message, older_way(subject, problem.construct) if older_way else ())


def _written_types(subject: Subject, node: ast.Ast) -> Iterator[Suggestion]:
    """For `var` in a declaration or a for-each loop."""
    whole = node.variable if isinstance(node, ast.EnhancedForStatement) else node
    assert isinstance(whole, ast.Variables | ast.Parameter)
    name = whole.declarators[0].name if isinstance(whole, ast.Variables) else whole.name
    if isinstance(variable := subject.facts(name).symbol(name), VariableSymbol):
        written, imports = subject.spell(variable.type, name)
        if written:
            yield Suggestion(f"Write the type `{written}`", [edits.replace(whole.type, written)], imports)


def _bare_parameters(_: Subject, node: ast.LambdaExpression) -> Iterator[Suggestion]:
    parameters = [one for one in node.parameters if isinstance(one, ast.Parameter)]
    if not any(one.annotations for one in parameters):
        yield Suggestion("Remove `var`", [Edit(one.start, one.name.start, "") for one in parameters])


def _type_arguments(subject: Subject, node: ast.ClassInstanceCreation) -> Iterator[Suggestion]:
    symbol = subject.facts(node).classes.get(node.body) if node.body else None
    written, imports = subject.spell(symbol.supertypes[-1], node) if symbol else ("", [])
    if written:
        yield Suggestion(f"Write `{written}`", [edits.replace(node.type, written)], imports)


def _plain_string(subject: Subject, node: ast.Literal) -> Iterator[Suggestion]:
    first, *lines = node.source.removesuffix('"""').replace("\r\n", "\n").split("\n")
    if any(line.endswith("\\") for line in lines) or first.strip() != '"""':
        return
    margins = [len(line) - len(line.lstrip()) for line in lines[:-1] if line.strip()]
    margin = min([*margins, len(lines[-1]) - len(lines[-1].lstrip())])
    contents = [_requoted(line[margin:].rstrip()) for line in lines]
    pieces = [f'"{one}\\n"' for one in contents[:-1]] + [
        f'"{one}"' for one in contents[-1:] if one or not lines[:-1]
    ]
    code = "\n\t\t+ ".join(pieces)
    needs_brackets = len(pieces) > 1 and isinstance(node.parent, ast.Access | ast.CastExpression)
    if isinstance(node.parent, ast.MethodInvocation) and node in node.parent.arguments:
        needs_brackets = False
    code = laid_out(
        subject.text, node, f"({code})" if needs_brackets else code, indent_at(subject.text, node.start)
    )
    yield Suggestion("Write it as plain strings", [edits.replace(node, code)])


def _requoted(line: str) -> str:
    """A text block's line as the inside of a plain literal."""
    changes = {'"': '\\"', "\t": "\\t", "\\s": " "}
    return _PIECE.sub(lambda piece: changes.get(piece[0], piece[0]), line)


def _plain_space(_: Subject, node: ast.Literal) -> Iterator[Suggestion]:
    plain = _PIECE.sub(lambda piece: " " if piece[0] == "\\s" else piece[0], node.source)
    yield Suggestion("Write a space for `\\s`", [edits.replace(node, plain)])


def _cast(subject: Subject, node: ast.InstanceofExpression) -> Iterator[Suggestion]:
    """The variable is declared in the `if`'s block, if all its uses are there. Else each use casts."""
    variable = node.tested.variable if isinstance(node.tested, ast.TypePattern) else None
    facts, piece = subject.facts(node), subject.model.piece_around(node)
    symbol, tested = variable and facts.symbol(variable.name), variable_of(node.operand, facts)
    if not variable or not piece or not isinstance(symbol, VariableSymbol) or not is_plain(node.operand):
        return
    uses = [one for one in uses_of(symbol, piece, facts) if one is not variable.name]
    test, cast = (
        edits.replace(variable, variable.type.source),
        f"({variable.type.source}) {node.operand.source}",
    )
    statement = node.enclosing(ast.IfStatement)
    block = statement.then if statement else None
    if isinstance(block, ast.Block) and uses and all(block in one.ancestors() for one in uses):
        declaration = f"{variable.type.source} {symbol.name} = {cast};"
        yield Suggestion(
            f"Test the type, and add `{declaration}`", [test, prepend(subject.text, block, declaration)]
        )
    elif symbol not in facts.writes and tested not in facts.writes:
        yield Suggestion(
            "Test the type, and cast at each use", [test, *(edits.replace(one, f"({cast})") for one in uses)]
        )


def _named(subject: Subject, node: ast.Ast) -> Iterator[Suggestion]:
    if not isinstance(node, ast.Name):
        return
    piece = subject.model.piece_around(node) or subject.root
    names = [one for one in piece.descendants(ast.Name) if one.value == "_" or one.value.startswith("unused")]
    name = f"unused{names.index(node) + 1}" if len(names) > 1 else "unused"
    yield Suggestion(f"Call it `{name}`", [edits.replace(node, name)])


def _call_first(subject: Subject, node: ast.ConstructorInvocation) -> Iterator[Suggestion]:
    assert node.parent
    moved = [prepend(subject.text, node.parent, node.source), edits.remove(subject.text, node)]
    yield Suggestion(f"Move `{node.keyword.value}(…)` to the top", moved)


def _package_imports(subject: Subject, node: ast.ImportDeclaration) -> Iterator[Suggestion]:
    """Single imports of the classes that the text takes from the module."""
    packages = subject.model.table.index.module_packages(node.name.dotted) if node.name else []
    references = subject.model.facts.references
    classes = {
        one.symbol
        for name, one in references.items()
        if not isinstance(name.parent, ast.QualifiedName) or name.parent.qualifier is name
    }
    used = [
        one for one in classes if isinstance(one, ClassSymbol) and not one.outer and one.package in packages
    ]
    names = sorted(one.name for one in used if one.package != "java.lang")
    lines = "\n".join(f"import {name};" for name in names)
    yield Suggestion(
        "Import the classes one by one",
        [edits.replace(node, lines) if lines else edits.remove(subject.text, node)],
    )


_OLDER_WAYS: dict[Feature, Callable[[Subject, Any], Iterable[Suggestion]]] = {
    Feature.ANONYMOUS_DIAMOND: _type_arguments,
    Feature.VAR: _written_types,
    Feature.VAR_PARAMETER: _bare_parameters,
    Feature.SWITCH_EXPRESSION: classic_switch,
    Feature.ARROW_CASE: classic_switch,
    Feature.SEVERAL_LABELS: classic_switch,
    Feature.TEXT_BLOCK: _plain_string,
    Feature.SPACE_ESCAPE: _plain_space,
    Feature.RECORD: record_as_class,
    Feature.TYPE_PATTERN: _cast,
    Feature.QUALIFIED_CASE: simple_labels,
    Feature.UNNAMED_VARIABLE: _named,
    Feature.COMPACT_FILE: in_a_class,
    Feature.MODULE_IMPORT: _package_imports,
    Feature.PROLOGUE: _call_first,
}
