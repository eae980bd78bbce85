"""Code that stands in the wrong place."""

import re
from collections.abc import Iterator

from lenient_core.repair import layout
from lenient_core.repair.costs import EVEN, LIKELY, NEXT_CHOICE, POSSIBLE, UNLIKELY
from lenient_core.repair.faults import Fault
from lenient_core.repair.proposals import Proposal, Site, remedy
from lenient_core.repair.rules.passage import Passage
from lenient_core.repair.scan import closer_of, line_indentation, opener_of, token_after
from lenient_core.repair.splice import ADDED, Splice
from lenient_core.syntax import kinds as k
from lenient_core.syntax.grammar.snippets import statements_stop
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import columns, starts_line

_STARTS_STATEMENT = k.words("for while if do switch try return throw this")


def _balanced(tokens: Tokens) -> bool:
    return tokens.kinds.count("{") == tokens.kinds.count("}")


def _header_stop(tokens: Tokens, start: int) -> int | None:
    """The index after the `;` of a whole `import` or `package` line."""
    kinds, at = tokens.kinds, start + 1
    if kinds[start] not in ("import", "package"):
        return None
    while kinds[at] in (k.NAME, ".", "*", "static"):
        at += 1
    return at + 1 if kinds[at] == ";" and at > start + 1 else None


def misplaced_header(site: Site) -> Iterator[Proposal]:
    tokens, at = site.tokens, site.failure.at
    word, stop = tokens.kinds[at], _header_stop(tokens, at)
    if not stop or not at or tokens.kinds[at - 1] not in (";", "{", "}"):
        return
    home = 0
    while home < at and (end := _header_stop(tokens, home)):
        home = end
    if word == "import" and "{" not in tokens.kinds[home:at]:
        return
    removal, line = layout.delete(tokens, at, stop), tokens.texts[at:stop]
    known = any(tokens.texts[other : other + len(line)] == line for other in range(home))
    shown, newline = range(at, stop), layout.line_end(tokens)
    if known or (word == "package" and tokens.kinds[0] == "package"):
        yield remedy(
            Fault.SECOND_IMPORT if word == "import" else Fault.SECOND_PACKAGE, shown, [removal], EVEN
        )
        return
    text = tokens.source(at, stop)[len(tokens.gaps[at]) :]
    if word == "import" and home:
        rest = Passage(tokens, home, home)
        cut = rest.line_end(0) if "/*" not in rest.text[: rest.line_end(0)] else 0
        insertion = Splice(home, home, rest.text[:cut] + newline + text + rest.text[cut:])
    else:
        insertion = Splice(0, 0, text + newline * 2 + tokens.gaps[0])
    yield remedy(
        Fault.LATE_IMPORT if word == "import" else Fault.LATE_PACKAGE, shown, [insertion, removal], LIKELY
    )


def _members_stop(tokens: Tokens, start: int) -> int:
    """Where the members from `start` end: at a type, a closing brace, or the end of the text."""
    kinds, stop, at = tokens.kinds, start, start
    while kinds[at] not in ("class", "interface", "enum", "import", "}", k.END):
        at = token_after(tokens, at)
        if kinds[at - 1] in (";", "}"):
            stop = at
    return stop


def _closer(tokens: Tokens, stop: int, lead: str) -> Splice:
    """A `}` on a line of its own before token `stop`."""
    gap = Passage(tokens, stop, stop)
    cut = gap.line_end(0) if "/*" not in gap.text[: gap.line_end(0)] else 0
    return Splice(stop, stop, gap.text[:cut] + layout.line_end(tokens) + lead + "}" + gap.text[cut:])


def _opener(tokens: Tokens, start: int, header: str, lead: str) -> Splice:
    """A header on a line of its own, above token `start` and the comments that lead it."""
    gap, newline = tokens.gaps[start], layout.line_end(tokens)
    blank = re.match(r"[^\r\n]*(?:\r\n?|\n)(?:[ \t]*(?:\r\n?|\n))*", gap) if start else None
    cut = blank.end() if blank and "/*" not in blank[0] else 0
    return Splice(start, start, gap[:cut] + lead + header + newline + gap[cut:])


