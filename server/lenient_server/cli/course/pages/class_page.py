"""The teacher's page: how the class did, its commonest mistakes, and the way to each student's page."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from lenient_server.cli.console import plural
from lenient_server.cli.course.drafts import TEST_MISMATCH
from lenient_server.cli.course.pages import markup
from lenient_server.cli.course.pages.markup import kind_of, prose, sentence, text
from lenient_server.cli.course.results import STATES, StudentResult
from lenient_server.cli.course.submission import Submission
from lenient_server.cli.tally import Tally

_MOST_EXAMPLES, _MOST_BARS, _LONGEST_EXAMPLE = 3, 15, 300
_ALWAYS_SHOWN = ("clean", "repaired", "broken", "missing")
_COUNTS = {
    "files": "Files",
    "safe": "Safe fixes",
    "likely": "Guesses",
    "stand_ins": "Stand-ins",
    "errors": "Errors left",
    "warnings": "Warnings left",
}


def examples_of(submission: Submission) -> dict[str, str]:
    """The markup of a student's first mistake of each kind."""
    found = {}
    if submission.mismatches:
        found[TEST_MISMATCH] = f"<p>{sentence(submission.mismatches[0].diagnostic.message)}</p>"
    for draft in submission.drafts:
        for mistake in draft.mistakes:
            one, lines = mistake.diagnostic, draft.lines
            if one.code not in found:
                line = lines.line_at(one.start)
                code = markup.change(lines, one.fixes[0].edits) if mistake.is_mended else ""
                if not code and len(lines.content(line)) <= _LONGEST_EXAMPLE:
                    code = (
                        f'<pre class="change">{markup.marked_line(lines, line, [(one.start, one.end)])}</pre>'
                    )
                found[one.code] = (
                    f"<p>{text(draft.path.name)}, line {line + 1}: {prose(one.message)}</p>{code}"
                )
    return found


class ClassPage:
    """`notes` are on the export as a whole."""

    def __init__(self, title: str, tally: Tally, notes: Sequence[str]) -> None:
        self._title, self._tally, self._notes = title, tally, notes
        self._results: list[StudentResult] = []
        self._examples: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, result: StudentResult, examples: dict[str, str]) -> None:
        self._results.append(result)
        for code, example in examples.items():
            if len(self._examples[code]) < _MOST_EXAMPLES:
                self._examples[code].append(f"<li>{_link(result)}{example}</li>")

    def html(self) -> str:
        heading = (
            f"<h1><bdi>{text(self._title)}</bdi> <small>{plural(len(self._results), 'student')}</small></h1>"
        )
        parts = [heading, *self._states(), *self._problems(), *self._chart(), *self._table()]
        return markup.document(f"The class: {self._title}", "\n".join(parts), "table.js")

    def _states(self) -> Iterator[str]:
        counts = Counter(one.state for one in self._results)
        yield '<ul class="states">'
        for state, label in STATES.items():
            if counts[state] or state in _ALWAYS_SHOWN:
                yield f'<li class="{state}"><b>{counts[state]:,}</b> {label}</li>'
        yield "</ul>"

    def _problems(self) -> Iterator[str]:
        items = [f"{_link(one)}: {text(problem)}" for one in self._results for problem in one.problems]
        items += map(text, self._notes)
        if unchecked := self._tally.not_checked():
            items.append("<br>".join(map(prose, unchecked)))
        if items:
            yield f"<h2>To look into</h2><ul>{''.join(f'<li>{one}</li>' for one in items)}</ul>"

    def _chart(self) -> Iterator[str]:
        """By students, since one student can make a mistake a hundred times."""
        counts = self._tally.by_code()
        students = {code: self._tally.folders_with(code) for code in counts}
        ranked = sorted(counts, key=lambda code: -students[code])
        yield "<h2>The commonest mistakes</h2>"
        yield f'<p class="why">{"Open a bar for examples." if ranked else "None were found."}</p>'
        for code in ranked[:_MOST_BARS]:
            title, more = kind_of(code)
            bar = f'<span style="width: {100 * students[code] / students[ranked[0]]:.1f}%"></span>'
            size = f"{plural(students[code], 'student')}, {plural(counts[code], 'time')}"
            yield (
                f'<details class="kind"><summary><span>{title}</span><span class="bar">{bar}</span>'
                f'<span>{size}</span></summary><p class="why">{more} (<code>{code}</code>)</p>'
                f"<ul>{''.join(self._examples[code])}</ul></details>"
            )
        if rest := len(ranked[_MOST_BARS:]):
            yield f'<p class="why"><code>results.json</code> counts {plural(rest, "rarer kind")} too.</p>'

    def _table(self) -> Iterator[str]:
        headings = [("Student", "text"), ("ID", "text"), ("State", "rank")]
        headings += [(one, "count") for one in _COUNTS.values()]
        yield '<h2>Students</h2><p>The same rows are in <a href="results.csv">results.csv</a>.</p>'
        yield '<div class="wide"><table><thead><tr>'
        for label, kind in headings:
            yield f'<th scope="col" class="{kind}"><button type="button">{label}</button></th>'
        yield "</tr></thead><tbody>"
        for one in self._results:
            state = f'<td data-rank="{list(STATES).index(one.state)}">{markup.state_badge(one.state)}</td>'
            counts = "".join(f'<td class="count">{getattr(one, name)}</td>' for name in _COUNTS)
            yield f'<tr><th scope="row">{_link(one)}</th><td>{text(one.id)}</td>{state}{counts}</tr>'
        yield "</tbody></table></div>"


def _link(result: StudentResult) -> str:
    return f'<a href="feedback/{quote(result.folder)}.html"><bdi>{text(result.name)}</bdi></a>'
