"""A repair that snippets often need: statements straight in a class body get a block around them."""

from collections.abc import Iterator

from lenient_core.diagnostics.codes import Code
from lenient_core.repair.proposals import Proposal, Site, Wording
from lenient_core.repair.splice import Splice
from lenient_core.syntax.grammar.snippets import statements_stop

_WORDING = Wording(
    Code.STATEMENT_OUTSIDE_METHOD,
    "statements must be inside a method or an initializer block",
    "Put them in an initializer block",
)
_COST = 4.0


def misplaced_statements(site: Site) -> Iterator[Proposal]:
    tokens = site.tokens
    for start, context in site.failure.units[-1:]:
        stop = statements_stop(tokens, start) if context.place in ("class", "enum") else start
        if stop > site.failure.at:
            splices = (
                Splice(start, start, tokens.gaps[start] + "{ "),
                Splice(stop, stop, " }" + tokens.gaps[stop]),
            )
            yield Proposal("enclose", start, stop, "", splices, _COST, wording=_WORDING)