def outside_class(site: Site) -> Iterator[Proposal]:
    tokens, start = site.tokens, site.failure.since
    if site.failure.expected != "declaration" or not _balanced(tokens):
        return
    stop = _members_stop(tokens, start)
    if "(" not in tokens.kinds[start:stop] and tokens.kinds[start] not in k.MODIFIERS | k.PRIMITIVES:
        return
    shown = min(site.failure.at, stop - 1)
    if start and tokens.kinds[start - 1] == "}" and stop > start:
        splices = layout.delete(tokens, start - 1, start), _closer(tokens, stop, "")
        yield remedy(Fault.AFTER_CLASS, shown, splices, POSSIBLE)
    elif stop > start and (not start or tokens.kinds[start - 1] == ";"):
        name = site.file_stem if site.file_stem.isidentifier() else "Main"
        splices = _opener(tokens, start, f"class {name} {{", ""), _closer(tokens, stop, "")
        yield remedy(Fault.WITHOUT_CLASS, shown, splices, UNLIKELY, new=name)


def _method_stop(tokens: Tokens, start: int) -> int | None:
    """The index after the body of a method that is declared at `start`."""
    kinds = tokens.kinds
    opener = next((at for at in range(start, len(kinds)) if kinds[at] in ("{", ";", "}", "=", k.END)), start)
    head = kinds[start:opener]
    if kinds[opener] != "{" or "(" not in head or not {"class", "new", "->"}.isdisjoint(head):
        return None
    typed = head[:1] == ["@"] or (
        head.index("(") > 1 and head[head.index("(") - 1] == k.NAME and "." not in head[:2]
    )
    closer = closer_of(tokens, opener) if typed and head[0] not in _STARTS_STATEMENT | {"else"} else None
    return closer and closer + 1


def nested_method(site: Site) -> Iterator[Proposal]:
    """With its braces in balance, a method inside another was put there, and no `}` is lost."""
    tokens, units = site.tokens, site.failure.units
    if len(units) < 2 or units[-1][1].place != "block":
        return
    start = units[-1][0]
    stop = _method_stop(tokens, start)
    outer = next((at for at, context in reversed(units) if context.place != "block"), start)
    if (
        not stop
        or not _balanced(tokens)
        or not (outer_stop := _method_stop(tokens, outer))
        or outer_stop <= stop
    ):
        return
    while stop < outer_stop - 1 and (further := _method_stop(tokens, stop)):
        stop = further
    lead, splices = (
        line_indentation(tokens, outer),
        _unnested(tokens, range(outer, outer_stop), range(start, stop)),
    )
    cost = EVEN if columns(tokens.gaps[start]) > columns(lead) else UNLIKELY
    yield remedy(Fault.NESTED_METHOD, min(site.failure.at, stop - 1), splices, cost)


def _halves(gap: str) -> tuple[str, str]:
    """What ends the line before a gap, and the lines below that."""
    rest = re.split(r"[\r\n]", gap, maxsplit=1)[0]
    return ("", gap) if "/*" in rest or rest == gap else (rest, gap[len(rest) :])


def _code(tokens: Tokens, start: int, stop: int) -> str:
    return tokens.source(start, stop)[len(tokens.gaps[start]) :]


def _reindented(tokens: Tokens, run: range, old: str, new: str) -> list[Splice]:
    """For the lines of a run after its first, which begin with `old`."""
    gaps = ((at, _with_margin(tokens.gaps[at], old, new)) for at in run[1:])
    return [Splice(at, at, gap) for at, gap in gaps if gap != tokens.gaps[at]]


def _with_margin(text: str, old: str, new: str) -> str:
    return re.sub(rf"(?<=[\r\n]){old}(?![\r\n])", new, text)


