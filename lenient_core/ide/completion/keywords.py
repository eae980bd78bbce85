"""The keywords that the grammar allows at a place. The parser is asked about each."""

from lenient_core.syntax import ast
from lenient_core.syntax.kinds import END
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.parser import Failure, Memo, parse

# The commonest first.
_KEYWORDS = """return new if int public private this for null true false void static final else class import
    throw boolean double while try case break long char throws extends implements catch super switch package
    instanceof interface enum protected default continue float byte short do finally abstract synchronized
    assert volatile transient native""".split()
# These are names to the parser, so each follows a keyword that may stand in the same places.
_CONTEXTUAL = {"class": ["record"], "for": ["var"]}


def keywords_at(root: ast.Root, offset: int, prefix: str) -> list[str]:
    """Those that begin with the prefix's first letter."""
    tokens = lex(" ".join(_context(root, offset)))
    count = len(tokens) - 1
    memo: Memo = {}
    found = []
    for keyword in _KEYWORDS:
        wanted = [one for one in (keyword, *_CONTEXTUAL.get(keyword, ())) if one.startswith(prefix[:1])]
        if wanted:
            texts, kinds = [*tokens.texts[:-1], keyword, ""], [*tokens.kinds[:-1], keyword, END]
            parsed = parse(
                Tokens([*tokens.gaps, ""], texts, kinds, [*tokens.ids, count + 1]),
                snippet=root.is_snippet,
                memo=memo,
            )
            if not isinstance(parsed, Failure) or (
                parsed.at > count and parsed.expected not in ("type-as-value", "modifier-not-allowed")
            ):
                found += wanted
    return found


def _context(root: ast.Root, offset: int) -> list[str]:
    """The tokens before an offset, less the members and statements that do not bear on what follows."""
    words: list[str] = []
    node: ast.Ast | None = root
    while node:
        earlier = [part for part in node.parts if part.end <= offset]
        if isinstance(node, ast.Body | ast.Block):
            listed = set(node.members if isinstance(node, ast.Body) else node.statements)
            # An `else` needs its `if`, a member the end of the constants, and an import no class before it.
            last = earlier[-1] if earlier and not isinstance(earlier[-1], ast.MethodDeclaration) else None
            earlier = [
                part
                for part in earlier
                if part not in listed or part is last or isinstance(part, ast.EnumConstantDeclaration)
            ]
        words += [token.value for part in earlier for token in part.node.tokens() if token.value]
        node = next((part for part in node.parts if part.end > offset and part.node.children), None)
        node = node if node and node.offset <= offset else None
    return words
