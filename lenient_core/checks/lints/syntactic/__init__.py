"""Runs the lints that need neither types nor other files."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lenient_core.checks.lints.syntactic.assignment_in_condition import assignments_in_conditions
from lenient_core.checks.lints.syntactic.class_file_name import misnamed_public_classes
from lenient_core.checks.lints.syntactic.empty_body import empty_bodies
from lenient_core.checks.lints.syntactic.misspelled_word import misspelled_words
from lenient_core.checks.lints.syntactic.primitive_type_argument import primitive_type_arguments
from lenient_core.checks.lints.syntactic.source import RepairedText
from lenient_core.diagnostics.diagnostic import Diagnostic, Fix
from lenient_core.repair.engine import Repair
from lenient_core.repair.safety import keeps_what_was_written

_LINTS = (
    misspelled_words,
    empty_bodies,
    assignments_in_conditions,
    primitive_type_arguments,
    misnamed_public_classes,
)


def with_warnings(repair: Repair, file_stem: str) -> Repair:
    source = RepairedText(repair, file_stem)
    warnings = [found for lint in _LINTS for found in lint(source)]
    if not warnings:
        return repair
    found = [*repair.diagnostics, *_beside_errors(warnings, repair)]
    return replace(repair, diagnostics=tuple(sorted(found, key=lambda diagnostic: diagnostic.start)))


def _beside_errors(warnings: Sequence[Diagnostic], repair: Repair) -> Iterator[Diagnostic]:
    """Those whose first fix can be applied together with the errors' first fixes."""
    taken = [edit for error in repair.diagnostics for fix in error.fixes[:1] for edit in fix.edits]

    def is_free(fix: Fix) -> bool:
        return not any(
            one.start < other.end and other.start < one.end for one in fix.edits for other in taken
        )

    def judged(fix: Fix) -> Fix:
        return replace(fix, safe=fix.safe and keeps_what_was_written(repair.written, fix.edits))

    for warning in warnings:
        if is_free(warning.fixes[0]):
            yield replace(warning, fixes=tuple(map(judged, filter(is_free, warning.fixes))))