def _unnested(tokens: Tokens, outer: range, inner: range) -> list[Splice]:
    """Moves the least code: the inner method, or the part of the outer one that is before or after it."""
    gaps, newline = tokens.gaps, layout.line_end(tokens)
    lead, deep = line_indentation(tokens, outer.start), line_indentation(tokens, inner.start)

    def apart(above: str) -> str:
        return newline * 2 + lead + _with_margin(above, deep, lead).lstrip()

    (before, above), (after, below) = _halves(gaps[inner.start]), _halves(gaps[inner.stop])
    head, tail, shifts = (
        inner.start - outer.start,
        outer.stop - inner.stop,
        _reindented(tokens, inner, deep, lead),
    )
    if head < min(tail, len(inner)):
        first, comments = _halves(gaps[outer.start])
        blanks = comments.removesuffix(comments.lstrip())
        moved = newline * 2 + lead + comments.lstrip() + _code(tokens, outer.start, inner.start)
        return [
            Splice(outer.start, inner.start, first + blanks + apart(above).lstrip()),
            *shifts,
            Splice(inner.stop, inner.stop, after + moved + before + below),
        ]
    last, following = _halves(gaps[outer.stop])
    if tail <= len(inner):
        moved = below + _code(tokens, inner.stop, outer.stop) + last
        return [
            Splice(inner.start, inner.start, before + moved + apart(above)),
            *shifts,
            Splice(inner.stop, outer.stop, after + following),
        ]
    moved = apart(above) + _with_margin(_code(tokens, inner.start, inner.stop), deep, lead) + after
    return [
        Splice(inner.start, inner.stop, before + below),
        Splice(outer.stop, outer.stop, last + moved + following),
    ]


def outside_method(site: Site) -> Iterator[Proposal]:
    """Statements straight in a class. A snippet's may set its fields, so there an initializer is first."""
    tokens, units = site.tokens, site.failure.units
    if not units or units[-1][1].place not in ("class", "enum"):
        return
    start, in_snippet = units[-1][0], units[0][1].place == "snippet"
    stop = statements_stop(tokens, start)
    # Statements that lack a class too are a fragment.
    is_in_class = _balanced(tokens) and ADDED not in (tokens.ids[units[0][0]], tokens.ids[-2])
    if stop <= site.failure.at or not (in_snippet or is_in_class):
        return
    braces = Splice(start, start, tokens.gaps[start] + "{ "), Splice(stop, stop, " }" + tokens.gaps[stop])
    yield remedy(Fault.WITHOUT_INITIALIZER, start, braces, UNLIKELY + NEXT_CHOICE)
    if not in_snippet and starts_line(tokens, start) and tokens.kinds[start + 1] != "=":
        lead = line_indentation(tokens, start)
        splices = _opener(tokens, start, "void run() {", lead), _closer(tokens, stop, lead)
        yield remedy(Fault.WITHOUT_METHOD, start, splices, UNLIKELY)
    if not in_snippet and (method := _method_above(tokens, start)):
        # A name that only that method knows shows where the statements belong.
        others = {*tokens.texts[: method.start], *tokens.texts[stop:]}
        names = {tokens.texts[at] for at in range(start, stop) if _is_variable(tokens, at)} - others
        cost = LIKELY if any(tokens.texts[at] in names for at in method) else POSSIBLE
        yield remedy(Fault.AFTER_METHOD, start, _taken_in(tokens, method, range(start, stop)), cost)


def _is_variable(tokens: Tokens, at: int) -> bool:
    is_alone = tokens.kinds[at - 1] != "." and tokens.kinds[at + 1] != "("
    return tokens.kinds[at] == k.NAME and tokens.texts[at][0].islower() and is_alone


def _method_above(tokens: Tokens, start: int) -> range | None:
    """The parameters and the body of the method that ends just before `start`."""
    brace = opener_of(tokens, start - 1, "}") if tokens.kinds[start - 1] == "}" else None
    closer = brace - 1 if brace else 0
    while closer and tokens.kinds[closer] in (k.NAME, ",", ".", "throws"):
        closer -= 1
    opener = opener_of(tokens, closer, ")") if tokens.kinds[closer] == ")" else None
    return range(opener, start) if opener and tokens.kinds[opener - 2] != "record" else None


def _taken_in(tokens: Tokens, method: range, statements: range) -> list[Splice]:
    """Moves the method's `}` below the statements, and indents them as its own are."""
    lead, old = line_indentation(tokens, method.start), line_indentation(tokens, statements.start)
    new = lead + ("\t" if "\t" in lead else " " * (len(lead) or 4))
    gap = tokens.gaps[method[-1]].rstrip() + _with_margin(tokens.gaps[statements.start], old, new)
    return [
        Splice(method[-1], method.stop, gap),
        *_reindented(tokens, statements, old, new),
        _closer(tokens, statements.stop, lead),
    ]
