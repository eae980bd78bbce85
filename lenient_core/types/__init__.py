"""Types and imports with no project: declarations and an API index first, TypeFix for the rest."""

from lenient_core.types.inference import Inference, Options, infer

__all__ = ["Inference", "Options", "infer"]
