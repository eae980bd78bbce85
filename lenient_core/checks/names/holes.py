"""The name `TODO`, which a paste leaves where its snippet left a value out. It is no misspelling."""

from collections.abc import Iterator

from lenient_core.checks import edits
from lenient_core.checks.check import Finding, Subject, Suggestion, check
from lenient_core.codegen.speller import Speller
from lenient_core.codegen.stubs import stand_in_value
from lenient_core.diagnostics.codes import Code
from lenient_core.guess.places import wanted_types
from lenient_core.semantics.problems import UnknownName
from lenient_core.snippets.parse.tolerances import UNKNOWN


@check(UnknownName, when=lambda problem: (problem.role, problem.node.value) == ("variable", UNKNOWN))
def hole(subject: Subject, problem: UnknownName) -> Finding:
    message = f"`{UNKNOWN}` stands for a value that is yours to write"
    return Finding(Code.UNKNOWN_VARIABLE, message, _stand_ins(subject, problem))


def _stand_ins(subject: Subject, problem: UnknownName) -> Iterator[Suggestion]:
    for type_ in wanted_types(subject.facts(problem.node), problem.node)[:1]:
        speller = Speller()
        change = edits.replace(problem.node, stand_in_value(type_, problem.scope, speller))
        yield Suggestion("Write a stand-in that throws", [change], speller.imports, is_stand_in=True)
