"""Code that stands in the wrong place."""

import re
from collections.abc import Iterator
from textwrap import dedent, indent

from lenient_core.repair import layout
from lenient_core.repair.costs import EVEN, LIKELY, NEXT_CHOICE, POSSIBLE, UNLIKELY
from lenient_core.repair.faults import Fault
from lenient_core.repair.proposals import Proposal, Site, remedy
from lenient_core.repair.rules.passage import Passage
from lenient_core.repair.scan import closer_of, line_indentation, token_after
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
    lead, newline = line_indentation(tokens, outer), layout.line_end(tokens)
    if stop == outer_stop - 1:
        splices = _closer(tokens, start, lead), layout.delete(tokens, stop, outer_stop)
    else:
        written = line_indentation(tokens, start) + tokens.source(start, stop)[len(tokens.gaps[start]) :]
        moved = indent(dedent(re.sub(r"\r\n?", "\n", written)), lead).replace("\n", newline)
        removal = Splice(start, stop, tokens.gaps[start].rstrip() + tokens.gaps[stop])
        splices = removal, Splice(outer_stop, outer_stop, newline * 2 + moved + tokens.gaps[outer_stop])
    cost = EVEN if columns(tokens.gaps[start]) > columns(lead) else UNLIKELY
    yield remedy(Fault.NESTED_METHOD, min(site.failure.at, stop - 1), splices, cost)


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
