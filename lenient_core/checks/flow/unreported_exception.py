"""A checked exception that is neither caught nor declared."""

from collections.abc import Iterator, Sequence

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.checks.flow.bodies import owner_of, statement_around, statements_beside
from lenient_core.checks.renaming import uses_of
from lenient_core.codegen.blocks import laid_out, surround
from lenient_core.codegen.placement import indent_at
from lenient_core.codegen.speller import Speller
from lenient_core.diagnostics.codes import Code
from lenient_core.semantics.answers import YES
from lenient_core.semantics.display import display
from lenient_core.semantics.flow.exceptions import escapes
from lenient_core.semantics.lookup import visible_variables
from lenient_core.semantics.problems import UnreportedException
from lenient_core.semantics.subtyping import is_subtype
from lenient_core.semantics.types import Type
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


@check(UnreportedException, same=lambda problem: ("throws", owner_of(problem.node)))
def unreported_exception(subject: Subject, problem: UnreportedException) -> Finding:
    site, thrown = problem.node, display(problem.exception)
    if isinstance(site, ast.MethodInvocation):
        source = f"`{site.name.value}` can throw"
    elif isinstance(site, ast.ClassInstanceCreation):
        source = f"`new {display(subject.type_of(site.type))}` can throw"
    elif isinstance(site, ast.ThrowStatement):
        source = "this throws"
    elif isinstance(site.parent, ast.TryStatement):
        source = "closing this resource can throw"
    else:
        source = "the constructor that is called here can throw"
    can_declare = isinstance(owner_of(site), ast.MethodDeclaration)
    need = "caught, or declared with `throws`" if can_declare else "caught here"
    message = f"{source} `{thrown}`, which must be {need}"
    return Finding(Code.UNREPORTED_EXCEPTION, message, _suggestions(subject, subject.group(problem)))


def _suggestions(subject: Subject, group: list[UnreportedException]) -> Iterator[Suggestion]:
    sites, owner = [one.node for one in group], owner_of(group[0].node)
    thrown = _widest([one.exception for one in group])
    speller = Speller()
    names = [speller.spell(one, subject.scope(sites[0])) or "Exception" for one in thrown]
    around = [
        one for one in sites[0].ancestors() if isinstance(one, ast.TryStatement) and owner_of(one) is owner
    ]
    tried = next((one for one in around if all(site.end <= one.body.end for site in sites)), None)
    if tried and tried.catches:
        yield Suggestion(
            f"Also catch `{' | '.join(names)}`", [_catching(subject, tried, names)], speller.imports
        )
    if isinstance(owner, ast.MethodDeclaration):
        methods = _with_callers(subject, owner, thrown)
        where = f"`{owner.name.value}`" + (" and its callers" if methods[1:] else "")
        changes = [_declaring(subject, one, thrown, names) for one in methods]
        yield Suggestion(
            f"Add `throws {', '.join(names)}` to {where}",
            changes,
            speller.imports,
            way="throws",
            evidence={"catches others": bool(tried and tried.catches)},
        )
    if tried:
        yield Suggestion(f"Catch `{' | '.join(names)}`", [_catching(subject, tried, names)], speller.imports)
    elif changes := _surrounding(subject, sites, owner, names):
        yield Suggestion("Surround with `try` and `catch`", changes, speller.imports, way="try")


def _widest(types: Sequence[Type]) -> list[Type]:
    unique = list(dict.fromkeys(types))
    return [one for one in unique if not any(one != it and is_subtype(one, it) is YES for it in unique)]


def _with_callers(
    subject: Subject, first: ast.MethodDeclaration, thrown: list[Type]
) -> list[ast.MethodDeclaration]:
    """The method, and those of this text that would in turn let the exceptions out."""
    found, facts = [first], subject.model.facts
    for method in found:
        symbol = facts.symbol(method.name)
        for call, resolution in facts.calls.items():
            if not any(one.symbol is symbol for one in resolution.methods):
                continue
            caller = owner_of(call)
            is_new = isinstance(caller, ast.MethodDeclaration) and caller not in found
            if (
                isinstance(caller, ast.MethodDeclaration)
                and is_new
                and any(escapes(call, one, facts) for one in thrown)
            ):
                found.append(caller)
    return found


def _declaring(subject: Subject, method: ast.MethodDeclaration, thrown: list[Type], names: list[str]) -> Edit:
    declared = method.throws
    if not declared:
        header_end = method.last_part.previous_part
        return edits.after(header_end or method.name, f" throws {', '.join(names)}")
    # A wider exception takes the place of those that it covers.
    kept = [one for one in declared if not any(is_subtype(subject.type_of(one), it) is YES for it in thrown)]
    if len(kept) == len(declared):
        return edits.after(declared[-1], f", {', '.join(names)}")
    return Edit(declared[0].start, declared[-1].end, ", ".join([*(one.source for one in kept), *names]))


def _catch_clause(subject: Subject, place: ast.Ast, names: list[str]) -> str:
    taken = {one.symbol.name for one in visible_variables(subject.scope(place)) if not one.symbol.owner}
    name = next((one for one in ("e", "ex") if one not in taken), "exception")
    return f"catch ({' | '.join(names)} {name}) {{\n\tthrow new RuntimeException({name});\n}}"


def _catching(subject: Subject, tried: ast.TryStatement, names: list[str]) -> Edit:
    text, last = subject.text, tried.catches[-1] if tried.catches else tried.body
    return edits.after(
        last, " " + laid_out(text, tried, _catch_clause(subject, tried, names), indent_at(text, tried.start))
    )


def _surrounding(subject: Subject, sites: list[ast.Ast], owner: ast.Ast, names: list[str]) -> list[Edit]:
    """The `try` takes in all the sites, and the uses of what is declared among them."""
    if isinstance(owner, ast.LambdaExpression) and not isinstance(owner.body, ast.Block):
        function = subject.facts(owner).functions.get(owner)
        lead = "" if function and display(function.result) == "void" else "return "
        indent, body = indent_at(subject.text, owner.start), owner.body
        clause = _catch_clause(subject, body, names).replace("\n", "\n\t")
        opening = laid_out(subject.text, owner, f"{{\n\ttry {{\n\t\t{lead}", indent)
        return edits.wrap(body, opening, laid_out(subject.text, owner, f";\n\t}} {clause}\n}}", indent))
    first, end = statement_around(sites[0]), max(one.end for one in sites)
    while first and first.parent and statements_beside(first)[-1].end < end:
        first = statement_around(first.parent)
    if first is None:
        return []
    last = first
    for statement in statements_beside(first):
        if statement.start >= end:
            break
        last = statement
        for declarator in statement.declarators if isinstance(statement, ast.Variables) else ():
            symbol = subject.facts(statement).symbol(declarator.name)
            end = max([end, *(one.end for one in (uses_of(subject, symbol) if symbol else ()))])
    return surround(subject.text, first, last, "try {", "} " + _catch_clause(subject, first, names))
