"""A student's own code, with a note under each mistake."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from lenient_core.text.lines import Lines
from lenient_server.cli.console import plural
from lenient_server.cli.course.drafts import TEST_MISMATCH, JavaDraft, StudentMistake
from lenient_server.cli.course.pages import markup
from lenient_server.cli.course.pages.markup import kind_of, prose, sentence, text
from lenient_server.cli.course.program import Mismatch
from lenient_server.cli.course.results import StudentResult
from lenient_server.cli.course.submission import Submission

_SUMMARIES = {
    "clean": "No compile errors were found. Only tests can show whether the results are right.",
    "repaired": "The mistakes below were mended in a copy of your code.",
    "incomplete": "Some of your code could not be mended. A copy has stand-ins, so that the rest can run.",
    "broken": "Some of the problems below could not be mended, so they are left to you.",
    "unreadable": "Your files could not be read.",
    "missing": "No Java code of yours was found.",
}
# The label of each outcome, and what it means.
_OUTCOMES = {
    "safe": ("Fixed", ""),
    "likely": ("Guess", "This is probably what you meant. Check that it is."),
    "stand-in": ("Stand-in", "This is no solution. It throws an exception when it runs."),
    "left": ("Not fixed", ""),
}


def student_page(submission: Submission, result: StudentResult, *, hints: bool) -> str:
    """With `hints`, it holds no message and no fix, since either gives the answer."""
    drafts = sorted(submission.drafts, key=lambda one: not one.mistakes)
    numbers = count(1)
    numbered = [[(next(numbers), one) for one in draft.mistakes] for draft in drafts]
    summary, badge = _SUMMARIES[result.state], markup.state_badge(result.state)
    if hints and result.state in ("repaired", "incomplete", "broken"):
        summary, badge = "Each note says where a mistake is, and of what kind. Try to mend it yourself.", ""
    parts = [f"<h1>Feedback for <bdi>{text(result.name)}</bdi></h1>", f"<p>{badge} {summary}</p>"]
    if result.unchecked:
        parts.append("<p>The code uses classes that were not at hand, so those uses were not checked.</p>")
    if submission.problems:
        items = "".join(f"<li>{text(str(one))}</li>" for one in submission.problems)
        parts.append(f"<h2>About your files</h2><ul>{items}</ul>")
    if any(numbered):
        rows = "".join(_entry(d, *one, hints) for d, own in zip(drafts, numbered, strict=True) for one in own)
        parts.append(f'<nav aria-label="Mistakes"><ol>{rows}</ol></nav>')
    if submission.mismatches:
        title, more = kind_of(TEST_MISMATCH)
        items = "".join(dict.fromkeys(f"<li>{_mismatch(one, hints)}</li>" for one in submission.mismatches))
        parts.append(f'<section class="note left"><h2>{title}</h2><p>{more}</p><ul>{items}</ul></section>')
    for draft, own in zip(drafts, numbered, strict=True):
        found = plural(len(own), "note") if own else "no mistakes found"
        parts.append(f"<section><h2>{text(draft.source.path)} <small>{found}</small></h2>")
        parts += [*_listing(draft, own, hints), "</section>"]
    return markup.document(f"Feedback for {result.name}", "\n".join(parts))


def _mismatch(mismatch: Mismatch, hints: bool) -> str:
    if not hints:
        return f"In <code>{text(mismatch.file.name)}</code>: {prose(mismatch.diagnostic.message)}"
    where = f", where the tests use <code>{text(mismatch.name)}</code>" if mismatch.name else ""
    return kind_of(mismatch.diagnostic.code)[0] + where


def _label(mistake: StudentMistake, hints: bool) -> tuple[str, str]:
    """Its style and its badge."""
    if mistake.diagnostic.severity == "warning" and (hints or not mistake.is_mended):
        style, label = "likely", "Warning"
    else:
        style, label = ("left", "Error") if hints else (mistake.outcome, _OUTCOMES[mistake.outcome][0])
    return style, f'<span class="badge {style}">{label}</span>'


def _entry(draft: JavaDraft, number: int, mistake: StudentMistake, hints: bool) -> str:
    line = draft.lines.line_at(mistake.diagnostic.start) + 1
    link = f'<a href="#note-{number}">{text(draft.source.name or "")}, line {line}</a>'
    return f"<li>{link}: {kind_of(mistake.diagnostic.code)[0]} {_label(mistake, hints)[1]}</li>"


def _listing(draft: JavaDraft, mistakes: list[tuple[int, StudentMistake]], hints: bool) -> Iterator[str]:
    lines = draft.lines
    by_line: defaultdict[int, list[tuple[int, StudentMistake]]] = defaultdict(list)
    for one in mistakes:
        by_line[lines.line_at(one[1].diagnostic.start)].append(one)
    yield '<div class="listing">'
    for at in range(len(lines.starts)):
        here = by_line.get(at, [])
        if lines.starts[at] < len(lines.text) or here:
            code = markup.marked_line(
                lines, at, [(one.diagnostic.start, one.diagnostic.end) for _, one in here]
            )
            yield f'<div class="line{" noted" * bool(here)}" data-line="{at + 1}"><code>{code}</code></div>'
        yield from (_note(lines, number, mistake, hints) for number, mistake in here)
    yield "</div>"


def _note(lines: Lines, number: int, mistake: StudentMistake, hints: bool) -> str:
    found, (style, badge) = mistake.diagnostic, _label(mistake, hints)
    title, more = kind_of(found.code)
    parts = [f"<h3>{number}. {title} {badge}</h3>"]
    if not hints:
        parts.append(f"<p>{sentence(found.message)}</p>")
    parts.append(f'<p class="why">{more}</p>')
    for fix in () if hints else found.fixes[:1]:
        if mistake.is_mended or not fix.is_stand_in:
            lead = "The change" if mistake.is_mended else "One way, which was not taken"
            parts.append(f"<p><b>{lead}:</b> {sentence(fix.title)} {_OUTCOMES[mistake.outcome][1]}</p>")
            parts.append(markup.change(lines, fix.edits))
    return f'<div class="note {style}" id="note-{number}" tabindex="-1">{"".join(parts)}</div>'
