"""Types and imports with no project: declarations and an API index first, TypeFix for the rest."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from lenient_core.api import Analysis, code_of, library_workspace
from lenient_core.guess.inference import Inference
from lenient_core.guess.stages import Preferences, guess_types
from lenient_core.semantics.memory import Memory
from lenient_core.text import checkpoints

__all__ = ["Inference", "Options", "infer"]


@dataclass(frozen=True)
class Options:
    """`file` is where the text is saved, if it is; its project's classes and libraries then count as known.

    `checkpoint` is called often, and may raise to end an inference that is no longer wanted.
    A `memory` that is passed again for the document's next version saves work, and never changes the result.
    `buffers` are the texts of other files, where those on the disk are missing or out of date.
    """

    file: Path | None = None
    jars: Sequence[str | Path] = ()
    namespace: Literal["auto", "javax", "jakarta"] = "auto"
    models: str | Path | None = None
    use_model: bool = True
    checkpoint: Callable[[], None] = checkpoints.checkpoint
    memory: Memory | None = None
    buffers: Mapping[Path, str] | None = None


def infer(analysis: Analysis, options: Options | None = None) -> Inference:
    """Raises `LimitError` on a chain of calls or operators too long to follow."""
    options, root = options or Options(), code_of(analysis)
    workspace = library_workspace(options.jars, buffers=options.buffers, models=options.models)
    environment = replace(workspace.environment(root, options.file), checkpoint=options.checkpoint)
    preferences = Preferences(options.namespace, options.models, options.use_model)
    return guess_types(analysis.text, root, environment, preferences, options.memory)
