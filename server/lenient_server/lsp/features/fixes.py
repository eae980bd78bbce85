"""The code actions that repair mistakes: ranked quick-fixes, and fix-all."""

from collections.abc import Iterator

from lsprotocol import types as lsp

from lenient_core import Analysis, Diagnostic
from lenient_server.fixing import apply_fixes
from lenient_server.lsp.documents import Snapshot
from lenient_server.lsp.features import compile_errors
from lenient_server.lsp.features.diagnostics import found_in, to_lsp

FIX_ALL = "source.fixAll.lenientJava"


def quick_fixes(snapshot: Snapshot, start: int, end: int) -> Iterator[lsp.CodeAction]:
    """Offered anywhere on a line of the mistake, of a place that explains it, or of its best fix."""
    line_at = snapshot.lines.line_at
    first, last = line_at(start), line_at(end)

    def is_here(diagnostic: Diagnostic) -> bool:
        spans = [(place.start, place.end) for place in diagnostic.related]
        spans += [(edit.start, edit.end) for fix in diagnostic.fixes[:1] for edit in fix.edits]
        spans.append((diagnostic.start, diagnostic.end))
        return any(line_at(low) <= last and first <= line_at(high) for low, high in spans)

    def distance(diagnostic: Diagnostic) -> tuple[bool, int]:
        is_mistake = diagnostic.is_mistake
        return not is_mistake, max(diagnostic.start - end, start - diagnostic.end, 0)

    for diagnostic in sorted(filter(is_here, snapshot.once(found_in)), key=distance):
        fixes = compile_errors.fixes_of(snapshot, diagnostic)
        offers = [(fix.title, snapshot.workspace_edit(fix.edits)) for fix in fixes]
        offers[1:1] = compile_errors.file_renamings(snapshot, diagnostic)
        for rank, (title, edit) in enumerate(offers):
            yield lsp.CodeAction(
                title=title,
                kind=lsp.CodeActionKind.QuickFix,
                diagnostics=[to_lsp(snapshot, diagnostic)],
                is_preferred=rank == 0,
                edit=edit,
            )


def fix_all(snapshot: Snapshot, start: int, end: int) -> list[lsp.CodeAction]:
    return snapshot.once(_fix_all)


def _fix_all(snapshot: Snapshot) -> list[lsp.CodeAction]:
    def reanalyze(text: str) -> Analysis:
        return compile_errors.with_fixes(snapshot, snapshot.analyze(text, snapshot.analysis))

    # The quick-fixes have worked some of these out already.
    mistakes = (one for one in compile_errors.diagnostics(snapshot) if one.is_mistake)
    if not any(fix.safe for one in mistakes for fix in compile_errors.fixes_of(snapshot, one)[:1]):
        return []
    analysis = compile_errors.with_fixes(snapshot, snapshot.analysis)
    applied = apply_fixes(analysis, reanalyze, snapshot.settings.disabled_codes, guesses=False)
    if not applied or not applied.edits:
        return []
    return [lsp.CodeAction("Apply all safe fixes", FIX_ALL, edit=snapshot.workspace_edit(applied.edits))]
