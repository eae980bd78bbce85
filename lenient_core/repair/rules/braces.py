"""A choice between two repairs that give the same program, which only the author's habits can settle."""

from collections.abc import Iterator

from lenient_core.repair.actions import deletion
from lenient_core.repair.proposals import Proposal, Site
from lenient_core.repair.scan import closer_of, line_indentation, occurrences, outer_tokens
from lenient_core.syntax.lexer import Tokens

# A little likelier than the `{` that BlockFix is sure of.
_COST = -0.5


def closer_after_bare_body(site: Site) -> Iterator[Proposal]:
    """A one-statement body has a `}` and no `{`. The `}` goes, unless the author mostly writes braces."""
    tokens, kinds = site.tokens, site.tokens.kinds
    if kinds.count("}") <= kinds.count("{"):
        return
    bodies = list(_bodies(tokens))
    bare = [(header, body) for header, body in bodies if kinds[body] not in ("{", ";")]
    if len(bodies) - len(bare) > 3 * (len(bare) - 1):
        return
    for header, body in bare:
        closer = max(outer_tokens(tokens, body), default=body) + 2
        if kinds[closer - 1 : closer + 1] != [";", "}"] or closer > site.failure.at:
            continue
        if (
            line_indentation(tokens, closer)
            == line_indentation(tokens, header)
            != line_indentation(tokens, body)
        ):
            yield deletion(tokens, closer, closer + 1, _COST)


def _bodies(tokens: Tokens) -> Iterator[tuple[int, int]]:
    """Each `if` or loop, with the first token of its body."""
    for keyword in ("if", "for", "while"):
        for at in occurrences(tokens.kinds, keyword):
            if tokens.kinds[at + 1] == "(" and (closer := closer_of(tokens, at + 1)):
                yield at, closer + 1
