"""Notes on the variables that nothing declares, with edits that declare one or use another in its place."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from lenient_core.checks.missing_imports import add_imports, missing_imports
from lenient_core.classpath.signatures import Type
from lenient_core.codegen.placement import indent_at, insert_after, insert_before
from lenient_core.codegen.speller import Speller
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.guess.evidence import Question, Unknown
from lenient_core.guess.fit import may_assign, member_features
from lenient_core.guess.inference import ALTERNATIVES, Inference
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.lookup import visible_variables
from lenient_core.semantics.symbols import VariableSymbol
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_DEFAULTS = {"boolean": "false", "char": "'\\0'"}
# A name that is so nearly another is more likely a typo than a variable of its own.
_NEAR_SPELLING = 0.8


def notes(inference: Inference) -> list[Diagnostic]:
    """Those on missing imports and on undeclared variables, in order."""
    return sorted([*missing_imports(inference), *undeclared_variables(inference)], key=lambda one: one.start)


def undeclared_variables(inference: Inference) -> Iterator[Diagnostic]:
    """One for each name, at its first use."""
    for name, guesses in inference.variables.items():
        unknown = inference.missing(name, inference.usage.variables)
        if not unknown:
            continue
        first, fixes = unknown.tokens[0], []
        for guess in guesses[:3]:
            speller = Speller()
            spelled = speller.spell_signature(guess.type, inference.reference(first).scope)
            edit = declaration(inference.text, unknown.tokens, guess.type, spelled)
            edits = (*add_imports(inference, speller.imports), edit)
            fixes.append(Fix(f"Declare `{spelled} {name}`", edits, guess.confidence))
        for other, likeness in reversed(_stand_ins(inference, unknown)):
            edits = tuple(Edit(token.start, token.end, other) for token in unknown.tokens)
            fix = Fix(f"Use `{other}` instead of `{name}`", edits, likeness)
            fixes.insert(0 if likeness >= _NEAR_SPELLING else 1, fix)
        message, offered = f"`{name}` is not declared", tuple(fixes[:ALTERNATIVES])
        yield Diagnostic(Code.UNDECLARED_VARIABLE, "information", message, first.start, first.end, offered)


def declaration(text: str, uses: list[ast.Name], type_: Type, spelled: str) -> Edit:
    """Declares a local variable before its first use, or a field where several methods use it."""
    first, name = uses[0], uses[0].value
    is_field = name.isupper() or _follows_this(uses)
    is_static = any(map(_is_in_static_member, uses))
    around_last = set(uses[-1].ancestors())
    inner: ast.Ast = first
    for outer in first.ancestors():
        if outer in around_last:
            if isinstance(outer, ast.Root) or (isinstance(outer, ast.Block) and not is_field):
                break
            if isinstance(outer, ast.Body) and (opener := _before_fields(outer)):
                line = _field(spelled, name, is_static=is_static or name.isupper())
                return insert_after(text, opener, line, indent_at(text, inner.start))
        inner = outer
    if isinstance(outer, ast.Root) and (
        is_field or isinstance(inner, ast.MethodDeclaration | ast.ClassDeclaration)
    ):
        return insert_before(text, inner, _field(spelled, name, is_static=is_static))
    assignment = inner.expression if isinstance(inner, ast.ExpressionStatement) else inner
    if (
        isinstance(assignment, ast.Assignment)
        and (assignment.target, assignment.operator) == (first, "=")
        and not any(use.start < assignment.end for use in uses[1:2])
    ):
        return Edit(inner.start, inner.start, f"{spelled} ")
    value = _DEFAULTS.get(type_.name, "0") if type_.is_primitive else "null"
    return insert_before(text, inner, f"{spelled} {name} = {value};")


def _before_fields(body: ast.Body) -> ast.Ast | None:
    is_enum = isinstance(body, ast.ClassDeclaration) and body.keyword == "enum"
    return (body.symbol(";") if is_enum else None) or body.symbol("{")


def _field(spelled: str, name: str, *, is_static: bool) -> str:
    return f"private static {spelled} {name};" if is_static else f"private {spelled} {name};"


def _follows_this(uses: list[ast.Name]) -> bool:
    return any(isinstance(use.parent, ast.FieldAccess) and use.parent.name is use for use in uses)


def _is_in_static_member(use: ast.Name) -> bool:
    members = (one for one in use.ancestors() if not isinstance(one, ast.ClassDeclaration))
    return any(isinstance(one, ast.Modified) and "static" in one.modifiers for one in members)


def _stand_ins(inference: Inference, unknown: Unknown) -> list[tuple[str, float]]:
    """The variables in scope that the author may have meant, each with how alike its name is."""
    first, is_field = unknown.tokens[0], _follows_this(unknown.tokens)
    classpath, guesses, likeness = inference.classpath, inference.variables[unknown.name], {}
    evidence = inference.rankings[Question("variable", unknown.name)].evidence
    for symbol, seen in visible_variables(inference.reference(first).scope):
        type_ = signature_of(seen)
        if not type_ or (is_field and not symbol.owner) or not _has_value_at(symbol, first):
            continue
        alike = SequenceMatcher(None, symbol.name.lower(), unknown.name.lower()).ratio()
        fit = member_features(classpath, type_, evidence.calls)
        is_guessed = bool(guesses) and (
            type_.label == guesses[0].type.label
            or ("has" in fit and may_assign(classpath, type_, guesses[0].type))
        )
        if "lacks" not in fit and type_.dims >= evidence.dims and (is_guessed or alike >= _NEAR_SPELLING):
            likeness[symbol.name] = alike
    return sorted(likeness.items(), key=lambda item: -item[1])[:2]


def _has_value_at(symbol: VariableSymbol, use: ast.Name) -> bool:
    """A library's field is left out, and so is a variable whose declaration has not ended."""
    if symbol.declaration is None:
        return False
    is_field = symbol.owner is not None and bool(symbol.owner.name)
    node = symbol.declaration.node
    return node not in use.ancestors() and (is_field or node.start < use.start)
