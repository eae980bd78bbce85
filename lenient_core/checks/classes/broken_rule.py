"""A rule of the language that has its sentence in `diagnostics/rules.py`, and the fixes that some have."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.types.expressions import a_value, named
from lenient_core.codegen.blocks import append
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import header_of, method_stub
from lenient_core.diagnostics.rules import Rule
from lenient_core.semantics.display import display
from lenient_core.semantics.members import seen_through
from lenient_core.semantics.problems import BrokenRule, Topic
from lenient_core.semantics.subtyping import as_super
from lenient_core.semantics.types import ClassSymbol, ClassType, MethodSymbol, Type, erasure
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit

Remedy = Callable[[Subject, BrokenRule], Iterator[Suggestion]]
_REMEDIES: dict[Rule, Remedy] = {}
# All the places where one of these is broken for the same reason are one mistake.
_SPREADING = (
    Rule.STATIC_VARIABLE,
    Rule.NOT_AN_ANNOTATION,
    Rule.EARLY_ENUM_STATIC,
    Rule.OUTSIDE_BOUND,
    Rule.NOT_REQUIRED,
)


class _Shown(NamedTuple):
    topic: Topic

    def __format__(self, style: str) -> str:
        topic = self.topic
        if isinstance(topic, ClassSymbol):
            topic = ClassType(topic)
        if isinstance(topic, Type):
            return a_value(topic) if style == "a" else f"`{display(topic)}`"
        if isinstance(topic, tuple):
            return f"`({', '.join(map(display, topic))})`" if topic else "no arguments"
        if isinstance(topic, ast.Ast):
            return named(topic)
        if isinstance(topic, MethodSymbol) and topic.is_constructor:
            return f"`{topic.owner.simple_name}`"
        return topic if isinstance(topic, str) else f"`{topic.name}`"


def _mistake(problem: BrokenRule) -> Hashable:
    if problem.rule is Rule.STATIC_VARIABLE:
        return problem.rule, problem.topics, problem.node.enclosing(ast.MethodDeclaration)
    if problem.rule is Rule.CYCLIC_CLASS:
        return problem.rule
    return (problem.rule, problem.topics) if problem.rule in _SPREADING else problem


@check(BrokenRule, same=_mistake)
def broken_rule(subject: Subject, problem: BrokenRule) -> Finding:
    rule, remedy = problem.rule, _REMEDIES.get(problem.rule)
    message = rule.sentence.format(*map(_Shown, problem.topics))
    return Finding(rule.code, message, remedy(subject, problem) if remedy else ())


def _remedy(*rules: Rule) -> Callable[[Remedy], Remedy]:
    def register(remedy: Remedy) -> Remedy:
        _REMEDIES.update(dict.fromkeys(rules, remedy))
        return remedy

    return register


@_remedy(Rule.REPEATED_ANNOTATION, Rule.STATIC_OVERRIDE, Rule.NOTHING_SEALED)
def _removal(subject: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    yield Suggestion(f"Remove {named(problem.node)}", [edits.remove(subject.text, problem.node)])


@_remedy(Rule.WRONG_PLACE, Rule.NOT_FUNCTIONAL, Rule.NOT_SAFE_VARARGS)
def _last_removal(subject: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    yield from (one._replace(last_resort=True) for one in _removal(subject, problem))


@_remedy(Rule.ENUM_CALLS_SUPER)
def _without_call(subject: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    if isinstance(call := problem.node.parent, ast.ConstructorInvocation) and not call.arguments:
        yield Suggestion("Remove `super()`", [edits.remove(subject.text, call)])


@_remedy(Rule.REPEATED_TYPE)
def _without_repeat(_: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    if (comma := problem.node.previous_part) and comma.value in (",", "&") and comma.previous_part:
        yield Suggestion("Remove the repeat", [Edit(comma.previous_part.end, problem.node.end, "")])


@_remedy(Rule.NEEDLESS_DIAMOND)
def _without_diamond(_: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    yield Suggestion("Remove `<>`", [Edit(problem.node.first_part.end, problem.node.end, "")])


@_remedy(Rule.WILDCARD_NOT_ALLOWED)
def _diamond(_: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    yield Suggestion("Write `<>`", [Edit(problem.node.first_part.end, problem.node.end, "<>")])


@_remedy(Rule.GENERIC_ARRAY)
def _erased_array(subject: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    node, element = problem.node, problem.topics[0]
    if isinstance(node, ast.ArrayCreation) and isinstance(element, Type):
        erased, imports = subject.spell(erasure(element), node)
        whole = node.type.type.source + "[]" * len(node.type.dimensions)
        changes = [edits.before(node, f"({whole}) "), edits.replace(node.type.type, erased)]
        yield Suggestion(f"Make an array of `{erased}`, and cast it", changes, imports)


@_remedy(Rule.UNTESTABLE_TYPE)
def _wildcards(_: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    if isinstance(node := problem.node, ast.ParameterizedType):
        yield Suggestion(
            "Test with `?` for the type arguments", [edits.replace(one, "?") for one in node.arguments]
        )


@_remedy(Rule.STATIC_VARIABLE)
def _own_variable(subject: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    method, name = problem.node.enclosing(ast.MethodDeclaration), problem.node.source
    if method and method.result and (word := edits.modifier_token(method, "static")):
        if not method.type_parameters:
            yield Suggestion(
                f"Give the method its own `<{name}>`", [edits.before(method.result, f"<{name}> ")]
            )
        yield Suggestion("Remove `static`", [edits.remove(subject.text, word)])


@_remedy(Rule.STATIC_OF_INTERFACE)
def _on_interface(subject: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    call, owner = problem.node.parent, problem.topics[1]
    if (
        isinstance(call, ast.MethodInvocation)
        and isinstance(call.receiver, ast.Name)
        and isinstance(owner, ClassSymbol)
    ):
        spelled, imports = subject.spell(ClassType(owner), call)
        yield Suggestion(f"Call it on `{spelled}`", [edits.replace(call.receiver, spelled)], imports)


@_remedy(Rule.LAMBDA_PARAMETER)
def _parameter_type(subject: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    if isinstance(problem.node, ast.Parameter) and isinstance(wanted := problem.topics[1], Type):
        spelled, imports = subject.spell(wanted, problem.node)
        yield Suggestion(
            f"Change the type to `{spelled}`", [edits.replace(problem.node.type, spelled)], imports
        )


@_remedy(Rule.RETURN_IN_SWITCH)
def _yield(_: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    yield Suggestion("Write `yield`", [edits.replace(problem.node, "yield")])


@_remedy(Rule.YIELD_OUTSIDE)
def _return(_: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    yield Suggestion("Write `return`", [edits.replace(problem.node, "return")])


@_remedy(Rule.DOMINATED)
def _moved_up(subject: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    first = problem.topics[0]
    late, early = problem.node.parent, first.parent if isinstance(first, ast.Ast) else None
    if isinstance(late, ast.SwitchCase) and late.is_arrow and early and (body := late.next_part):
        moved = subject.text[late.offset : body.end]
        yield Suggestion(
            "Move this case up", [Edit(early.offset, early.offset, moved), Edit(late.offset, body.end, "")]
        )


@_remedy(Rule.NEEDS_SEALING, Rule.INTERFACE_NEEDS_SEALING)
def _sealing(_: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    node = problem.node.parent
    if isinstance(node, ast.ClassDeclaration) and (keyword := node.name.previous_part):
        for word in ("final", "non-sealed"):
            yield Suggestion(f"Make `{node.name.value}` `{word}`", [edits.before(keyword, f"{word} ")])


@_remedy(Rule.NOT_IN_PERMITS)
def _permission(subject: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    child, parent = problem.topics
    node = parent.declaration.node if isinstance(parent, ClassSymbol) and parent.declaration else None
    if (
        isinstance(node, ast.ClassDeclaration)
        and node.permits
        and subject.is_here(node)
        and isinstance(child, ClassSymbol)
    ):
        spelled, _ = subject.spell(ClassType(child), node.name)
        yield Suggestion(f"Add `{spelled}` after `permits`", [edits.after(node.permits[-1], f", {spelled}")])


@_remedy(Rule.ACCESSOR_NOT_PUBLIC, Rule.CANONICAL_ACCESS)
def _public(_: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    if isinstance(node := problem.node.parent, ast.MethodDeclaration):
        yield Suggestion(f"Make `{node.name.value}` public", [edits.add_modifier(node, "public")])


@_remedy(Rule.TWO_DEFAULTS)
def _override(subject: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    node, method = problem.node.parent, problem.topics[0]
    heir = subject.facts(problem.node).classes.get(node) if node else None
    if node and heir and not heir.is_interface and isinstance(method, MethodSymbol):
        speller, seen = (
            Speller(),
            seen_through(method, as_super(heir.type, method.owner) or method.owner.type),
        )
        stub = method_stub(header_of(seen), subject.facts(node).scopes[node], speller)
        changes = [append(subject.text, node, f"@Override\n{stub}")]
        yield Suggestion(f"Override `{method.name}`", changes, speller.imports, is_stand_in=True)


@_remedy(Rule.NOT_CANONICAL)
def _canonical(_: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    if isinstance(name := problem.topics[0], str):
        yield Suggestion(f"Import {name}", [edits.replace(problem.node, name.strip("`"))])


@_remedy(Rule.WRONG_QUALIFIER)
def _before_last_name(subject: Subject, problem: BrokenRule) -> Iterator[Suggestion]:
    if isinstance(name := problem.topics[0], ast.Name):
        changes = [edits.remove(subject.text, problem.node), edits.before(name, f"{problem.node.source} ")]
        yield Suggestion(f"Move it before `{name.value}`", changes)
