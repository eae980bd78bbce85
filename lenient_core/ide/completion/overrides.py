"""The methods that a class could override, for completion."""

from collections.abc import Iterator

from lenient_core.codegen.placement import indent_at, newline_of
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import header_of, override_statement
from lenient_core.ide.completion.items import Item, method_item
from lenient_core.ide.completion.site import CompletionSite
from lenient_core.semantics.answers import YES
from lenient_core.semantics.members import Method, find_methods, is_inherited, member_names
from lenient_core.semantics.subtyping import is_subtype
from lenient_core.semantics.types import Primitive
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


def overrides(site: CompletionSite, member: ast.FieldDeclaration | ast.MethodDeclaration) -> Iterator[Item]:
    """Abstract ones first. The cursor is at the member's type, or at its name where the type is written.

    What the header lacks before the cursor is added there.
    """
    is_at_name = site.name.parent is member
    for method in _overridable(site, member.modifiers):
        if is_at_name and not _has_result(site, member, method):
            continue
        item = method_item(method, is_call=False)._replace(
            detail=f"override from {method.symbol.owner.short_name}"
        )
        if is_at_name and not site.is_call:
            yield item
            continue
        speller, header = Speller(), header_of(method)
        access = [] if member.modifiers else list(header.modifiers)
        marks = [] if any(one.simple_name == "Override" for one in member.annotations) else ["@Override"]
        rest = header._replace(modifiers=[], result=None if is_at_name else header.result)
        text = rest.spell(site.slot.scope, speller)
        before = "".join([*(f"{one}\n" for one in marks), *(f"{one} " for one in access)])
        first = next(part for part in member.parts if not isinstance(part, ast.Annotation))
        if first.start == site.name.start:
            item = item._replace(text=before + text)
        else:
            before = before.replace("\n", newline_of(site.text) + indent_at(site.text, first.start))
            item = item._replace(text=text, edits=(Edit(first.start, first.start, before),) if before else ())
        yield item.then(" {\n\t", override_statement(method), "\n}")._replace(imports=tuple(speller.imports))


def _overridable(site: CompletionSite, modifiers: list[str]) -> Iterator[Method]:
    owner = site.slot.scope.owner
    if owner is None or owner.is_interface or not set(modifiers) <= {"public", "protected"}:
        return
    methods = [one for name in member_names(owner.type) for one in find_methods(owner.type, name)]
    for method in sorted(methods, key=lambda one: not one.symbol.is_abstract):
        symbol = method.symbol
        if symbol.owner is owner or symbol.is_static or symbol.is_final or symbol.is_removed:
            continue
        is_narrowed = "protected" in modifiers and symbol.access == "public"
        if is_inherited(symbol, symbol.owner, owner) and not is_narrowed:
            yield method


def _has_result(site: CompletionSite, member: ast.Ast, method: Method) -> bool:
    if not isinstance(member, ast.MethodDeclaration) or not member.result or method.type_parameters:
        return False
    written = site.model.type_of(member.result)
    if isinstance(written, Primitive) or isinstance(method.result, Primitive):
        return written is method.result
    return is_subtype(written, method.result) is YES
