"""The types of a document, found once for each version and shared by the features that show them."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pygls.uris import to_fs_path

from lenient_core import LimitError
from lenient_server.lsp.documents import Snapshot

if TYPE_CHECKING:
    from lenient_core.types import Inference, Options


def options_of(snapshot: Snapshot) -> Options:
    from lenient_core.types import Options

    uri, settings = snapshot.document.uri, snapshot.settings
    path = to_fs_path(uri) if uri.startswith("file:") and uri.endswith(".java") else None
    return Options(
        Path(path) if path else None,
        settings.jars,
        settings.enterprise_namespace,
        settings.models or None,
        checkpoint=snapshot.checkpoint,
    )


def _infer(snapshot: Snapshot) -> Inference | None:
    from lenient_core.types import infer
    from lenient_core.types.memory import Memory

    document = snapshot.document
    document.type_memory = document.type_memory or Memory()
    try:
        inference = infer(snapshot.analysis, replace(options_of(snapshot), memory=document.type_memory))
    except LimitError:
        return None
    snapshot.notices += inference.notices
    return inference


def inference_of(snapshot: Snapshot) -> Inference | None:
    return snapshot.once(_infer)
