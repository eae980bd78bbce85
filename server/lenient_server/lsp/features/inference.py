"""The types of a document, found once for each version and shared by the features that show them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lenient_core import LimitError
from lenient_core.api import code_of
from lenient_server.lsp.documents import Snapshot

if TYPE_CHECKING:
    from lenient_core.guess.inference import Inference
    from lenient_core.guess.stages import Preferences
    from lenient_core.semantics.model import Environment
    from lenient_core.syntax import ast


def _root(snapshot: Snapshot) -> ast.Root:
    return code_of(snapshot.analysis)


def root_of(snapshot: Snapshot) -> ast.Root:
    """The one view of this version's tree, whose nodes are the keys of `inference_of`."""
    return snapshot.once(_root)


def environment_for(snapshot: Snapshot, root: ast.Root) -> Environment:
    path = snapshot.document.path
    return snapshot.live.around(path).environment(root, path)


def _environment(snapshot: Snapshot) -> Environment:
    return environment_for(snapshot, root_of(snapshot))


def environment_of_snapshot(snapshot: Snapshot) -> Environment:
    return snapshot.once(_environment)


def preferences_of(snapshot: Snapshot) -> Preferences:
    from lenient_core.guess.stages import Preferences

    return Preferences(snapshot.settings.enterprise_namespace, snapshot.settings.models or None)


def _infer(snapshot: Snapshot) -> Inference | None:
    from lenient_core.guess.stages import guess_types

    document, preferences = snapshot.document, preferences_of(snapshot)
    root, environment = root_of(snapshot), environment_of_snapshot(snapshot)
    try:
        inference = guess_types(snapshot.text, root, environment, preferences, document.memory)
    except LimitError:
        return None
    snapshot.notices += inference.notices
    return inference


def inference_of(snapshot: Snapshot) -> Inference | None:
    return snapshot.once(_infer)
