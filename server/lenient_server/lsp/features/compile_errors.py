"""A document's compile errors. They are found for each version, and their fixes only on request."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import attrs
from lsprotocol import types as lsp

from lenient_core import Analysis, Diagnostic, Fix, LimitError
from lenient_core.api import code_of, compilation_of, open_workspace, unchecked_of
from lenient_core.diagnostics.codes import Code
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features.inference import environment_of_snapshot, root_of
from lenient_server.lsp.server import Server
from lenient_server.unchecked import explained
from lenient_server.uploads import files_seen_by

if TYPE_CHECKING:
    from lenient_core.checks.errors import Compilation
    from lenient_core.checks.pages import PageCompilation
    from lenient_core.checks.unchecked import Unchecked
    from lenient_core.semantics.model import Environment


@attrs.define
class UncheckedParams:
    text_document: lsp.TextDocumentIdentifier


def register(server: Server) -> None:
    server.document_request("lenientJava/unchecked", _unchecked, params_type=UncheckedParams)


def _environment(snapshot: Snapshot) -> Environment:
    """Among a course site's uploads, the project is one student's files and those that are nobody's."""
    from lenient_core.classpath.files import Files

    environment, upload, path = environment_of_snapshot(snapshot), snapshot.upload, snapshot.document.path
    if not (upload and path and environment.files):
        return environment
    folder, files = path.parent / upload.author, environment.files
    seen = files_seen_by(upload.author, (other.name for other in files.sources(path.parent).values()))
    texts = {folder / own: files.text(path.parent / name) or "" for own, name in seen.items()}
    own = open_workspace(Files(texts), environment.settings, _models(snapshot))
    return own.environment(root_of(snapshot), folder / upload.name)


def _compilation(snapshot: Snapshot) -> Compilation | PageCompilation | None:
    if not snapshot.settings.compile_errors:
        return None
    document, environment = snapshot.document, snapshot.once(_environment)
    memory = document.memory
    snapshot.notices += environment.notices
    try:
        return compilation_of(environment, snapshot.analysis, root_of(snapshot), _models(snapshot), memory)
    except LimitError:
        return None


def _models(snapshot: Snapshot) -> str | None:
    return snapshot.settings.models or None


def diagnostics(snapshot: Snapshot) -> Sequence[Diagnostic]:
    """The analysis's own, with the compile errors and the warnings that need types. Those have no fixes."""
    own, compilation = snapshot.analysis.diagnostics, snapshot.once(_compilation)
    if compilation is None:
        return own
    if snapshot.is_left_to_another_server:
        # That server has its own fixes for the errors.
        return [*own, *(one for one in compilation.added if one.severity != "error")]
    return compilation.diagnostics


def explain_all_names(snapshot: Snapshot) -> bool:
    """Whether every name that nothing declares is shown with an error."""
    compilation = snapshot.once(_compilation)
    is_shown = snapshot.settings.show_errors and not snapshot.settings.disabled_codes
    return bool(compilation and compilation.explains_all_names and is_shown)


def _unchecked(snapshot: Snapshot, params: UncheckedParams) -> dict[str, object]:
    """What the check passed over, for an editor's status."""
    from lenient_core.semantics.model import Model

    found: Sequence[Unchecked] = ()
    is_passed_over = snapshot.is_left_to_another_server or snapshot.document.is_markdown
    if snapshot.settings.compile_errors and not is_passed_over:
        found = unchecked_of(
            snapshot.analysis, Model(root_of(snapshot), snapshot.once(_environment), exact=True)
        )
    uses, causes = sum(one.uses for one in found), [one._asdict() for one in found]
    return {"uses": uses, "causes": causes, "text": "\n".join(explained(found))}


def fixes_of(snapshot: Snapshot, diagnostic: Diagnostic) -> Sequence[Fix]:
    compilation = snapshot.once(_compilation)
    return compilation.fixes_of(diagnostic) if compilation else diagnostic.fixes


def with_fixes(snapshot: Snapshot, analysis: Analysis) -> Analysis:
    """Any analysis of the document, with its compile errors and fixes that can be applied together."""
    if not snapshot.settings.compile_errors or snapshot.is_left_to_another_server:
        return analysis
    environment, memory = snapshot.once(_environment), snapshot.document.memory.copy()
    try:
        compilation = compilation_of(environment, analysis, code_of(analysis), _models(snapshot), memory)
        return replace(analysis, diagnostics=tuple(compilation.with_fixes()))
    except LimitError:
        return analysis


def file_renamings(snapshot: Snapshot, diagnostic: Diagnostic) -> Iterator[tuple[str, lsp.WorkspaceEdit]]:
    """The one fix that no edit of the text can make, with its title."""
    path = snapshot.document.path
    if diagnostic.code == Code.CLASS_FILE_NAME and path and snapshot.client.renames_files:
        target = path.with_name(f"{snapshot.text[diagnostic.start : diagnostic.end]}.java")
        # Where names ignore case, the target may be this very file.
        is_free = not target.exists() or (path.exists() and target.samefile(path))
        if is_free and not snapshot.upload:
            step = lsp.RenameFile(snapshot.document.uri, target.as_uri())
            yield f"Rename the file to `{target.name}`", lsp.WorkspaceEdit(document_changes=[step])
