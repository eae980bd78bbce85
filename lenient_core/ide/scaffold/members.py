"""Declares the variables, fields, methods and constructors that the code uses and nothing declares."""

from collections.abc import Iterator, Sequence

from lenient_core.classpath import signatures
from lenient_core.classpath.signatures import CONSTRUCTOR, OBJECT
from lenient_core.codegen.placement import insert_before
from lenient_core.codegen.stubs import stand_in_value
from lenient_core.guess.places import place_of
from lenient_core.ide.scaffold import uses
from lenient_core.ide.scaffold.choosing import Unresolved, choose_types, waves
from lenient_core.ide.scaffold.classes import may_be_imported
from lenient_core.ide.scaffold.draft import UNDECLARED_NOTE, Draft
from lenient_core.ide.scaffold.holes import HOLE
from lenient_core.ide.scaffold.stubs import erase_variables, generalized, stub_in
from lenient_core.semantics import problems
from lenient_core.semantics.binder import SourceClass, declared_in
from lenient_core.semantics.facts import Reference
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.lookup import instance_of
from lenient_core.semantics.members import function_of
from lenient_core.semantics.scopes import Scope
from lenient_core.snippets.parse.tolerances import UNKNOWN
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_UNDECLARED = f" {UNDECLARED_NOTE}"


def missing_members(draft: Draft) -> list[Edit]:
    """Those whose arguments' types are known. The others wait for them, unless nothing else is left."""
    return _declare(draft, is_patient=True) or _declare(draft, is_patient=False)


def _declare(draft: Draft, *, is_patient: bool) -> list[Edit]:
    edits: list[Edit] = []
    constants: dict[SourceClass, list[str]] = {}
    keys = {unresolved: key for key, unresolved in _unresolved(draft).items()}
    for wave in waves(keys):
        ready = []
        for unresolved in (one for one in wave if not (is_patient and _waits(draft, one))):
            owner, _, is_method = keys[unresolved]
            if not is_method and _is_enum_constant(draft, owner, unresolved):
                constants.setdefault(owner, []).append(unresolved.name)
            else:
                ready.append(unresolved)
        types, draft = choose_types(draft, ready)
        # A class within a body has a new symbol each time that is typed.
        classes = declared_in(draft.facts)
        for unresolved in ready:
            owner, _, is_method = keys[unresolved]
            owner, type_ = classes.get(owner.node, owner), types[unresolved]
            if is_method:
                edits += _methods(draft, owner, unresolved, type_)
            else:
                edits += _local(draft, unresolved, type_) or [
                    _field(draft, owner, unresolved, type_, len(edits))
                ]
    for owner, names in constants.items():
        has_more = any(isinstance(one, ast.EnumConstantDeclaration) for one in owner.node.members)
        at = (owner.node.symbol("{") or owner.node).end
        edits.insert(0, Edit(at, at, "\n" + ", ".join(names) + ("," if has_more else "")))
    return edits


def _unresolved(draft: Draft) -> dict[tuple[SourceClass, str, bool], Unresolved]:
    """By the class that lacks it, its name, and whether it is a method. Variables come first."""
    found: dict[tuple[SourceClass, str, bool], Unresolved] = {}
    is_open = may_be_imported(draft)
    references = sorted(draft.facts.references.items(), key=lambda item: ast.expression_of(item[0]).end)
    # What a class assigns is its own, though a superclass or an import that cannot be seen might have it.
    assigned = {name.value for name, one in references if not one.receiver and place_of(name).assigned_value}
    for name, reference in references:
        if reference.symbol or reference.role not in ("variable", "method") or name.value == HOLE:
            continue
        is_own = name.value in assigned and reference.role == "variable" and reference.receiver is None
        is_missing = reference.status == "missing" or (reference.status == "open" and (is_own or not is_open))
        if (
            is_missing
            and not name.enclosing(ast.ImportDeclaration)
            and (owner := _owner(draft, reference, is_own=is_own))
        ):
            is_method = reference.role == "method"
            is_variable = not is_method and reference.receiver is None
            key = owner, name.value, is_method
            found.setdefault(key, Unresolved([], reference.scope, is_variable)).names.append(name)
            found[key].is_variable |= is_variable
    return dict(sorted(found.items(), key=lambda item: not item[1].is_variable))


def _owner(draft: Draft, reference: Reference, *, is_own: bool) -> SourceClass | None:
    """The class to declare it in. None where it may be inherited from one that cannot be seen."""
    if reference.receiver is not None:
        owner = draft.own_class(reference.receiver)
        return owner if owner and owner.is_complete else None
    outer = reference.scope.owner
    while outer and (is_own or outer.is_complete) and outer.outer:
        outer = outer.outer
    return outer if isinstance(outer, SourceClass) and (is_own or outer.is_complete) and outer.name else None


