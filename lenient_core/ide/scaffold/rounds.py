"""Completes a unit in rounds: each types the text, and makes the edits of the first step that has any.

One addition shows the need for the next. `shop.owner().name()` gets a variable, its class, a method, that
method's class and its method, in five rounds.
"""

from collections.abc import Callable

from lenient_core.codegen.imports import import_edits
from lenient_core.codegen.placement import newline_of
from lenient_core.guess.inference import Inference
from lenient_core.ide.indentation import IndentStyle, indent_new_code, reindent
from lenient_core.ide.scaffold import classes, context, holes, members, supertypes
from lenient_core.ide.scaffold.dependencies import dependencies
from lenient_core.ide.scaffold.draft import Draft, Job
from lenient_core.ide.scaffold.inventions import inventions
from lenient_core.snippets.wrap.items import LINE_END
from lenient_core.snippets.wrap.unit import Wrapped
from lenient_core.syntax import ast
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.parser import Parse, parse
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
    text = _completed(unit, guessed, style, is_snippet=written.is_snippet)
    root = _root(text)
    return unit._replace(text=text, invented=inventions(written, root) if root else ())


def _completed(unit: Wrapped, guessed: Inference, style: IndentStyle, *, is_snippet: bool) -> str:
    """A whole file keeps its own lines as they are."""
    job, written = Job(unit, guessed, dict(guessed.variables)), unit.text
    draft = _draft(job, written)
    if draft is None:
        return written
    for step in (classes.imports, holes.marked):
        draft = _after(draft, step) or draft
    for _ in range(_MOST_ROUNDS):
        later = next(filter(None, (_after(draft, step) for step in _STEPS)), None)
        if later is None or job.work > _MOST_WORK + _WORK_PER_CHARACTER * len(written):
            break
        draft = later
    for step in (holes.filled, context.printed_value, context.main_method, dependencies):
        draft = _after(draft, step) or draft
    text = draft.text
    if is_snippet:
        # A first line that lost its indentation in copying makes the next look far in.
        style = style if style.tabs or 2 <= style.width <= 4 else IndentStyle()
        return apply_edits(text, reindent(text, draft.root, style))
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
    line_end = newline_of(draft.text)
    edits = [*import_edits(draft.text, draft.root, draft.speller.imports), *edits]
    text = apply_edits(
        draft.text, [Edit(one.start, one.end, LINE_END.sub(line_end, one.text)) for one in edits]
    )
    return _draft(draft.job, text) if text != draft.text else None


def _draft(job: Job, text: str) -> Draft | None:
    root = _root(text)
    return Draft(job, text, root) if root else None


def _root(text: str) -> ast.Root | None:
    tokens = lex(text)
    parsed = parse(tokens)
    return ast.view(build_tree(parsed, tokens)) if isinstance(parsed, Parse) else None
