"""The actions that the models and the grammar search choose among, and what each does to the text."""

from collections.abc import Callable, Iterator

from lenient_core.repair import costs, layout
from lenient_core.repair.proposals import PLACEHOLDER, Proposal, Site
from lenient_core.repair.scan import closer_of, opener_of, token_before
from lenient_core.repair.splice import Splice
from lenient_core.syntax.kinds import END, NAME, PRIMITIVES
from lenient_core.syntax.lexer import Tokens, lex
from lenient_core.syntax.segmenter import TERMINATORS, indentation, line_start, line_stop, starts_line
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
# How many of its likeliest actions a model proposes.
MOST_ACTIONS = 16


def carry_out(site: Site, index: int, action: str, cost: float) -> Iterator[Proposal]:
    """The proposals for an action at token `index`: none where it cannot apply, several where it is open."""
    tokens = site.tokens
    verb, _, text = action.partition(" ")
    if action == "insert }":
        yield _insertion("insert", tokens, _past_closers_in_line(tokens, index), text, cost)
    elif action == "insert while":
        if site.failure.expected == "while" and index == site.failure.at and not _ends_header(tokens, index):
            text = f"while ({PLACEHOLDER});"
            yield Proposal(
                "while", index, index, text, (Splice(index, index, f" {text}{tokens.gaps[index]}"),), cost
            )
    elif verb == "insert":
        penalty = costs.TYPE_ERROR if _misfits_method(site, index, text) else 0
        penalty += costs.OPTIONAL_BRACE if text == "{" and _is_lone_loop_body(tokens, index) else 0
        yield _insertion("insert", tokens, index, text, cost + penalty)
    elif verb == "type":
        if tokens.kinds[index] == NAME:
            penalty = costs.TYPE_ERROR if _is_call_in_class(site, index) else 0
            yield _insertion("type", tokens, index, PLACEHOLDER, cost + penalty)
    elif verb in ("name", "value"):
        if tokens.kinds[index] != NAME:
            declares_type = index > 0 and tokens.kinds[index - 1] in ("class", "interface", "enum")
            name = (site.file_stem or "Main") if declares_type else PLACEHOLDER
            is_wanted = index == site.failure.at and site.failure.expected == "expression"
            if is_wanted or tokens.kinds[index - 1] in ("&&", "||"):
                yield _insertion("value", tokens, index, name, cost)
            else:
                yield _insertion("name", tokens, index, name, cost + costs.GUESSED_NAME)
    elif tokens.kinds[index] != END and verb in _CHANGES:
        yield from _CHANGES[verb](site, index, text, cost)


def _ends_header(tokens: Tokens, index: int) -> bool:
    """Whether the `do` of the block before `index` follows a condition, as in `while (a) do {`."""
    return tokens.kinds[token_before(tokens, index - 1) - 1] == ")"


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


def _is_lone_loop_body(tokens: Tokens, index: int) -> bool:
    """Whether one line that ends a statement stands between a loop's header and a `}`."""
    kinds, stop = tokens.kinds, line_stop(tokens, index)
    is_lone = kinds[stop - 1 : stop + 1] == [";", "}"] and kinds[index - 1] == ")"
    return is_lone and kinds[token_before(tokens, index - 1)] in ("for", "while")


def _is_call_in_class(site: Site, index: int) -> bool:
    """Whether a type before `start();` would only declare a method without the body that it needs."""
    tokens, units = site.tokens, site.failure.units
    closer = closer_of(tokens, index + 1) if tokens.kinds[index + 1] == "(" else None
    is_member = bool(units) and units[-1][0] == index and units[-1][1].place == "class"
    return is_member and closer is not None and tokens.kinds[closer + 1] == ";"


def _past_closers_in_line(tokens: Tokens, index: int) -> int:
    """A new `}` goes after those that already stand in line with their blocks, which are not to blame."""
    while tokens.kinds[index] == "}" and (opener := opener_of(tokens, index, "}")) is not None:
        if starts_line(tokens, index):
            if indentation(tokens.gaps[index]) != layout.statement_indentation(tokens, opener):
                break
        elif opener < line_start(tokens, index):
            break
        index += 1
    return index


def _insertion(action: str, tokens: Tokens, index: int, text: str, cost: float) -> Proposal:
    return Proposal(action, index, index, text, (layout.insert(tokens, index, text),), cost)


def replacement(action: str, tokens: Tokens, start: int, stop: int, text: str, cost: float) -> Proposal:
    return Proposal(action, start, stop, text, (layout.replace(tokens, start, stop, text),), cost)


def deletion(tokens: Tokens, start: int, stop: int, cost: float) -> Proposal:
    # Two names in a row declare a variable, and the first is then a type.
    before = (
        tokens.texts[start - 1] if start and tokens.kinds[start - 1] == tokens.kinds[stop] == NAME else ""
    )
    if before[:1].islower() and before != "var":
        cost += costs.TYPE_ERROR
    if _is_declaration(tokens, start, stop):
        cost += costs.DROPS_DECLARATION
    return Proposal("delete", start, stop, "", (layout.delete(tokens, start, stop),), cost)


def _is_declaration(tokens: Tokens, start: int, stop: int) -> bool:
    """Whether these tokens are a type and a name, which the models can take for two stray words."""
    if stop != start + 2 or tokens.kinds[start + 1] != NAME or starts_line(tokens, start + 1):
        return False
    type_, name = tokens.texts[start:stop]
    return (type_ in PRIMITIVES or (tokens.kinds[start] == NAME and type_[0].isupper())) and name[0].islower()