def _waits(draft: Draft, unresolved: Unresolved) -> bool:
    inputs = [
        one
        for node in unresolved.expressions
        for one in (
            node.arguments if isinstance(node, ast.Call) else filter(None, [place_of(node).assigned_value])
        )
    ]
    named = (one for one in inputs if isinstance(one, ast.Access | ast.AnyName) and one.value != HOLE)
    return not all(_has_type(draft, one) for one in named)


def _has_type(draft: Draft, node: ast.Ast) -> bool:
    return isinstance(node, ast.MethodReference) or draft.signature(node) is not None


def _is_static(draft: Draft, owner: SourceClass, names: list[ast.Name]) -> bool:
    for name in names:
        reference = draft.facts.references[name]
        if reference.receiver is None and not instance_of(owner, reference.scope):
            return True
        if uses.names_a_type(draft, uses.receiver_before(name)) and not isinstance(
            name.parent, ast.MethodReference
        ):
            return True
    return False


def _is_enum_constant(draft: Draft, owner: SourceClass, unresolved: Unresolved) -> bool:
    if owner.kind != "enum" or unresolved.is_variable:
        return False
    wanted = [one for node in unresolved.expressions for one in uses.wanted_types(draft, node)]
    is_label = isinstance(unresolved.names[0].parent, ast.SwitchCase)
    is_named = uses.names_a_type(draft, uses.receiver_before(unresolved.names[0]))
    return is_label or (is_named and not any(one.is_primitive or one == signatures.STRING for one in wanted))


def _local(draft: Draft, unresolved: Unresolved, type_: signatures.Signature) -> list[Edit]:
    """A variable that only the snippet's statements use is declared among them, outside any block."""
    body, names = draft.entry and draft.entry.body, unresolved.names
    if not body or unresolved.expressions != names or not all(body in name.ancestors() for name in names):
        return []
    if any(
        isinstance(name.parent, ast.SwitchCase) or name.enclosing(ast.ConstructorInvocation) for name in names
    ):
        return []
    closures = (ast.LambdaExpression, ast.AnonymousClassDeclaration)
    is_captured = any(isinstance(one, closures) for name in names for one in name.ancestors())
    if unresolved.name in draft.declared_in_entry or (
        is_captured and any(place_of(one).is_written for one in names)
    ):
        return []
    first = min(names, key=lambda name: name.start)
    statement = next(one for one in first.ancestors() if one.parent is body)
    spelled = draft.spell(type_, draft.facts.scopes[statement])
    is_assignment = isinstance(statement, ast.ExpressionStatement) and statement.expression is first.parent
    if (
        is_assignment
        and place_of(first).assigned_value
        and sum(statement in one.ancestors() for one in names) == 1
    ):
        ends_line = draft.text[statement.end] in "\r\n"
        note = [Edit(statement.end, statement.end, _UNDECLARED)] if ends_line else []
        # It replaces the name, so that it comes after any whole lines that are put there.
        return [Edit(first.start, first.end, f"{spelled} {first.value}"), *note]
    value = _initializer(draft, unresolved, type_, draft.facts.scopes[statement])
    line = f"{spelled} {first.value}{value};{'' if value else _UNDECLARED}"
    return [insert_before(draft.text, statement, line)]


def _initializer(draft: Draft, unresolved: Unresolved, type_: signatures.Signature, scope: Scope) -> str:
    """Only its author knows a variable's value. So it gets a stand-in, unless the snippet sets it first."""
    first = min(unresolved.expressions, key=lambda one: one.start)
    given = place_of(first).assigned_value
    if given and not any(given.start <= one.start < given.end for one in unresolved.names):
        return ""
    what = "this value" if unresolved.name == UNKNOWN else unresolved.name
    return f" = {stand_in_value(type_, scope, draft.speller, what)}"


def _constant(type_: signatures.Signature, name: str, number: int) -> str:
    """Where Java allows no stand-in. It differs from those of other `number`s, as `case` labels must."""
    if type_ == signatures.STRING:
        return f' = "{name}"'
    return f" = {number}" if type_.is_primitive and type_ != signatures.BOOLEAN else ""


