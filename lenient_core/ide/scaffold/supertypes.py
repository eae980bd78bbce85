"""Gives a class the supertypes that its code points to, and the methods that those call for."""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import NamedTuple

from lenient_core.classpath import signatures
from lenient_core.classpath.signatures import OBJECT
from lenient_core.codegen.stubs import fresh_name
from lenient_core.ide.scaffold.draft import Draft, is_jdk
from lenient_core.ide.scaffold.stubs import generalized, stub_in
from lenient_core.semantics import problems
from lenient_core.semantics.answers import NO
from lenient_core.semantics.binder import SourceClass, declared_in
from lenient_core.semantics.conversions import is_assignable
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.members import Method, find_methods
from lenient_core.semantics.types import (
    ClassSymbol,
    ClassType,
    MethodSymbol,
    Type,
    TypeVariable,
    components,
    erasure,
)
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

# What code that is shown without its class is usually in. Of those that explain as much, the first is taken.
_USUAL_SUPERTYPES = """
    java.lang.Runnable java.util.Comparator java.lang.Comparable java.util.concurrent.Callable
    java.lang.AutoCloseable java.util.Iterator java.lang.Iterable java.awt.event.ActionListener
    javax.swing.JPanel javax.swing.JFrame java.awt.event.MouseAdapter java.awt.event.KeyAdapter
    java.lang.Thread android.app.Activity androidx.appcompat.app.AppCompatActivity
    androidx.fragment.app.Fragment android.view.View.OnClickListener android.view.View android.app.Service
    android.content.BroadcastReceiver android.widget.BaseAdapter android.os.AsyncTask
    android.webkit.WebViewClient android.database.sqlite.SQLiteOpenHelper jakarta.servlet.http.HttpServlet
    javafx.application.Application javax.swing.table.AbstractTableModel org.xml.sax.helpers.DefaultHandler
    javax.swing.table.DefaultTableCellRenderer
""".split()
_INHERITED_BY_CALLS = (
    "javax.swing.JPanel",
    "javax.swing.JFrame",
    "android.app.Activity",
    "androidx.fragment.app.Fragment",
)
_TELLING_SHARE = 0.66
_LONGEST_VERB = 6


class _ClassNeeds(NamedTuple):
    """What a class uses and lacks. A `required` call is on `super`, so only a supertype can have it."""

    overrides: list[MethodSymbol]
    required: list[ast.MethodInvocation]
    calls: list[ast.MethodInvocation]
    # The types that `this` is passed as.
    roles: list[ClassType]


def missing_supertypes(draft: Draft) -> list[Edit]:
    edits: list[Edit] = []
    for owner in declared_in(draft.facts).values():
        if owner.name and owner.is_complete and not draft.is_stub(owner):
            evidence = _evidence(draft, owner)
            if supertype := _best_supertype(draft, owner, evidence) or _stub_base(draft, owner, evidence):
                edits += filter(None, [draft.add_supertype(owner, supertype)])
    return edits


def _evidence(draft: Draft, owner: SourceClass) -> _ClassNeeds:
    overrides = [
        one.method for one in draft.problems_of(problems.OverridesNothing) if one.method.owner is owner
    ]
    found = _ClassNeeds(overrides, [], [], [])
    for name, reference in draft.facts.references.items():
        call, here = name.parent, reference.scope.owner
        while here and not here.name:
            here = here.outer
        if reference.status == "missing" and here is owner and isinstance(call, ast.MethodInvocation):
            if call.name is name and call.is_super:
                found.required.append(call)
            elif call.name is name and (
                call.receiver is None or isinstance(call.receiver, ast.ThisExpression)
            ):
                found.calls.append(call)
    for node, given, type_ in _mismatches(draft):
        if isinstance(node, ast.ThisExpression) and draft.own_class(given) is owner:
            found.roles.append(type_)
    return found


def _mismatches(draft: Draft) -> Iterator[tuple[ast.Ast, Type, ClassType]]:
    """Values of the text's own classes, each with its type and a class that it is used as."""
    for problem in draft.problems:
        pairs: list[tuple[ast.Ast, Type, Type]] = []
        if isinstance(problem, problems.IncompatibleTypes):
            pairs = [(problem.node, problem.found, problem.expected)]
        elif isinstance(problem, problems.ImpossibleCast):
            pairs = [
                (problem.node, problem.target, problem.found),
                (problem.node, problem.found, problem.target),
            ]
        elif isinstance(problem, problems.WrongArguments) and isinstance(call := problem.node, ast.Call):
            for method in problem.candidates:
                if len(method.parameters) == len(call.arguments):
                    rows = zip(call.arguments, problem.arguments, method.parameters, strict=True)
                    wrong = [row for row in rows if is_assignable(row[1], erasure(row[2])) is NO]
                    if wrong and all(
                        draft.own_class(row[1]) and _is_open_class(erasure(row[2])) for row in wrong
                    ):
                        pairs = [
                            (node, found, _erased_if_generic(method, wanted)) for node, found, wanted in wrong
                        ]
                        break
        for node, found, wanted in pairs:
            if draft.own_class(found) and isinstance(wanted, ClassType) and _is_open_class(wanted):
                yield node, found, wanted


