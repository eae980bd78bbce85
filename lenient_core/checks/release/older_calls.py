"""The older ways to write the calls of the JDK's newer methods."""

from collections.abc import Iterator
from typing import NamedTuple

from lenient_core.checks import edits
from lenient_core.checks.check import Subject, Suggestion
from lenient_core.checks.uses import is_plain
from lenient_core.codegen.imports import Import
from lenient_core.semantics import problems
from lenient_core.semantics.problems import Problem
from lenient_core.semantics.types import ClassType
from lenient_core.syntax import ast
from lenient_core.text.edits import Edit


class _Older(NamedTuple):
    """In `code`, `{it}` is the receiver and `{all}` the arguments. `arity` is how many of those it takes."""

    arity: int | None
    code: str
    imports: tuple[str, ...] = ()


_ARRAYS = "java.util.Arrays"
_WAYS = {
    ("java.lang.String", "formatted"): _Older(None, "String.format({it}, {all})"),
    ("java.lang.String", "isBlank"): _Older(0, "{it}.trim().isEmpty()"),
    ("java.lang.String", "repeat"): _Older(
        1, 'String.join("", Collections.nCopies({all}, {it}))', ("java.util.Collections",)
    ),
    ("java.lang.String", "strip"): _Older(0, "{it}.trim()"),
    ("java.lang.CharSequence", "isEmpty"): _Older(0, "({it}.length() == 0)"),
    ("java.nio.file.Files", "readString"): _Older(
        1,
        "new String({it}.readAllBytes({all}), StandardCharsets.UTF_8)",
        ("java.nio.charset.StandardCharsets",),
    ),
    ("java.nio.file.Path", "of"): _Older(None, "Paths.get({all})", ("java.nio.file.Paths",)),
    ("java.util.List", "addFirst"): _Older(1, "{it}.add(0, {all})"),
    ("java.util.List", "addLast"): _Older(1, "{it}.add({all})"),
    ("java.util.List", "getFirst"): _Older(0, "{it}.get(0)"),
    ("java.util.List", "getLast"): _Older(0, "{it}.get({it}.size() - 1)"),
    ("java.util.List", "of"): _Older(None, "Arrays.asList({all})", (_ARRAYS,)),
    ("java.util.List", "removeFirst"): _Older(0, "{it}.remove(0)"),
    ("java.util.List", "removeLast"): _Older(0, "{it}.remove({it}.size() - 1)"),
    ("java.util.Optional", "isEmpty"): _Older(0, "!{it}.isPresent()"),
    ("java.util.Optional", "orElseThrow"): _Older(0, "{it}.get()"),
    ("java.util.Set", "of"): _Older(
        None, "new HashSet<>(Arrays.asList({all}))", (_ARRAYS, "java.util.HashSet")
    ),
    ("java.util.SortedSet", "getFirst"): _Older(0, "{it}.first()"),
    ("java.util.SortedSet", "getLast"): _Older(0, "{it}.last()"),
    ("java.util.stream.Stream", "toList"): _Older(
        0, "{it}.collect(Collectors.toList())", ("java.util.stream.Collectors",)
    ),
}


def older_calls(subject: Subject, problem: Problem) -> Iterator[Suggestion]:
    group = subject.group(problem)
    if isinstance(problem, problems.UnknownName) and problem.node.value == "IO":
        uses = [one.node for one in group if _prints(one.node.parent)]
        yield Suggestion("Write `System.out` for `IO`", [edits.replace(one, "System.out") for one in uses])
    elif rewritten := [found for one in group if (found := _rewritten(subject, one.node))]:
        (first, older), changes = rewritten[0], [edit for edit, _ in rewritten]
        known = subject.model.file.imports.containers
        imports = [Import(one) for one in older.imports if one.rpartition(".")[0] not in known]
        shown = first.text if len(first.text) < 60 else older.code.format(it="…", all="…")
        yield Suggestion(f"Write `{shown}`", changes, imports)


def _prints(node: ast.Ast | None) -> bool:
    name = node.name if isinstance(node, ast.MethodInvocation | ast.MethodReference) else None
    return name is not None and name.value in ("print", "println")


def _rewritten(subject: Subject, node: ast.Ast) -> tuple[Edit, _Older] | None:
    call = node if isinstance(node, ast.MethodInvocation) else node.parent
    reference = subject.model.reference(call.name) if isinstance(call, ast.MethodInvocation) else None
    if not isinstance(call, ast.MethodInvocation) or not reference or call.is_super:
        return None
    receiver = reference.receiver or (reference.scope.owner and reference.scope.owner.type)
    owners = receiver.symbol.ancestors if isinstance(receiver, ClassType) else ()
    older = next(filter(None, (_WAYS.get((one.name, call.name.value)) for one in owners)), None)
    if older is None or older.arity not in (None, len(call.arguments)):
        return None
    if older.code.count("{it}") > 1 and call.receiver and not is_plain(call.receiver):
        return None
    code = older.code if call.receiver else older.code.replace("{it}.", "")
    arguments = ", ".join(one.source for one in call.arguments)
    code = code if arguments else code.replace(", {all}", "")
    return edits.replace(
        call, code.format(it=call.receiver.source if call.receiver else "this", all=arguments)
    ), older