def _is_lone_name(tokens: Tokens, start: int, stop: int) -> bool:
    """Whether a statement is only this name, so that its `;` would be left over."""
    is_first = starts_line(tokens, start) and tokens.kinds[start - 1] in (";", "{", "}")
    return is_first and stop == start + 1 and tokens.kinds[start] == NAME


def _delete(site: Site, index: int, extent: str, cost: float) -> Iterator[Proposal]:
    tokens = site.tokens
    stop = line_stop(tokens, index) if extent == "line" else index + int(extent or 1)
    if stop < len(tokens) and tokens.kinds[stop] == ";" and _is_lone_name(tokens, index, stop):
        stop += 1
    if stop < len(tokens) and stop - index <= LONGEST_DROP:
        # A half-typed line is a few tokens long. The longer it is, the likelier it is real code.
        yield deletion(tokens, index, stop, cost + costs.PER_DROPPED_TOKEN * max(0, stop - index - 5))


def _untype(site: Site, index: int, _: str, cost: float) -> Iterator[Proposal]:
    """Drops the type before a value, or the `[]` after one."""
    kinds, start = site.tokens.kinds, index
    while kinds[start - 2 : start] == ["[", "]"]:
        start -= 2
    if kinds[index] == NAME or start < index:
        yield deletion(site.tokens, start - 1 if kinds[index] == NAME else start, index, cost)


def _comment(site: Site, index: int, _: str, cost: float) -> Iterator[Proposal]:
    stop = line_stop(site.tokens, index)
    if stop - index <= LONGEST_DROP:
        if site.tokens.kinds[stop - 1] in TERMINATORS:
            cost += costs.DROPS_STATEMENT
        if _is_declaration(site.tokens, index, stop):
            cost += costs.DROPS_DECLARATION
        splice = layout.comment_out(site.tokens, index, stop)
        yield Proposal("comment", index, stop, "//", (splice,), cost)


def _replace(site: Site, index: int, text: str, cost: float) -> Iterator[Proposal]:
    written = site.tokens.texts[index]
    if written != text and (text not in ("++", "--", "+=") or written[0] == text[0]):
        yield replacement("replace", site.tokens, index, index + 1, text, cost)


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
            "respell",
            site.tokens,
            index,
            index + 1,
            keyword,
            cost + rank + costs.PER_TYPO * (distance - near[0][1]),
        )


def _split(site: Site, index: int, _: str, cost: float) -> Iterator[Proposal]:
    word = site.tokens.texts[index]
    if site.tokens.kinds[index] == NAME and (keyword := leading_keyword(word)):
        yield replacement("split", site.tokens, index, index + 1, f"{keyword} {word[len(keyword) :]}", cost)


def _join(site: Site, index: int, extent: str, cost: float) -> Iterator[Proposal]:
    """Takes a space out of a word, or with an extent of 3 a stray sign."""
    tokens, stop = site.tokens, index + int(extent or 2)
    between = "".join(tokens.gaps[index + 1 : stop])
    if stop < len(tokens) and (extent or between) and not between.strip(" \t"):
        first, last = tokens.texts[index], tokens.texts[stop - 1]
        spellings = [first + last, *([first + last.title()] if last.isalpha() and last.islower() else [])]
        for rank, joined in enumerate(one for one in spellings if len(lex(one)) == 2):
            is_new = joined.isalnum() and joined not in tokens.texts
            odds = costs.NEXT_CHOICE * rank if is_new else -costs.KNOWN_WORD
            yield replacement("join", tokens, index, stop, joined, cost + odds)


def _swap(site: Site, index: int, _: str, cost: float) -> Iterator[Proposal]:
    tokens = site.tokens
    if not starts_line(tokens, index + 1) and not tokens.gaps[index + 1].strip():
        first, second = tokens.texts[index : index + 2]
        gap = tokens.gaps[index + 1] or (" " if (second[-1] + first[0]).isalnum() else "")
        yield replacement("swap", tokens, index, index + 2, second + gap + first, cost)


def _rename(site: Site, index: int, _: str, cost: float) -> Iterator[Proposal]:
    """A constructor and its class must have one name. The file's name says which of the two is right."""
    tokens = site.tokens
    owners = [context.type_name for _, context in site.failure.units if context.place != "block"]
    written = tokens.texts[index]
    if not owners or owners[-1] in ("", written) or tokens.kinds[index] != NAME:
        return
    owner = owners[-1]
    against_file = costs.AGAINST_FILE_NAME if written == site.file_stem else 0
    yield replacement("rename", tokens, index, index + 1, owner, cost + against_file)
    for at in range(index - 1, 0, -1):
        if tokens.texts[at] == owner and tokens.texts[at - 1] in ("class", "enum", "record"):
            odds = (
                0
                if against_file
                else costs.GUESSED_NAME + (costs.AGAINST_FILE_NAME if owner == site.file_stem else 0)
            )
            yield replacement("rename class", tokens, at, at + 1, written, cost + odds)
            return


_CHANGES: dict[str, Callable[[Site, int, str, float], Iterator[Proposal]]] = {
    "delete": _delete,
    "untype": _untype,
    "comment": _comment,
    "replace": _replace,
    "increment": _increment,
    "respell": _respell,
    "split": _split,
    "join": _join,
    "swap": _swap,
    "rename": _rename,
}
