"""What a wrapped snippet still lacks in order to compile."""

from lenient_core.checks.names.imports import add_imports
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.variables import declaration
from lenient_core.guess.inference import Inference
from lenient_core.snippets.parse.tolerances import UNKNOWN
from lenient_core.text.edits import Edit


def completion(inference: Inference) -> list[Edit]:
    """The edits that add every missing import and declaration."""
    speller, edits = Speller(), []
    for name, guesses in inference.variables.items():
        # What stands for an ellipsis stays undeclared, so that the compiler points at it.
        if guesses and name != UNKNOWN and (unknown := inference.missing(name, inference.usage.variables)):
            type_, scope = guesses[0].type, inference.reference(unknown.tokens[0]).scope
            edits.append(
                declaration(inference.text, unknown.tokens, type_, speller.spell_signature(type_, scope))
            )
    # A type that is put before an assignment must come after the whole lines that are put there.
    edits.sort(key=lambda edit: ";" not in edit.text)
    return [*add_imports(inference, [*inference.imports(), *speller.imports]), *edits]
