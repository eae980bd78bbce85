"""Notes on the classes and static members that a text uses, and most likely meant to import."""

from collections.abc import Iterable, Iterator

from lenient_core.codegen.imports import Import, import_edits
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.guess.classes import chosen
from lenient_core.guess.inference import ALTERNATIVES, Inference
from lenient_core.text.edits import Edit


def add_imports(inference: Inference, imports: Iterable[Import]) -> list[Edit]:
    return import_edits(inference.text, inference.root, imports)


def import_fixes(inference: Inference, name: str) -> list[Fix]:
    """The imports that would explain a name, best first, even where none is likely."""
    is_static = name not in inference.classes
    ranking = (inference.statics if is_static else inference.classes).get(name, [])
    fixes = []
    for candidate in [one for one in ranking if one.name][:ALTERNATIVES]:
        import_ = Import(f"{candidate.name}.{name}" if is_static else candidate.name, is_static)
        title = f"Import static `{import_.name}`" if is_static else f"Import `{import_.name}`"
        fixes.append(Fix(title, tuple(add_imports(inference, [import_])), candidate.confidence))
    return fixes


def missing_imports(inference: Inference) -> Iterator[Diagnostic]:
    """One for each name, at its first use."""
    for name in chosen(inference.statics | inference.classes):
        if unknown := inference.missing(name):
            first, fixes = unknown.tokens[0], tuple(import_fixes(inference, name))
            message = f"`{name}` is not imported"
            yield Diagnostic(Code.MISSING_IMPORT, "information", message, first.start, first.end, fixes)