def _field(
    draft: Draft, owner: SourceClass, unresolved: Unresolved, type_: signatures.Signature, number: int
) -> Edit:
    name, names = unresolved.name, unresolved.names
    is_label = any(isinstance(one.parent, ast.SwitchCase) for one in unresolved.expressions)
    needs_constant = is_label or any(one.enclosing(ast.Annotation) for one in names)
    is_constant = name.isupper() or needs_constant
    is_constant &= not any(place_of(one).is_written for one in unresolved.expressions)
    is_static = is_constant or _is_static(draft, owner, names)
    if not is_static:
        type_ = generalized(type_, owner, draft.facts.references[names[0]].receiver)
    type_ = erase_variables(type_, owner, unresolved.scope, is_static=is_static)
    type_ = type_.unboxed() if is_label else type_
    modifiers = "static final " if is_constant else "static " if is_static else ""
    value = _constant(type_, name, len(owner.declarations) + number + 1) if needs_constant else ""
    value = value or _initializer(draft, unresolved, type_, owner.scope)
    # A stand-in has its own `TODO`.
    note = "" if draft.is_stub(owner) or (value and not needs_constant) else _UNDECLARED
    return draft.add_field(owner, f"{modifiers}{draft.spell(type_, owner.scope)} {name}{value};{note}")


def _methods(
    draft: Draft, owner: SourceClass, unresolved: Unresolved, result: signatures.Signature
) -> Iterator[Edit]:
    is_static, erasures = _is_static(draft, owner, unresolved.names), set()
    for name, node in zip(unresolved.names, unresolved.expressions, strict=True):
        reference = draft.facts.references[name]
        if isinstance(node, ast.MethodReference):
            parameters, is_static, result = _as_referred(draft, owner, node, result)
        else:
            parameters = _parameters(draft, node.arguments if isinstance(node, ast.Call) else [])
        if not is_static:
            parameters = [(generalized(one, owner, reference.receiver), word) for one, word in parameters]
            result = generalized(result, owner, reference.receiver)
        erasure = tuple(erase_variables(one, None, reference.scope).label for one, _ in parameters)
        if erasure not in erasures:
            erasures.add(erasure)
            code = stub_in(draft, owner, name.value, parameters, result, reference.scope, is_static=is_static)
            yield draft.add_member(owner, code)


Parameters = list[tuple[signatures.Signature, str]]


def _parameters(draft: Draft, arguments: Sequence[ast.Ast]) -> Parameters:
    parameters = []
    for argument in arguments:
        if isinstance(argument, ast.LambdaExpression | ast.MethodReference):
            type_ = uses.function_type(draft, argument)
        else:
            type_ = draft.signature(argument) or OBJECT
        is_named = isinstance(argument, ast.Name) and not argument.value.isupper() and argument.value != HOLE
        parameters.append((OBJECT if type_ == signatures.VOID else type_, argument.value if is_named else ""))
    return parameters


def _as_referred(
    draft: Draft, owner: SourceClass, node: ast.MethodReference, result: signatures.Signature
) -> tuple[Parameters, bool, signatures.Signature]:
    """The parameters, whether it is static, and the result of a method that `Type::name` refers to."""
    function = draft.facts.functions.get(node) or function_of(draft.facts.expected.get(node, owner.type))
    if function is None:
        return [], False, result
    types, is_static = list(function.parameters), uses.names_a_type(draft, node.receiver)
    if is_static and types and (signature_of(types[0]) is None or draft.own_class(types[0]) is owner):
        types, is_static = types[1:], False
    wanted = signature_of(function.result)
    result = wanted.bound() if wanted and wanted != OBJECT else result
    return [((signature_of(one) or OBJECT).bound(), "") for one in types], is_static, result


def missing_overloads(draft: Draft) -> list[Edit]:
    """Constructors of the text's classes and methods of its stubs, for arguments that none takes."""
    edits, done = [], set()
    for problem in draft.problems:
        if not isinstance(problem, problems.WrongArguments | problems.NoSuperConstructor):
            continue
        method, node = problem.candidates[0].symbol, problem.node
        owner, arguments = method.owner, node.arguments if isinstance(node, ast.Call) else []
        if not isinstance(owner, SourceClass) or owner is not draft.own_class(owner.type) or owner in done:
            continue
        is_elided = method.is_constructor and owner.kind == "class" and not method.declaration
        if not (draft.is_stub(owner) or is_elided or (not arguments and method.is_constructor)):
            continue
        scope = problem.scope if isinstance(problem, problems.WrongArguments) else owner.scope
        created = draft.type_of(node) if isinstance(node, ast.ClassInstanceCreation) else None
        parameters = [(generalized(one, owner, created), word) for one, word in _parameters(draft, arguments)]
        labels = [erase_variables(one, None, scope).label for one, _ in parameters]
        others = [other for other in problem.candidates if other.symbol.declaration]
        if any(
            labels == [(signature_of(one) or OBJECT).label for one in other.erased_parameters()]
            for other in others
        ):
            continue
        done.add(owner)
        result = None if method.name == CONSTRUCTOR else signature_of(method.result) or OBJECT
        name = owner.simple_name if result is None else method.name
        code = stub_in(draft, owner, name, parameters, result, scope, is_static=method.is_static)
        edits.append(draft.add_member(owner, code))
    return edits