def _is_open_class(type_: Type) -> bool:
    return isinstance(type_, ClassType) and not type_.symbol.is_final and type_.symbol.kind != "enum"


def _erased_if_generic(method: Method, type_: Type) -> Type:
    return method.erase(type_) if any(one in method.type_parameters for one in components(type_)) else type_


def _best_supertype(draft: Draft, owner: SourceClass, evidence: _ClassNeeds) -> signatures.Signature | None:
    is_wrapper = owner.simple_name == draft.job.unit.class_name
    if not (evidence.overrides or evidence.required or (is_wrapper and (evidence.calls or evidence.roles))):
        return None
    names = [*_USUAL_SUPERTYPES, *(role.symbol.name for role in evidence.roles)]
    for method in evidence.overrides:
        names += [
            name for name in draft.table.index.counts("member", method.name) if name.startswith("java.")
        ]
    has_superclass = isinstance(owner.node, ast.ClassDeclaration) and bool(owner.node.extends)
    if _stub_above(draft, owner) and not evidence.roles:
        return None
    scored = [
        (_score(draft, symbol, evidence), symbol)
        for symbol in filter(None, map(draft.table.get, dict.fromkeys(names)))
        if symbol not in owner.ancestors
        and not symbol.is_final
        and (symbol.is_interface or not has_superclass)
    ]
    score, best = max(scored, key=lambda pair: pair[0], default=(0, None))
    return _with_arguments(best, evidence) if best and score else None


def _score(draft: Draft, symbol: ClassSymbol, evidence: _ClassNeeds) -> int:
    """How much of the evidence the class explains, or 0 where that could be chance."""
    overridden = [one for one in evidence.overrides if _overridden(symbol, one)]
    required = [
        one for one in evidence.required if not symbol.is_interface and _has_method(draft, symbol, one)
    ]
    roles = [one for one in evidence.roles if one.symbol in symbol.ancestors]
    calls = {
        one.name.value
        for one in evidence.calls
        if not symbol.is_interface and _has_method(draft, symbol, one)
    }
    if not (overridden or required or roles):
        # A name such as `add` or `getName` could be anybody's.
        telling = [name for name in calls if _is_telling(draft, symbol, name)]
        is_most = 2 * len(calls) >= len({one.name.value for one in evidence.calls})
        on_this = any(one.receiver for one in evidence.calls if one.name.value in calls)
        if symbol.name not in _INHERITED_BY_CALLS or not (
            telling or (is_most and (on_this or len(calls) > 1))
        ):
            return 0
    return 3 * (len(overridden) + len(required) + len(roles)) + len(calls)


def _is_telling(draft: Draft, symbol: ClassSymbol, name: str) -> bool:
    """Whether the method's name is no everyday verb, and is hardly met outside the class's own toolkit."""
    toolkit = ("java.awt", "javax.swing") if is_jdk(symbol) else ("android",)
    counts = draft.table.index.counts("member", name)
    inside = sum(count for owner, count in counts.items() if owner.startswith(toolkit))
    return inside >= _TELLING_SHARE * sum(counts.values()) and len(name) > _LONGEST_VERB


def _has_method(draft: Draft, symbol: ClassSymbol, call: ast.MethodInvocation) -> bool:
    given = [draft.type_of(one) for one in call.arguments]
    return any(
        method.symbol.access in ("public", "protected")
        and method.symbol.takes(len(given))
        and all(
            is_assignable(one, other) is not NO
            for one, other in zip(given, method.erased_parameters(), strict=False)
        )
        for method in find_methods(ClassType(symbol), call.name.value)
    )


def _overridden(symbol: ClassSymbol, method: MethodSymbol) -> Method | None:
    def fits(own: Type, other: Type) -> bool:
        return isinstance(other, TypeVariable) or signature_of(erasure(own)) == signature_of(erasure(other))

    for other in find_methods(symbol.type, method.name):
        own, inherited = (*method.parameters, method.result), (*other.parameters, other.result)
        is_virtual = not other.symbol.is_static and not other.symbol.is_final
        may_narrow = other.symbol.access == "protected" or method.access == "public"
        if is_virtual and may_narrow and len(own) == len(inherited) and all(map(fits, own, inherited)):
            return other
    return None


