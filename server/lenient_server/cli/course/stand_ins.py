"""Makes a program compile where no fix does, so that the tests of its other methods can run."""

from dataclasses import replace
from pathlib import PurePosixPath

from lenient_core import Diagnostic, Edit, Fix
from lenient_core.api import code_of
from lenient_core.codegen import blocks
from lenient_core.codegen.placement import indent_at
from lenient_core.codegen.stubs import stand_in_statement
from lenient_core.diagnostics.codes import Code
from lenient_core.ide.creation import CREATABLE, Creation, creation_for
from lenient_core.ide.navigation.identity import name_at
from lenient_core.syntax import ast
from lenient_core.text.offsets import OffsetMap
from lenient_server.cli.course.drafts import TEST_MISMATCH, JavaDraft
from lenient_server.cli.course.names import safe_name
from lenient_server.cli.course.program import Mismatch, Program
from lenient_server.cli.inputs.discovery import Input
from lenient_server.cli.inputs.sources import Source
from lenient_server.fixing import count_errors

_MOST_STUBS = 50
# Without its syntax errors, a file may show errors in other methods.
_MOST_ROUNDS = 3


def write_stand_ins(program: Program) -> None:
    """The smallest first: a value or a stub, then a whole body, and last what only the tests miss."""
    program.repair(_broken(program), stand_ins=True)
    for _ in range(_MOST_ROUNDS):
        program.repair([one for one in _broken(program) if _replace_bodies(program, one)], stand_ins=True)
    tried: set[Mismatch] = set()
    while len(tried) < _MOST_STUBS:
        missing = (one for one in program.mismatches() if one.diagnostic.code in CREATABLE)
        if not (mismatch := next((one for one in missing if one not in tried), None)):
            break
        tried.add(mismatch)
        model = program.model_of(mismatch.file)
        name = name_at(model.root, mismatch.diagnostic.end - 1)
        if name and (creation := creation_for(name, model, mismatch.file.text)):
            _create(program, creation, mismatch)


def _broken(program: Program) -> list[JavaDraft]:
    return [one for one in program.drafts if count_errors(one.left)]


def _replace_bodies(program: Program, draft: JavaDraft) -> bool:
    """Keeps the change only if it leaves no more syntax errors than there were."""
    if any(one.code == Code.LIMIT for one in draft.left):
        return False
    before = program.check(draft, draft.text)
    root, errors = code_of(before), [one for one in before.diagnostics if one.severity == "error"]
    fixed: list[Diagnostic] = []
    edits: list[Edit] = []
    for method in root.descendants(ast.MethodDeclaration):
        body = method.body
        if body is None or (edits and body.start < edits[-1].end):
            continue
        inside = [one for one in errors if _is_of_body(one, method, body)]
        if inside:
            edits.append(Edit(body.start, body.end, _throwing(draft.text, method, body, inside)))
            title = f"Replace the body of `{method.name.value}` with one that throws"
            fixed += [
                replace(one, fixes=(Fix(title, (edits[-1],), 0.0, is_stand_in=True),)) for one in inside
            ]
    change = OffsetMap(draft.text, edits)
    if change.text == draft.text:
        return False
    if len(program.check(draft, change.text, before).syntax_errors) > len(before.syntax_errors):
        return False
    draft.record(fixed, [change])
    program.refresh()
    return True


def _is_of_body(error: Diagnostic, method: ast.MethodDeclaration, body: ast.Block) -> bool:
    start = method.start if error.code == Code.MISSING_RETURN else body.start
    return start <= error.start < body.end


def _throwing(text: str, method: ast.MethodDeclaration, body: ast.Block, errors: list[Diagnostic]) -> str:
    """A constructor keeps its call of another, without which it may not compile."""
    calls = [
        text[one.start : one.end]
        for one in body.statements[:1]
        if [token.value for token in one.tokens()][:2] in (["super", "("], ["this", "("])
        and all(error.start >= one.end for error in errors)
    ]
    lines = "".join(f"\t{one}\n" for one in (*calls, stand_in_statement(method.name.value)))
    return blocks.laid_out(text, method, f"{{\n{lines}}}", indent_at(text, method.name.start))


def _create(program: Program, creation: Creation, mismatch: Mismatch) -> None:
    """Never in one of the teacher's files."""
    draft = program.draft_at(creation.path)
    if creation.text is None and not draft:
        path = program.drafts[0].root / PurePosixPath(*map(safe_name, program.place_of(creation.path)))
        draft = JavaDraft(path, Source(Input(str(path), "", (), str(path)), "", b"", "utf-8"), "")
        program.drafts.append(draft)
    if draft:
        message = f"the assignment's code uses `{mismatch.name}`, which is not written"
        draft.change(
            TEST_MISMATCH, message, Fix(creation.title, tuple(creation.edits), 0.0, is_stand_in=True)
        )
        program.refresh()
        program.repair([draft])
