"""Missing imports and declarations as diagnostics, with their fixes."""

from collections.abc import Iterable, Iterator

from lenient_core.api import analyze
from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.guess.classes import Ranking, best
from lenient_core.snippets.parse.tolerances import UNKNOWN
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.parser import Parse, parse
from lenient_core.text.edits import Edit, apply_edits
from lenient_core.text.limits import LimitError
from lenient_core.types.declare import Speller, declaration, stand_ins
from lenient_core.types.facts import Unknown
from lenient_core.types.header import Import
from lenient_core.types.inference import ALTERNATIVES, Inference, Options, infer
from lenient_core.types.placement import import_edits


def add_imports(inference: Inference, imports: Iterable[Import]) -> list[Edit]:
    return import_edits(inference.text, inference.root, inference.header, imports)


def diagnostics(inference: Inference) -> list[Diagnostic]:
    """One for each name, at its first use."""
    return sorted([*_missing_imports(inference), *_undeclared(inference)], key=lambda found: found.start)


def _at_first_use(unknown: Unknown, code: str, message: str, fixes: Iterable[Fix]) -> Diagnostic:
    token = min(unknown.tokens, key=lambda token: token.start)
    return Diagnostic(code, "information", message, token.start, token.end, tuple(fixes)[:ALTERNATIVES])


def import_fixes(inference: Inference, name: str) -> list[Fix]:
    """The imports that would explain a name, best first, even where none is likely."""
    static = name not in inference.classes
    ranking: Ranking = (inference.statics if static else inference.classes).get(name, [])
    fixes: list[Fix] = []
    for candidate in ranking:
        if candidate.name and len(fixes) < ALTERNATIVES:
            import_ = Import(f"{candidate.name}.{name}" if static else candidate.name, static)
            title = f"Import {'static ' * static}`{import_.name}`"
            fixes.append(Fix(title, tuple(add_imports(inference, [import_])), candidate.confidence))
    return fixes


def _missing_imports(inference: Inference) -> Iterator[Diagnostic]:
    for name, ranking in (inference.statics | inference.classes).items():
        if best(ranking) and (unknown := inference.missing(name)):
            yield _at_first_use(
                unknown, "missing-import", f"`{name}` is not imported", import_fixes(inference, name)
            )


def _undeclared(inference: Inference) -> Iterator[Diagnostic]:
    for name, guesses in inference.variables.items():
        unknown = inference.missing(name, inference.facts.variables)
        if not unknown:
            continue
        fixes = []
        for guess in guesses[:3]:
            speller = Speller(inference)
            spelled = speller.spell(guess.type)
            edits = (
                *add_imports(inference, speller.imports),
                declaration(inference, unknown, guess.type, spelled),
            )
            fixes.append(Fix(f"Declare `{spelled} {name}`", edits, guess.confidence))
        for other, likeness in reversed(stand_ins(inference, unknown)):
            edits = tuple(Edit(token.start, token.end, other) for token in unknown.tokens)
            fix = Fix(f"Use `{other}` instead of `{name}`", edits, likeness)
            # A near spelling is more likely a slip than a variable of its own.
            fixes.insert(0 if likeness >= 0.8 else 1, fix)
        yield _at_first_use(unknown, "undeclared-variable", f"`{name}` is not declared", fixes)


def completion(inference: Inference) -> list[Edit]:
    """The edits that add every missing import and declaration."""
    speller, edits = Speller(inference), []
    for name, guesses in inference.variables.items():
        # What stands for an ellipsis stays undeclared, so that the compiler points at it.
        if guesses and name != UNKNOWN and (unknown := inference.missing(name, inference.facts.variables)):
            edits.append(declaration(inference, unknown, guesses[0].type, speller.spell(guesses[0].type)))
    # A type that is put before an assignment must come after the whole lines that are put there.
    edits.sort(key=lambda edit: ";" not in edit.text)
    return [*add_imports(inference, [*inference.imports(), *speller.imports]), *edits]


def completed(unit: str, options: Options) -> str:
    """A compilation unit with its missing imports and declarations, unless adding them would break it."""
    try:
        text = apply_edits(
            unit, completion(infer(analyze(unit, mode="file", models=options.models), options))
        )
        return text if isinstance(parse(lex(text)), Parse) else unit
    except LimitError:
        return unit
