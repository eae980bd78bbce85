"""Misspelled words that parse as names: `retrun found;`, `string`, `system.out`, `ture`.

A word counts only where the text never declares it, which is where every use of it has the role of the word
that was meant.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse

from lenient_core.checks.lints.syntactic.misspellings import (
    FUNCTION_WORDS,
    Meaning,
    WordPlace,
    meaning_of,
    misspellings,
)
from lenient_core.checks.lints.syntactic.source import RepairedText, change, warning
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.repair.scan import occurrences
from lenient_core.syntax import ast
from lenient_core.syntax import kinds as k

_STATIC_MEMBERS = {
    "System": k.words("out in err exit currentTimeMillis"),
    "Math": k.words("abs ceil floor max min pow random round sqrt PI"),
    "Integer": k.words("parseInt valueOf MAX_VALUE MIN_VALUE"),
    "String": k.words("valueOf"),
}
_COMPARISONS = k.words("== != && ||")
_HOLDS_VALUES = (
    ast.ReturnStatement
    | ast.IfStatement
    | ast.WhileStatement
    | ast.DoStatement
    | ast.ConditionalExpression
    | ast.ParenthesizedExpression
    | ast.ArrayInitializer
)
_TAKES_SUPERTYPES = ast.ClassDeclaration | ast.TypeParameter | ast.WildcardType | ast.InstanceofExpression


def _suspects(_kinds: list[str], texts: list[str]) -> list[str]:
    words = set(texts)
    foreign = [word for word in filterfalse(str.isascii, words) if len(word) < 8]
    return [*misspellings().keys() & words, *foreign]


def _is_plainly_a_name(kinds: list[str], at: int, role: WordPlace) -> bool:
    """A variable `string` or a package `java.math` is common, and no reason to build the tree."""
    before, after = kinds[at - 1], kinds[at + 1]
    is_declared = after == "=" or (before == k.NAME and after in ",;):(")
    return is_declared or (before == "." and role is not WordPlace.PRINTING)


def misspelled_words(source: RepairedText) -> Iterator[Diagnostic]:
    for word in sorted({word for _, word in source.scan(_suspects)}):
        meaning = meaning_of(word)
        uses = list(occurrences(source.tokens.texts, word))
        if not meaning or any(_is_plainly_a_name(source.tokens.kinds, at, meaning.role) for at in uses):
            continue
        fits = _FITS[meaning.role]
        tokens = map(source.token, uses)
        names = [one for one in tokens if isinstance(one, ast.Name) and fits(source, one, meaning.word)]
        if len(names) < len(uses) or (meaning.is_plausible and _may_be_foreign(source, names, meaning)):
            continue
        if source.parses_with(uses, meaning.word):
            yield from (_warning(source, name, meaning.word) for name in names)


def _typed_by(name: ast.Name) -> ast.Ast | None:
    """The node that has this name for a type."""
    return name.parent.parent if isinstance(name.parent, ast.SimpleType) else None


def _member_after(name: ast.Name) -> str:
    parent = name.parent
    if isinstance(parent, ast.QualifiedName | ast.MethodInvocation) and parent.name is not name:
        is_argument = isinstance(parent, ast.MethodInvocation) and parent.receiver is not name
        return "" if is_argument else parent.name.value
    return ""


def _starts_statement(source: RepairedText, name: ast.Name, _meant: str) -> bool:
    call, declaration = name.parent, _typed_by(name)
    if isinstance(call, ast.MethodInvocation):
        opener = call.symbol("(")
        return call.name is name and not call.receiver and bool(opener and opener.node.trivia == " ")
    if isinstance(declaration, ast.Variables):
        declared = declaration.declarators[0].name
    elif isinstance(declaration, ast.MethodDeclaration) and not declaration.body:
        declared = declaration.name
    else:
        return False
    # `Return found;` would declare `found`, so it is a mistake only where that is known already.
    first = source.token(source.tokens.texts.index(declared.value))
    return name.value[0].islower() or first is not declared


def _is_type(source: RepairedText, name: ast.Name, meant: str) -> bool:
    if member := _member_after(name):
        # A snippet may well use a variable `string` or `math` that it does not declare.
        is_snippets_own = source.is_snippet and name.value in ("string", "math", "integer")
        return member in _STATIC_MEMBERS.get(meant, ()) and not is_snippets_own
    owner = _typed_by(name)
    if meant in k.KEYWORDS and meant not in k.PRIMITIVES:
        return isinstance(owner, ast.MethodDeclaration | ast.Variables)
    return owner is not None and not isinstance(owner, _TAKES_SUPERTYPES)


def _is_value(_source: RepairedText, name: ast.Name, _meant: str) -> bool:
    match parent := name.parent:
        case ast.Declarator():
            return parent.initializer is name
        case ast.Assignment():
            return parent.expression is name
        case ast.InfixExpression():
            return parent.operator in _COMPARISONS
        case ast.Call():
            return name in parent.arguments
    return isinstance(parent, _HOLDS_VALUES)


def _is_printing(_source: RepairedText, name: ast.Name, meant: str) -> bool:
    parent = name.parent
    if isinstance(parent, ast.QualifiedName):
        return meant == "out" and parent.name is name and parent.qualifier.dotted.lower() == "system"
    stream = parent.receiver if isinstance(parent, ast.MethodInvocation) and parent.name is name else None
    is_stream = isinstance(stream, ast.QualifiedName) and stream.dotted.lower() in (
        "system.out",
        "system.err",
    )
    return is_stream and meant != "out"


def _starts_method(_source: RepairedText, name: ast.Name, _meant: str) -> bool:
    method = _typed_by(name)
    return isinstance(method, ast.MethodDeclaration) and method.result is name.parent


def _starts_variable(_source: RepairedText, name: ast.Name, _meant: str) -> bool:
    variables = _typed_by(name)
    return isinstance(variables, ast.Variables) and variables.declarators[0].initializer is not None


def _is_label(_source: RepairedText, name: ast.Name, _meant: str) -> bool:
    return isinstance(name.parent, ast.LabeledStatement)


_FITS: dict[WordPlace, Callable[[RepairedText, ast.Name, str], bool]] = {
    WordPlace.STATEMENT: _starts_statement,
    WordPlace.TYPE: _is_type,
    WordPlace.VALUE: _is_value,
    WordPlace.PRINTING: _is_printing,
    WordPlace.METHOD: _starts_method,
    WordPlace.VARIABLE: _starts_variable,
    WordPlace.LABEL: _is_label,
}


def _may_be_foreign(source: RepairedText, names: Sequence[ast.Name], meaning: Meaning) -> bool:
    """Whether a word that could come from another file may do so here."""
    root = source.root
    if meaning.role is WordPlace.VALUE:
        if meaning.word != "null" and any(map(_initializes_boolean, names)):
            return False
        inherits = not {"extends", "implements"}.isdisjoint(source.tokens.kinds)
        return source.is_snippet or inherits or any(one.is_on_demand for one in root.imports)
    imported = [one.name.names for one in root.imports if one.name]
    if any(map(_is_given_literal, names)) or any(parts[-1].value == meaning.word for parts in imported):
        return False
    has_library = any(parts[0].value not in ("java", "javax") for parts in imported)
    return source.is_snippet or root.package is not None or has_library


def _initializes_boolean(name: ast.Name) -> bool:
    variables = name.parent.parent if isinstance(name.parent, ast.Declarator) else None
    return isinstance(variables, ast.Variables) and variables.type.value == "boolean"


def _is_given_literal(name: ast.Name) -> bool:
    """No class of one's own takes a bare literal."""
    variables = _typed_by(name)
    value = variables.declarators[0].initializer if isinstance(variables, ast.Variables) else None
    return isinstance(value, ast.Literal) and value.value != "null"


def _warning(source: RepairedText, name: ast.Name, meant: str) -> Diagnostic:
    word, owner = name.value, _typed_by(name)
    if meant in k.BOXES and isinstance(owner, ast.ParameterizedType):
        meant = k.BOXES[meant]
    message = f"`{word}` should be `{meant}`"
    if word in FUNCTION_WORDS:
        meant = _result_type(source, name)
        message = f"Java has no `{word}`; a method starts with the type that it returns"
    elif word == "let":
        message = "Java has no `let`; a variable starts with its type, or with `var`"
    elif word.lower() == meant.lower():
        message += ": Java tells capitals from small letters"
    has_no_rival = meant in ("return", "throw") and word[0].islower() and owner is not None
    return warning(Code.MISSPELLED_WORD, message, name, change(name, meant, has_no_rival=has_no_rival))


def _result_type(source: RepairedText, word: ast.Name) -> str:
    """What the method after a word such as `def` returns."""
    from lenient_core.repair.typed.holes import types_for
    from lenient_core.semantics.model import Model

    return next(iter(types_for(Model(source.root), word.parent or word)), "void")
