"""Imports for the classes that a library has, and empty stubs for the author's own."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from lenient_core.classpath.signatures import OBJECT, VOID
from lenient_core.codegen.imports import Import, import_edits
from lenient_core.ide.scaffold import uses
from lenient_core.ide.scaffold.draft import STUB_NOTE, Draft
from lenient_core.semantics import problems
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.types import ClassType, UnknownType, is_known
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

_ENUM_METHODS = {"values", "valueOf", "ordinal"}
_OF_ENUMS = ("EnumSet", "EnumMap", "Enum.")


def imports(draft: Draft) -> list[Edit]:
    """For each name, the likeliest import that has the members which are used on it."""
    guessed = draft.job.guessed
    chosen = guessed.imports()
    for misfit in sorted(_misfits(draft, chosen)):
        chosen.remove(misfit)
        ranking = (guessed.statics if misfit.static else guessed.classes)[misfit.simple]
        names = [one.name for one in ranking[1:3] if one.name and one.confidence > 0.01]
        member = f".{misfit.simple}" if misfit.static else ""
        rivals = (Import(name + member, misfit.static) for name in names)
        chosen += islice((one for one in rivals if one not in _misfits(draft, [*chosen, one])), 1)
    return import_edits(draft.text, draft.root, chosen)


def _misfits(draft: Draft, imports: list[Import]) -> set[Import]:
    """The imports on which members are used, none of which exists."""
    facts = (draft.edited(import_edits(draft.text, draft.root, imports)) or draft).facts
    found: set[str] = set()
    lacking: set[str] = set()
    for name, reference in facts.references.items():
        owner = reference.receiver
        if (
            isinstance(owner, ClassType)
            and reference.role != "type"
            and not name.enclosing(ast.ImportDeclaration)
        ):
            (lacking if reference.status == "missing" else found).add(owner.symbol.name)
    lacking |= {one.symbol.name for one in facts.problems if isinstance(one, problems.WrongTypeArguments)}
    return {one for one in imports if (one.container if one.static else one.name) in lacking - found}


def may_be_imported(draft: Draft) -> bool:
    """Whether an import on demand could bring names that cannot be seen."""
    containers = [one.name.dotted for one in draft.root.imports if one.name and one.is_on_demand]
    return not all(draft.table.has_package(name) or draft.table.get(name) for name in containers)


def missing_classes(draft: Draft) -> list[Edit]:
    top_level, nested = defaultdict(list), defaultdict(list)
    for name, reference in draft.facts.references.items():
        if reference.role != "type" or reference.symbol or reference.status not in ("missing", "open"):
            continue
        if reference.receiver is not None:
            if (outer := draft.own_class(reference.receiver)) and outer.is_complete:
                nested[outer, name.value].append(name)
        elif not reference.scope.owner or reference.scope.owner.is_complete or _is_in_header(name):
            top_level[name.value].append(name)
    edits = [draft.add_member(outer, _stub(draft, names, "static ")) for (outer, _), names in nested.items()]
    for simple, names in {} if may_be_imported(draft) else top_level.items():
        draft.job.stubs.add(simple)
        edits.append(draft.add_class(f"{STUB_NOTE}\n{_stub(draft, names, '')}"))
    return edits


def _is_in_header(name: ast.Name) -> bool:
    return isinstance(_whole_type(name).parent, ast.ClassDeclaration | ast.ClassInstanceCreation)


def _whole_type(name: ast.Name) -> ast.Ast:
    node = ast.expression_of(name)
    while isinstance(node.parent, ast.SimpleType) or (
        isinstance(node.parent, ast.ParameterizedType) and node.parent.type is node
    ):
        node = node.parent
    return node


def _stub(draft: Draft, names: list[ast.Name], static: str) -> str:
    """A declaration of the kind that the uses call for. Later rounds add the members."""
    simple, places = names[0].value, [_whole_type(name) for name in names]
    if annotations := [one.parent for one in places if isinstance(one.parent, ast.Annotation)]:
        return _declaration(f"@interface {simple}", list(_elements(draft, annotations)))
    count = max(len(one.arguments) if isinstance(one, ast.ParameterizedType) else 0 for one in places)
    if not count and any(isinstance(one, ast.ParameterizedType) for one in places):
        count = 1
    variables = ["T"] if count == 1 else [f"T{number + 1}" for number in range(count)]
    head = f"{simple}<{', '.join(variables)}>" if variables else simple
    is_created = any(
        isinstance(one.parent, ast.ClassInstanceCreation) and not one.parent.body for one in places
    )
    if simple.endswith(("Exception", "Error")) or any(map(_is_thrown, places)):
        return _declaration(f"{static}class {head} extends RuntimeException", [])
    if function := _function_for(draft, simple):
        return _declaration(f"interface {head}", [_abstract_method(draft, simple, function, variables)])
    if any(map(_must_be_interface, places)):
        return _declaration(f"interface {head}", [])
    if not is_created and not count and _is_enum(draft, simple, places):
        return _declaration(f"enum {simple}", [])
    return _declaration(f"{static}class {head}", [])


def _declaration(head: str, members: list[str]) -> str:
    return "\n".join([f"{head} {{", *members, "}"])


def _is_thrown(place: ast.Ast) -> bool:
    parent = place.parent
    if isinstance(parent, ast.MethodDeclaration):
        return place in parent.throws
    if isinstance(parent, ast.ClassInstanceCreation):
        return isinstance(parent.parent, ast.ThrowStatement)
    return isinstance(parent, ast.UnionType) or bool(parent and isinstance(parent.parent, ast.CatchClause))


def _must_be_interface(place: ast.Ast) -> bool:
    parent = place.parent
    if isinstance(parent, ast.ClassDeclaration):
        return place in parent.implements or (parent.keyword == "interface" and place in parent.extends)
    if isinstance(parent, ast.TypeParameter):
        return place in parent.bounds[1:]
    return isinstance(parent, ast.IntersectionType) and place in parent.types[1:]


def _is_of(type_: object, simple: str) -> bool:
    return isinstance(type_, UnknownType) and type_.name.rpartition(".")[2] == simple


def _is_enum(draft: Draft, simple: str, places: list[ast.Ast]) -> bool:
    members = [
        name for name, reference in draft.facts.references.items() if _is_of(reference.receiver, simple)
    ]
    if any(isinstance(name.parent, ast.SwitchCase) or name.value in _ENUM_METHODS for name in members):
        return True
    holders = (one.parent if isinstance(one.parent, ast.TypeLiteral) else one for one in places)
    if any(one.parent and one.parent.source.startswith(_OF_ENUMS) for one in holders):
        return True
    constants = [ast.expression_of(name) for name in members if name.value.isupper()]
    wanted = [one for constant in constants for one in uses.wanted_types(draft, constant)]
    return bool(constants) and all(one.name.rpartition(".")[2] == simple for one in wanted)


def _function_for(draft: Draft, simple: str) -> ast.LambdaExpression | ast.MethodReference | None:
    values = (node for node, type_ in draft.facts.expected.items() if _is_of(type_, simple))
    return next((one for one in values if isinstance(one, ast.LambdaExpression | ast.MethodReference)), None)


def _abstract_method(
    draft: Draft, simple: str, function: ast.LambdaExpression | ast.MethodReference, variables: list[str]
) -> str:
    """It takes its name and its types from a call, if there is one, and else from the function."""
    types, has_result = uses.shape_of(draft, function)
    name, result, owner = "apply", OBJECT if has_result else VOID, draft.facts.expected[function]
    for used, reference in draft.facts.references.items():
        call = used.parent
        if reference.receiver and _is_of(reference.receiver, simple) and isinstance(call, ast.Call):
            name, owner = used.value, reference.receiver
            types = [draft.signature(argument) or OBJECT for argument in call.arguments]
            result = next(iter(uses.wanted_types(draft, call)), result)
            break
    arguments = (signature_of(owner) or OBJECT).args
    own = dict(zip(arguments, variables, strict=False))
    result_name, *names = (
        own.get(one.boxed()) or draft.spell(one, draft.model.file.scope) for one in (result, *types)
    )
    return f"{result_name} {name}({', '.join(f'{one} value{at + 1}' for at, one in enumerate(names))});"


def _elements(draft: Draft, annotations: list[ast.Annotation]) -> Iterator[str]:
    values = defaultdict(list)
    for argument in (argument for one in annotations for argument in one.arguments):
        if isinstance(argument, ast.MemberValuePair):
            values[argument.name.value].append(argument.expression)
        else:
            values["value"].append(argument)
    for name, given in values.items():
        lists = [one for one in given if isinstance(one, ast.ArrayInitializer)]
        samples = [element for one in lists for element in one.elements] or given
        known = (draft.signature(one) for one in samples if is_known(draft.type_of(one)))
        type_ = next(filter(None, known), None)
        spelled = draft.spell(type_._replace(args=()), draft.model.file.scope) if type_ else "String"
        if isinstance(samples[0], ast.TypeLiteral):
            spelled = "Class<?>"
        elif isinstance(samples[0], ast.Annotation):
            spelled = samples[0].name.dotted
        if lists or len(given) < len(annotations):
            # An array takes a single value too, and has a default whatever its type.
            yield f"{spelled}[] {name}() default {{}};"
        else:
            yield f"{spelled} {name}();"
