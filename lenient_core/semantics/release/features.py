"""Syntax that is newer than the release."""

from collections.abc import Iterator
from itertools import chain

from lenient_core.classpath.releases import NEWEST, OLDEST
from lenient_core.semantics import problems
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.lombok.statements import inferring_word
from lenient_core.semantics.lookup import find_type
from lenient_core.semantics.problems import Feature
from lenient_core.semantics.release.choice import release_of
from lenient_core.semantics.scopes import Scope
from lenient_core.semantics.types import VariableSymbol
from lenient_core.syntax import ast

Use = tuple[Feature, ast.Ast]
# Most nodes are of these classes, which only the name `_` can make new.
_ALWAYS_OLD = (ast.Name, ast.TypeNode, ast.Access, ast.Operation, ast.Block, ast.ExpressionStatement)


def release_problems(facts: Facts) -> Iterator[problems.Problem]:
    scope = next(iter(facts.scopes.values()), None)
    release = release_of(scope.file.table) if scope else NEWEST
    if scope is None or release == NEWEST:
        return
    marked: set[ast.Ast] = set()
    for node in dict.fromkeys(chain(facts.scopes, facts.bodies, facts.types, facts.references)):
        if isinstance(node, _ALWAYS_OLD) and node.value != "_":
            continue
        # Of all that one construct needs, the newest feature says the most.
        uses = [one for one in _uses(node, facts, facts.scopes.get(node, scope)) if _lacks(release, *one)]
        if uses and (use := max(uses, key=lambda one: one[0].release))[1] not in marked:
            marked.add(use[1])
            yield problems.NewerSyntax(use[1], use[0], node)


def _lacks(release: int, feature: Feature, place: ast.Ast) -> bool:
    """In Java 8, `_` is a name like any other, but for a lambda's parameter."""
    if feature is Feature.UNNAMED_VARIABLE and release == OLDEST:
        return bool(place.parent and isinstance(place.parent.parent, ast.LambdaExpression))
    return release < feature.release


def _uses(node: ast.Ast, facts: Facts, scope: Scope) -> Iterator[Use]:
    match node:
        case ast.Name() if node.value == "_":
            yield Feature.UNNAMED_VARIABLE, node
        case ast.Literal() if node.kind == "TextBlock":
            yield Feature.TEXT_BLOCK, node
        case ast.Literal() if "\\s" in node.value.replace("\\\\", ""):
            yield Feature.SPACE_ESCAPE, node
        case ast.ImportDeclaration() if node.is_module:
            yield Feature.MODULE_IMPORT, node
        case ast.Root() if method := next(
            (one for one in node.members if isinstance(one, ast.MethodDeclaration)), None
        ):
            yield Feature.COMPACT_FILE, method.name
        case ast.ClassDeclaration():
            yield from _in_class(node, scope)
        case ast.MethodDeclaration() | ast.FieldDeclaration() | ast.Initializer():
            yield from _in_member(node, facts, scope)
        case ast.Variables() if _is_var(node.type, scope):
            yield Feature.VAR, node.type
        case ast.EnhancedForStatement() if _is_var(node.variable.type, scope):
            yield Feature.VAR, node.variable.type
        case ast.LambdaExpression():
            types = [one.type for one in node.parameters if isinstance(one, ast.Parameter)]
            yield from ((Feature.VAR_PARAMETER, one) for one in types[:1] if _is_var(one, scope))
        case ast.TryStatement():
            named = [one for one in node.resources if isinstance(one, ast.Expression)]
            yield from ((Feature.NAMED_RESOURCE, one) for one in named[:1])
        case ast.ClassInstanceCreation() if node.body and node.is_diamond:
            yield Feature.ANONYMOUS_DIAMOND, node.type
        case ast.InstanceofExpression():
            yield from _in_test(node.tested)
        case ast.Switch():
            yield from _in_switch(node, facts)
        case ast.ConstructorInvocation() if isinstance(block := node.parent, ast.Block):
            if isinstance(block.parent, ast.MethodDeclaration) and not block.parent.result:
                calls = [one for one in block.statements if isinstance(one, ast.ConstructorInvocation)]
                if node is calls[0] and node is not block.statements[0]:
                    yield Feature.PROLOGUE, node.keyword


