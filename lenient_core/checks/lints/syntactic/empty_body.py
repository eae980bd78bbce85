"""`if (x); { … }` and `void f(); { … }`."""

from collections.abc import Iterator

from lenient_core.checks.lints.syntactic.source import RepairedText, fix, header_end, indices_of, warning
from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.syntax import ast
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import columns, line_start, starts_line
from lenient_core.text.edits import Edit

_KEYWORDS = k.words("if while for else")
_LANDMARKS = _KEYWORDS | {"{"}
_NOT_A_BODY = ast.SwitchCase | ast.Variables | ast.TypeDeclarationStatement | ast.MethodDeclaration | ast.Body


def _suspects(kinds: list[str], _texts: list[str]) -> Iterator[int]:
    """Each keyword whose header a `;` follows, and each `{` after a `;`."""
    for at in indices_of(_LANDMARKS, kinds):
        if kinds[at] == "{":
            if at and kinds[at - 1] == ";":
                yield at
        elif kinds[_after_header(kinds, at)] == ";":
            yield at


def _after_header(kinds: list[str], keyword: int) -> int:
    return keyword + 1 if kinds[keyword] == "else" else header_end(kinds, keyword) + 1


def empty_bodies(source: RepairedText) -> Iterator[Diagnostic]:
    for at in source.suspects(_suspects):
        lint = _cut_statement if source.tokens.kinds[at] in _KEYWORDS else _cut_method
        if found := lint(source, at):
            yield found


def _cut_method(source: RepairedText, brace: int) -> Diagnostic | None:
    """It parses as a method without a body, and an initializer."""
    # A block after a statement is common, and no reason to build the tree.
    kind, _start, _stop = next(source.repair.parsed.enclosing(brace - 1), ("", 0, 0))
    semicolon = source.token(brace - 1) if kind == "MethodDeclaration" else None
    method = semicolon and semicolon.parent
    if not semicolon or not isinstance(method, ast.MethodDeclaration):
        return None
    if not {"abstract", "native"}.isdisjoint(method.modifiers):
        return None
    message = "this `;` ends the method, so the block after it is not its body"
    removal = fix("Remove `;`", [_removal(source, semicolon)], has_no_rival=True)
    return warning(Code.EMPTY_BODY, message, semicolon, removal)


def _cut_statement(source: RepairedText, keyword: int) -> Diagnostic | None:
    at = _after_header(source.tokens.kinds, keyword)
    semicolon = source.token(at) if _is_laid_out_as_body(source.tokens, keyword, at + 1) else None
    body = semicolon and semicolon.parent
    if not semicolon or not isinstance(body, ast.EmptyStatement) or not (owner := body.parent):
        return None
    following = next(filter(None, (one.next_part for one in (body, *body.ancestors()))))
    if isinstance(following, _NOT_A_BODY):
        return None
    word = source.tokens.kinds[keyword]
    name = f"`{word}` loop" if isinstance(owner, ast.Loop) else f"`{word}`"
    message = f"this `;` ends the {name}, so the code after it is not its body"
    return warning(Code.EMPTY_BODY, message, semicolon, fix("Remove `;`", [_removal(source, semicolon)]))


def _is_laid_out_as_body(tokens: Tokens, keyword: int, body: int) -> bool:
    """A loop may be empty on purpose, so the layout must say that what follows its `;` is its body."""
    if starts_line(tokens, body - 1) or tokens.kinds[body] in (k.END, "}", "else", ";"):
        return False
    gap, outer = tokens.gaps[body], tokens.gaps[line_start(tokens, keyword)]
    if tokens.kinds[body] == "{":
        return gap.count("\n") < 2 and "/" not in gap.partition("\n")[2]
    return gap.count("\n") == 1 and ("\t" in gap) == ("\t" in outer) and columns(gap) > columns(outer) + 1


def _removal(source: RepairedText, semicolon: ast.Ast) -> Edit:
    """With a space before it, where another follows."""
    start, end = semicolon.start, semicolon.end
    is_between_spaces = semicolon.node.trivia == " " and source.repair.written.text[end : end + 1].isspace()
    return Edit(start - 1 if is_between_spaces else start, end, "")
