"""Completes a unit in rounds: each types the text, and makes the edits of the first step that has any.

One addition shows the need for the next. `shop.owner().name()` gets a variable, its class, a method, that
method's class and its method, in five rounds.
"""

from collections.abc import Callable

from lenient_core.codegen.imports import import_edits
from lenient_core.guess.inference import Inference
from lenient_core.ide.indentation import IndentStyle, indent_new_code, reindent
from lenient_core.ide.scaffold import classes, context, holes, members, supertypes
from lenient_core.ide.scaffold.dependencies import dependencies
from lenient_core.ide.scaffold.draft import Draft, Job, read_draft
from lenient_core.ide.scaffold.inventions import inventions
from lenient_core.snippets.wrap.unit import Wrapped
from lenient_core.syntax import ast
from lenient_core.text.diff import edits_between
from lenient_core.text.edits import Edit, apply_edits, edited_spans
from lenient_core.text.lines import Lines

Round = Callable[[Draft], list[Edit]]
_STEPS: tuple[Round, ...] = (
    classes.missing_classes,
    supertypes.missing_supertypes,
    supertypes.overridden_methods,
    members.missing_members,
    supertypes.stub_supertypes,
    holes.counted,
    members.missing_overloads,
    holes.filled,
    context.result_type,
    supertypes.abstract_methods,
    context.surroundings,
)
_MOST_ROUNDS = 60
# The characters that may be typed in all: a few seconds' work, and more for each character of a long text.
_MOST_WORK, _WORK_PER_CHARACTER = 1_500_000, 100


def complete(unit: Wrapped, guessed: Inference, written: ast.Root, style: IndentStyle) -> Wrapped:
    """The unit with all that it lacks, and a list of that. `written` is the code that it was made of."""
    draft = read_draft(Job(unit, guessed, dict(guessed.variables)), unit.text)
    if draft is None:
        return unit
    draft = _completed(draft)
    text = (
        _indented(draft, style) if written.is_snippet else _with_new_lines_indented(draft, unit.text, style)
    )
    # Indenting leaves each declaration on its line.
    return unit._replace(text=text, invented=inventions(written, draft.root, draft.text))


def _completed(draft: Draft) -> Draft:
    most_work = _MOST_WORK + _WORK_PER_CHARACTER * len(draft.text)
    for step in (classes.imports, holes.marked):
        draft = _after(draft, step) or draft
    for _ in range(_MOST_ROUNDS):
        later = next(filter(None, (_after(draft, step) for step in _STEPS)), None)
        if later is None or draft.job.work > most_work:
            break
        draft = later
    # `main_method` asks for no types, so the text need not be typed for it, or after it.
    for step in (holes.filled, context.printed_value, dependencies, context.main_method):
        draft = _after(draft, step) or draft
    return draft


def _indented(draft: Draft, style: IndentStyle) -> str:
    # A first line that lost its indentation in copying makes the next look far in.
    style = style if style.tabs or 2 <= style.width <= 4 else IndentStyle()
    return apply_edits(draft.text, reindent(draft.text, draft.root, style))


def _with_new_lines_indented(draft: Draft, written: str, style: IndentStyle) -> str:
    """A whole file keeps its own lines as they are."""
    text = draft.text
    if text == written:
        return text
    lines, changes = Lines(text), [edit for edit in edits_between(written, text) if edit.text]
    spans = [span for span, edit in zip(edited_spans(changes), changes, strict=True) if edit.text.strip()]
    new = {line for start, end in spans for line in range(lines.line_at(start), lines.line_at(end - 1) + 1)}
    return apply_edits(text, indent_new_code(text, draft.root, style, new))


def _after(draft: Draft, step: Round) -> Draft | None:
    """None where the step has nothing to do, or would spoil the text."""
    draft.speller.imports.clear()
    draft.extended.clear()
    edits = step(draft)
    if not edits:
        return None
    later = draft.edited([*import_edits(draft.text, draft.root, draft.speller.imports), *edits])
    return None if later is draft else later