def _with_arguments(symbol: ClassSymbol, evidence: _ClassNeeds) -> signatures.Signature:
    """The type arguments are what the overriding methods have in the variables' places."""
    bindings: dict[Type, signatures.Signature | None] = {}
    for method in evidence.overrides:
        if other := _overridden(symbol, method):
            own = map(signature_of, (*method.parameters, method.result))
            bindings.update(zip((*other.parameters, other.result), own, strict=True))
    arguments = [(bindings.get(variable) or OBJECT).boxed() for variable in symbol.type_parameters]
    return signatures.Signature(symbol.name, tuple(arguments))


def _stub_base(draft: Draft, owner: SourceClass, evidence: _ClassNeeds) -> signatures.Signature | None:
    """A class of the author's own, for what no known class explains. The next round makes its stub."""
    invocations = [one for one in draft.problems_of(problems.WrongArguments) if one.scope.owner is owner]
    passes_up = any(
        isinstance(one.node, ast.ConstructorInvocation) and one.node.is_super for one in invocations
    )
    if (evidence.overrides or evidence.required or passes_up) and not _stub_above(draft, owner):
        return signatures.Signature(fresh_name("Base", {name.value for name in draft.facts.references}))
    return None


def _stub_above(draft: Draft, owner: ClassSymbol) -> SourceClass | None:
    above = (one for one in owner.ancestors if one is not owner and isinstance(one, SourceClass))
    return next((one for one in above if draft.is_stub(one)), None)


def overridden_methods(draft: Draft) -> list[Edit]:
    """Gives a stub the methods that its subclasses override."""
    edits, done = [], set()
    for problem in draft.problems_of(problems.OverridesNothing):
        method = problem.method
        stub = _stub_above(draft, method.owner)
        if stub and isinstance(method.owner, SourceClass) and (stub, method.name) not in done:
            done.add((stub, method.name))
            *types, result = (
                generalized(signature_of(one) or OBJECT, stub, method.owner.type)
                for one in (*method.parameters, method.result)
            )
            code = stub_in(
                draft,
                stub,
                method.name,
                list(zip(types, method.parameter_names, strict=False)),
                result,
                draft.facts.bodies.get(method.declaration.node, stub.scope)
                if method.declaration
                else stub.scope,
                access=method.access if method.access in ("public", "protected") else "",
                throws=list(filter(None, map(signature_of, method.throws))),
            )
            edits.append(draft.add_member(stub, code))
    return edits


def stub_supertypes(draft: Draft) -> list[Edit]:
    """Makes a stub a subtype of what it is used as. One at a time, since each limits what others may be."""
    wishes = [(found, signature_of(wanted)) for _, found, wanted in _mismatches(draft)]
    for problem in draft.problems_of(problems.WrongKindOfValue):
        if isinstance(loop := problem.node.parent, ast.EnhancedForStatement):
            element = (draft.signature(loop.variable.type) or OBJECT).boxed()
            wishes.append((problem.found, signatures.Signature("java.lang.Iterable", (element,))))
    for found, wanted in wishes:
        owner = draft.own_class(found)
        stub = owner if owner is None or draft.is_stub(owner) else _stub_above(draft, owner)
        if stub and wanted and draft.table.get(wanted.name) not in stub.ancestors:
            wanted = wanted._replace(args=tuple(map(signatures.Signature.bound, wanted.args)))
            if edit := draft.add_supertype(stub, generalized(wanted, stub, found)):
                return [edit]
    return []


def abstract_methods(draft: Draft) -> list[Edit]:
    """Implements what a class inherits as abstract, and the snippet leaves out."""
    return [
        draft.add_member(problem.symbol, _implementation(draft, problem.symbol, method))
        for problem in draft.problems_of(problems.NotImplementedMethods)
        for method in problem.methods
        # The index does not always know which of a library's methods have a default.
        if isinstance(problem.symbol, SourceClass)
        and (isinstance(method.symbol.owner, SourceClass) or is_jdk(method.symbol.owner))
    ]


def _implementation(draft: Draft, owner: SourceClass, method: Method) -> str:
    declared = (*method.parameters, method.result)
    *types, result = (
        signature_of(method.erase(one) if method.type_parameters else one) or OBJECT for one in declared
    )
    parameters = list(zip(types, chain(method.symbol.parameter_names, repeat("")), strict=False))
    name = method.symbol.name
    return "@Override\n" + stub_in(draft, owner, name, parameters, result, owner.scope, access="public")