def _is_var(written: ast.Ast, scope: Scope) -> bool:
    is_word = isinstance(written, ast.SimpleType) and written.name.dotted == "var"
    return is_word and not inferring_word(written, scope.file) and not find_type("var", scope).type


def _in_class(node: ast.ClassDeclaration, scope: Scope) -> Iterator[Use]:
    if node.keyword == "record":
        yield Feature.RECORD, node.name
    for token, word in zip(node.modifier_tokens, node.modifiers, strict=True):
        if word in ("sealed", "non-sealed"):
            yield Feature.SEALED, token
    if node.keyword != "class" and isinstance(node.parent, ast.TypeDeclarationStatement):
        yield Feature.LOCAL_TYPE, node.name
    elif (node.keyword != "class" or "static" in node.modifiers) and _is_inner(node.parent):
        yield Feature.INNER_STATIC, node.name


def _is_inner(holder: ast.Ast | None) -> bool:
    if not isinstance(holder, ast.ClassDeclaration):
        return isinstance(holder, ast.AnonymousClassDeclaration)
    around = holder.parent
    is_in_interface = isinstance(around, ast.ClassDeclaration) and around.keyword in (
        "interface",
        "annotation",
    )
    is_static = holder.keyword != "class" or "static" in holder.modifiers or is_in_interface
    return not is_static and not isinstance(around, ast.Root)


def _in_member(node: ast.Modified, facts: Facts, scope: Scope) -> Iterator[Use]:
    tokens = dict(zip(node.modifiers, node.modifier_tokens, strict=True))
    if (
        "private" in tokens
        and isinstance(node, ast.MethodDeclaration)
        and scope.owner
        and scope.owner.is_interface
    ):
        yield Feature.PRIVATE_INTERFACE_METHOD, tokens["private"]
    if "static" in tokens and _is_inner(node.parent):
        fields = (
            [facts.symbol(one.name) for one in node.declarators] if isinstance(node, ast.Variables) else []
        )
        if not fields or not all(isinstance(one, VariableSymbol) and one.constant() for one in fields):
            yield Feature.INNER_STATIC, tokens["static"]


def _in_test(tested: ast.Ast) -> Iterator[Use]:
    if isinstance(tested, ast.Pattern):
        yield (
            Feature.RECORD_PATTERN if isinstance(tested, ast.RecordPattern) else Feature.TYPE_PATTERN,
            tested,
        )
        yield from _unnamed_patterns(tested)
    elif isinstance(tested, ast.ParameterizedType) and any(one.source != "?" for one in tested.arguments):
        yield Feature.GENERIC_TEST, tested


def _unnamed_patterns(pattern: ast.Ast) -> Iterator[Use]:
    bare = (one for one in pattern.descendants(ast.TypePattern) if one.variable is None)
    return ((Feature.UNNAMED_VARIABLE, one) for one in bare)


def _in_switch(node: ast.Switch, facts: Facts) -> Iterator[Use]:
    keyword = node.first_part
    if isinstance(node, ast.SwitchExpression):
        yield Feature.SWITCH_EXPRESSION, keyword
    for case in node.cases:
        if case.is_arrow:
            yield Feature.ARROW_CASE, keyword
        if len(case.labels) > 1:
            yield Feature.SEVERAL_LABELS, keyword
        for label in case.labels:
            constant = facts.symbol(label.name) if isinstance(label, ast.QualifiedName) else None
            if isinstance(label, ast.Pattern) or label.value == "null":
                yield Feature.PATTERN_CASE, keyword
                yield from _unnamed_patterns(label)
            elif isinstance(constant, VariableSymbol) and constant.kind == "enum constant":
                yield Feature.QUALIFIED_CASE, keyword
