"""The actions that the models and the grammar search choose among, and what each does to the text."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from lenient_core.repair import layout
from lenient_core.repair.missing_types import likely_types
from lenient_core.repair.proposals import Proposal, Site
from lenient_core.repair.splice import Splice
from lenient_core.syntax.kinds import END, NAME, PRIMITIVES
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.segmenter import TERMINATORS, line_stop, starts_line
from lenient_core.syntax.spelling import leading_keyword, near_keywords

INSERTABLE = tuple(
    "; , ( ) [ ] { } () {} . = + * : < > @ -> && == new if class case return import extends throws".split()
)
REPLACEMENTS = tuple("; , . : ( ) [ ] { } = + -> throw throws extends implements enum class".split())
# A new action goes last: the training examples that the first release stored number them in this order.
FRAGMENT_ACTIONS = (
    *(f"insert {text}" for text in INSERTABLE),
    *(f"replace {text}" for text in REPLACEMENTS),
    *("delete", "delete 2", "delete 3", "delete line", "comment"),
    *("respell", "split", "join", "swap", "rename", "type", "name"),
    *("unfinished", "value", "insert while", "replace ++", "replace --", "replace +=", "increment", "join 3"),
)
# BlockFix inserts before a segment's first token, and deletes its last. It closes a table's row before the
# segment's last comma.
BLOCK_ACTIONS = ("insert {", "insert }", "delete", "close row")
# No fix removes more tokens than this.
LONGEST_DROP = 40
# The cost of a result that parses, but that the compiler would almost surely reject.
_WILL_NOT_COMPILE = 5.0
_DROPS_CODE = 7


def carry_out(site: Site, index: int, action: str, cost: float) -> Iterator[Proposal]:
    """The proposals for an action at token `index`: none where it cannot apply, several where it is open."""
    tokens = site.tokens
    verb, _, text = action.partition(" ")
    if verb == "insert":
        misfit = _misfits_method(site, index, text)
        yield _insertion(tokens, index, text, cost + _WILL_NOT_COMPILE * misfit)
    elif verb == "type":
        for rank, guess in enumerate(likely_types(site, index)):
            yield replace(_insertion(tokens, index, guess, cost + 1.5 * rank), action="type")
    elif verb == "name" and tokens.kinds[index] != NAME:
        declares_type = index > 0 and tokens.kinds[index - 1] in ("class", "interface", "enum")
        name = (site.file_stem or "Main") if declares_type else "name"
        yield replace(_insertion(tokens, index, name, cost + 2), action="name")
    elif tokens.kinds[index] != END and verb in _CHANGES:
        yield from _CHANGES[verb](site, index, text, cost)


def _misfits_method(site: Site, index: int, text: str) -> bool:
    """Whether this ends a method that needs a body with `;`, or gives a body to one that may have none."""
    failure = site.failure
    if failure.expected != "method-body" or index != failure.at or text not in (";", "{}"):
        return False
    start, context = failure.units[-1]
    header = set(site.tokens.kinds[start:index])
    in_interface = context.place in ("interface", "annotation") and not header & {
        "default",
        "static",
        "private",
    }
    return context.place != "snippet" and (text == ";") != (
        in_interface or bool(header & {"abstract", "native"})
    )


def _insertion(tokens: Tokens, index: int, text: str, cost: float) -> Proposal:
    return Proposal("insert", index, index, text, (layout.insert(tokens, index, text),), cost)


def replacement(action: str, tokens: Tokens, start: int, stop: int, text: str, cost: float) -> Proposal:
    return Proposal(action, start, stop, text, (layout.replace(tokens, start, stop, text),), cost)


def deletion(tokens: Tokens, start: int, stop: int, cost: float) -> Proposal:
    if start and tokens.kinds[start - 1] == tokens.kinds[stop] == NAME:
        # Two names in a row declare a variable, and the first is then a type.
        cost += _WILL_NOT_COMPILE * (
            tokens.texts[start - 1][0].islower() and tokens.texts[start - 1] != "var"
        )
    cost += _DROPS_CODE * _is_declaration(tokens, start, stop)
    return Proposal("delete", start, stop, "", (layout.delete(tokens, start, stop),), cost)


def _is_declaration(tokens: Tokens, start: int, stop: int) -> bool:
    """Whether these tokens are a type and a name, which the models can take for two stray words."""
    if stop != start + 2 or tokens.kinds[start + 1] != NAME or starts_line(tokens, start + 1):
        return False
    type_, name = tokens.texts[start:stop]
    return (type_ in PRIMITIVES or (tokens.kinds[start] == NAME and type_[0].isupper())) and name[0].islower()


def _delete(site: Site, index: int, extent: str, cost: float) -> Iterator[Proposal]:
    tokens = site.tokens
    stop = line_stop(tokens, index) if extent == "line" else index + int(extent or 1)
    if stop < len(tokens) and stop - index <= LONGEST_DROP:
        # A half-typed line is a few tokens long. The longer it is, the likelier it is real code.
        yield deletion(tokens, index, stop, cost + 0.5 * max(0, stop - index - 5))


def _comment(site: Site, index: int, _: str, cost: float) -> Iterator[Proposal]:
    stop = line_stop(site.tokens, index)
    if stop - index <= LONGEST_DROP:
        code = 2 * (site.tokens.kinds[stop - 1] in TERMINATORS)
        code += _DROPS_CODE * _is_declaration(site.tokens, index, stop)
        splice = layout.comment_out(site.tokens, index, stop)
        yield Proposal("comment", index, stop, "//", (splice,), cost + code)


def _replace(site: Site, index: int, text: str, cost: float) -> Iterator[Proposal]:
    if site.tokens.texts[index] != text:
        proposal = replacement("replace", site.tokens, index, index + 1, text, cost)
        yield replace(proposal)


def _increment(site: Site, index: int, _: str, cost: float) -> Iterator[Proposal]:
    tokens = site.tokens
    if tokens.kinds[index] in ("+", "-") and tokens.texts[index + 1] == "1":
        text = tokens.texts[index] * 2
        splice = Splice(index, index + 2, text + tokens.gaps[index + 2])
        if not tokens.gaps[index].strip() and not tokens.gaps[index + 1].strip():
            yield Proposal("replace", index, index + 2, text, (splice,), cost)


def _respell(site: Site, index: int, _: str, cost: float) -> Iterator[Proposal]:
    near = near_keywords(site.tokens.texts[index]) if site.tokens.kinds[index] == NAME else ()
    for rank, (keyword, distance) in enumerate(near[:3]):
        yield replacement(
            "respell", site.tokens, index, index + 1, keyword, cost + rank + 2 * (distance - near[0][1])
        )


def _split(site: Site, index: int, _: str, cost: float) -> Iterator[Proposal]:
    word = site.tokens.texts[index]
    if site.tokens.kinds[index] == NAME and (keyword := leading_keyword(word)):
        yield replacement("split", site.tokens, index, index + 1, f"{keyword} {word[len(keyword) :]}", cost)


def _join(site: Site, index: int, _: str, cost: float) -> Iterator[Proposal]:
    tokens = site.tokens
    if tokens.gaps[index + 1].isspace() and not starts_line(tokens, index + 1):
        joined = tokens.texts[index] + tokens.texts[index + 1]
        if len(lex(joined)) == 2:
            known = joined in tokens.texts or not joined.isalnum()
            yield replace(replacement("join", tokens, index, index + 2, joined, cost - known))


def _swap(site: Site, index: int, _: str, cost: float) -> Iterator[Proposal]:
    tokens = site.tokens
    if not starts_line(tokens, index + 1) and not tokens.gaps[index + 1].strip():
        first, second = tokens.texts[index : index + 2]
        gap = tokens.gaps[index + 1] or " " * (second[-1] + first[0]).isalnum()
        yield replacement("swap", tokens, index, index + 2, second + gap + first, cost)


def _rename(site: Site, index: int, _: str, cost: float) -> Iterator[Proposal]:
    """A constructor and its class must have one name. The file's name says which of the two is right."""
    tokens = site.tokens
    owners = [context.type_name for _, context in site.failure.units if context.place != "block"]
    written = tokens.texts[index]
    if not owners or owners[-1] in ("", written) or tokens.kinds[index] != NAME:
        return
    owner = owners[-1]
    class_is_wrong = written == site.file_stem
    yield replacement("rename", tokens, index, index + 1, owner, cost + 4 * class_is_wrong)
    for at in range(index - 1, 0, -1):
        if tokens.texts[at] == owner and tokens.texts[at - 1] in ("class", "enum", "record"):
            odds = 0 if class_is_wrong else 5 if owner == site.file_stem else 2
            yield replace(replacement("rename class", tokens, at, at + 1, written, cost + odds))
            return


_CHANGES: dict[str, Callable[[Site, int, str, float], Iterator[Proposal]]] = {
    "delete": _delete,
    "comment": _comment,
    "replace": _replace,
    "increment": _increment,
    "respell": _respell,
    "split": _split,
    "join": _join,
    "swap": _swap,
    "rename": _rename,
}
