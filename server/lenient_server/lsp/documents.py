"""Open documents. The message loop replaces a document's snapshot; other threads work on snapshots."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import unquote

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcContentModified
from pygls.uris import to_fs_path

import lenient_core
from lenient_core import Analysis, Diagnostic, Edit, LimitError
from lenient_core.text.lines import Lines
from lenient_server.lsp.client import Client
from lenient_server.lsp.live_workspace import LiveWorkspace
from lenient_server.lsp.settings import Settings
from lenient_server.uploads import Upload, declared_classes, upload_named

if TYPE_CHECKING:
    from lenient_core.semantics.memory import Memory

T = TypeVar("T")
logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Document:
    """What lasts from `didOpen` to `didClose`."""

    uri: str
    language: str
    last_analysis: Analysis | None = None
    _memory: Memory | None = None
    # What other files could see of it when they were last checked.
    declarations: object = None
    shows_syntax_mistakes: bool = False
    # Whether the last slow diagnostics that were begun have not come to their end.
    outruns_types: bool = False
    # The last text whose slow diagnostics are known, with them.
    last_slow: tuple[str, Sequence[Diagnostic]] = ("", ())
    # The diagnostics that were last pushed to the client.
    published: lsp.PublishDiagnosticsParams | None = None

    @property
    def memory(self) -> Memory:
        """Only the lane of its features may use it."""
        from lenient_core.semantics.memory import Memory

        self._memory = self._memory or Memory()
        return self._memory

    @property
    def name(self) -> str | None:
        """The file's base name, or None for an untitled document."""
        if self.uri.startswith("untitled:"):
            return None
        return unquote(self.uri.partition("#")[0].partition("?")[0].rpartition("/")[2])

    @property
    def path(self) -> Path | None:
        """That of a saved `.java` file, which is the only kind that has a project."""
        path = to_fs_path(self.uri) if self.uri.startswith("file:") and self.uri.endswith(".java") else None
        return Path(path) if path else None

    @property
    def is_markdown(self) -> bool:
        return self.language == "markdown"


@dataclass(eq=False)
class Snapshot:
    """One version of a document under one set of settings. The message loop never touches its analysis."""

    document: Document
    version: int
    lines: Lines
    settings: Settings
    client: Client
    # Whether it came from a key after which editors ask for a list.
    invites_a_list: bool = field(default=False, init=False)
    refusal: str = field(default="", init=False)
    failure: str = field(default="", init=False)
    # Features add their own to those of the analysis.
    notices: list[str] = field(default_factory=list, init=False)
    live: LiveWorkspace = field(init=False)
    _results: dict[Callable[[Snapshot], Any], Any] = field(default_factory=dict, init=False)

    @property
    def text(self) -> str:
        return self.lines.text

    @property
    def is_left_to_another_server(self) -> bool:
        """Such a server answers only for saved files, so ours goes on in all other documents."""
        return not self.settings.show_errors and (self.document.name or "").endswith(".java")

    @property
    def upload(self) -> Upload | None:
        """Whose the file is and what they called it, if a course site has renamed it."""
        name = self.document.name or ""
        upload = upload_named(name) if name.endswith(".java") else None
        return upload if upload and name.removesuffix(".java") not in declared_classes(self.text) else None

    @property
    def analysis(self) -> Analysis:
        """Features are given only snapshots that have one."""
        analysis = self.try_analysis()
        assert analysis is not None
        return analysis

    def try_analysis(self) -> Analysis | None:
        """None if Markdown is switched off, past a limit (see `refusal`), or on a `failure`."""
        return self.once(Snapshot._first_analysis)

    def once(self, compute: Callable[[Snapshot], T]) -> T:
        """`compute(self)`, shared by all the requests on this version."""
        if compute not in self._results:
            self._results[compute] = compute(self)
        result: T = self._results[compute]
        return result

    def renewed(self) -> Snapshot:
        """The same version without the results that depend on other files.

        That is all but its analysis, and that too where the project may have chosen a syntax error's fix.
        """
        other = replace(self)
        analysis = self._results.get(Snapshot._first_analysis)
        if self.has(Snapshot._first_analysis) and not (analysis and analysis.syntax_errors):
            other._results[Snapshot._first_analysis] = analysis
            other.refusal, other.failure = self.refusal, self.failure
        return other

    def has(self, compute: Callable[[Snapshot], object]) -> bool:
        """Whether `once(compute)` would cost nothing."""
        return compute in self._results

    def analyze(self, text: str, previous: Analysis | None = None) -> Analysis:
        """Analyses any text as if it were this document's."""
        document, settings = self.document, self.settings
        name, mode = upload.name if (upload := self.upload) else document.name, settings.mode
        if document.is_markdown:
            name = name if name and name.endswith(".md") else "untitled.md"
        elif document.language == "jshell" or (name or "").endswith(".jsh"):
            mode = "snippet"
        return lenient_core.analyze(
            text,
            name=name,
            mode=mode,
            models=settings.models or None,
            previous=previous,
            # The files beside a course site's upload are other students'.
            environment=None if upload else lambda root: self.live.get().environment(root, document.path),
        )

    def _first_analysis(self) -> Analysis | None:
        analysis = None
        try:
            if self.settings.markdown or not self.document.is_markdown:
                analysis = self.analyze(self.text, self.document.last_analysis)
        except JsonRpcContentModified:
            raise
        except LimitError as error:
            self.refusal = str(error)
        except Exception as error:
            logger.exception("The analysis of %s failed", self.document.uri)
            self.failure = f"internal error: {error!r}; the server's log has more"
        self.document.last_analysis = analysis
        return analysis

    def offset(self, position: lsp.Position) -> int:
        return self.lines.offset(position.line, position.character, self.client.encoding)

    def span(self, where: lsp.Range) -> tuple[int, int]:
        start, end = sorted((self.offset(where.start), self.offset(where.end)))
        return start, end

    def position(self, offset: int) -> lsp.Position:
        return lsp.Position(*self.lines.position(offset, self.client.encoding))

    def range(self, start: int, end: int) -> lsp.Range:
        return lsp.Range(self.position(start), self.position(end))

    def text_edits(self, edits: Iterable[Edit]) -> list[lsp.TextEdit]:
        """Edits that touch become one, since clients differ on their order."""
        merged: list[Edit] = []
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
            if merged and merged[-1].end == edit.start:
                merged[-1] = Edit(merged[-1].start, edit.end, merged[-1].text + edit.text)
            else:
                merged.append(edit)
        return [lsp.TextEdit(self.range(edit.start, edit.end), edit.text) for edit in merged]

    def workspace_edit(self, edits: Iterable[Edit]) -> lsp.WorkspaceEdit:
        """Tied to this version where the client allows, so that it is never applied to a later one."""
        uri, changes = self.document.uri, self.text_edits(edits)
        if not self.client.versioned_edits:
            return lsp.WorkspaceEdit(changes={uri: changes})
        target = lsp.OptionalVersionedTextDocumentIdentifier(uri=uri, version=self.version)
        return lsp.WorkspaceEdit(document_changes=[lsp.TextDocumentEdit(target, changes)])
