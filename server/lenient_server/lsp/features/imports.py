"""Missing imports and declarations: their diagnostics, and the actions beyond those diagnostics' fixes."""

from collections.abc import Iterator

from lsprotocol import types as lsp

from lenient_core import Diagnostic
from lenient_core.api import code_of
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.inference import environment_of_snapshot, inference_of, root_of

ADD_ALL = "source.addMissingImports.lenientJava"
ORGANIZE = "source.organizeImports.lenientJava"
_CODES = {"missing-import", "undeclared-variable"}


def diagnostics(snapshot: Snapshot) -> list[Diagnostic]:
    """None for Markdown, whose blocks leave things out on purpose."""
    if snapshot.document.is_markdown or _CODES.issubset(snapshot.settings.disabled_codes):
        return []
    from lenient_core.checks.names.notes import notes

    inference = inference_of(snapshot)
    return notes(inference) if inference else []


def add_all(snapshot: Snapshot, start: int, end: int, kind: str = ADD_ALL) -> Iterator[lsp.CodeAction]:
    from lenient_core.checks.names.imports import add_imports

    inference = None if snapshot.document.is_markdown else inference_of(snapshot)
    if inference and (edits := add_imports(inference, inference.imports())):
        yield lsp.CodeAction("Add all missing imports", kind, edit=snapshot.workspace_edit(edits))


def organize(snapshot: Snapshot, start: int, end: int) -> Iterator[lsp.CodeAction]:
    from lenient_core.ide.organize_imports import organize_imports
    from lenient_core.semantics.model import Model

    is_ours = not (snapshot.document.is_markdown or snapshot.is_left_to_another_server)
    if is_ours and (inference := inference_of(snapshot)):
        model = Model(root_of(snapshot), environment_of_snapshot(snapshot))
        edits = organize_imports(
            snapshot.text, model, inference.imports(), lambda text: code_of(snapshot.analyze(text))
        )
        if edits:
            yield lsp.CodeAction("Organize imports", ORGANIZE, edit=snapshot.workspace_edit(edits))


def quick_fixes(snapshot: Snapshot, start: int, end: int) -> Iterator[lsp.CodeAction]:
    """Imports for the name at the cursor, unless a diagnostic on its line offers them; then all imports."""
    from lenient_core.checks.names.notes import import_fixes

    inference = None if snapshot.document.is_markdown else inference_of(snapshot)
    name = inference and inference.name_at(start)
    unknown = inference.unknown(name.token.value) if inference and name else None
    if not inference or not name or not unknown or name.token not in unknown.tokens:
        return
    missing, line_at = [import_.simple for import_ in inference.imports()], snapshot.lines.line_at
    first_line = line_at(unknown.tokens[0].start)
    is_reported = unknown.name in missing and "missing-import" not in snapshot.settings.disabled_codes
    if not is_reported or first_line != line_at(start):
        for fix in import_fixes(inference, unknown.name):
            yield lsp.CodeAction(
                fix.title, lsp.CodeActionKind.QuickFix, edit=snapshot.workspace_edit(fix.edits)
            )
    if unknown.name in missing and len(missing) > 1:
        yield from add_all(snapshot, start, end, lsp.CodeActionKind.QuickFix)
