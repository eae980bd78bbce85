"""Proposers for mistakes that have one plain remedy, which a model need not learn.

Each is asked at every failure, and returns at once where it does not apply.
"""

from collections.abc import Callable

from lenient_core.models.runtime import TrainedModel
from lenient_core.repair.proposals import Proposer
from lenient_core.repair.rules import (
    brackets,
    characters,
    comments,
    conflicts,
    habits,
    literals,
    names,
    parts,
    placement,
    quotes,
)

RULES: tuple[Proposer, ...] = (
    brackets.wrong_brackets,
    brackets.closer_by_indentation,
    characters.look_alikes,
    comments.hash_comment,
    comments.unclosed_comment,
    comments.swallowed_code,
    comments.stray_closer,
    comments.notes_outside_class,
    conflicts.hunk_header,
    conflicts.merge_conflict,
    habits.foreign_habits,
    habits.default_arguments,
    literals.bad_number,
    literals.spaced_number,
    literals.bad_escape,
    literals.text_block,
    names.reserved_word,
    names.bad_name,
    names.spaced_name,
    names.jump_by_its_sound,
    parts.dangling_operator,
    parts.unclosed_rounding,
    parts.lone_import,
    parts.missing_cases,
    parts.missing_catch,
    parts.missing_new,
    parts.missing_step,
    parts.missing_times,
    parts.while_inside,
    placement.misplaced_header,
    placement.outside_class,
    placement.nested_method,
    placement.outside_method,
    quotes.wrong_quotes,
    quotes.stray_backticks,
    quotes.stray_quote,
    quotes.broken_string,
)


def rule_proposers(load: Callable[[str], TrainedModel | None]) -> list[Proposer]:
    """`load` gives a model by its name."""
    return [*RULES, quotes.LostQuote(load)]
