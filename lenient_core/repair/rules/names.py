"""Names that Java does not allow. A fix renames every use."""

from collections.abc import Iterator

from lenient_core.repair.actions import replacement
from lenient_core.repair.costs import CERTAIN, LIKELY, POSSIBLE, STRONG
from lenient_core.repair.faults import Fault
from lenient_core.repair.proposals import PLACEHOLDER, Proposal, Site, remedy
from lenient_core.repair.rules.passage import Passage
from lenient_core.repair.scan import occurrences
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.segmenter import line_start, starts_line
from lenient_core.syntax.spelling import typos
from lenient_core.text.edits import Edit

_AFTER_NAME = (k.OPERATORS | k.words("; , ) . [ ]") | {k.JOINED_GREATER}) - k.words("! ~")
_TAKES_PARENTHESES = k.words(
    "if for while switch catch try return throw assert case this super synchronized else"
)
_TAKES_OPERAND = k.words("return throw case assert else do")
_BREAKABLE = k.words("for while do switch")
_VALUES = k.words("this super true false null")
_USUAL_STAND_INS = {"class": "clazz", "_": "unused"}
_NUMBERS = (k.NUMBER, k.BAD_NUMBER)


def _ends_type(tokens: Tokens, index: int) -> bool:
    kind = tokens.kinds[index]
    return index >= 0 and (
        kind in k.PRIMITIVES
        or kind in ("void", ">")
        or tokens.kinds[index - 1 : index + 1] == ["[", "]"]
        or (kind == k.NAME and (tokens.texts[index][0].isupper() or tokens.texts[index] == "var"))
    )


def _in_header(tokens: Tokens, index: int) -> bool:
    return tokens.kinds[line_start(tokens, index)] in ("package", "import")


def _renamed(tokens: Tokens, uses: list[int], shown: range, name: str, fault: Fault, cost: float) -> Proposal:
    passage = Passage(tokens, uses[0], uses[-1] + len(shown))
    edits = [Edit(passage.offset(use), passage.end(use + len(shown) - 1), name) for use in uses]
    return remedy(fault, shown, passage.splices(edits), cost, new=name)


def reserved_word(site: Site) -> Iterator[Proposal]:
    tokens, at = site.tokens, site.failure.at
    kinds, word = tokens.kinds, tokens.kinds[at]
    if word not in k.KEYWORDS or starts_line(tokens, at):
        return
    before, after, units = kinds[at - 1], kinds[at + 1], site.failure.units
    method, declared = after == "(", _ends_type(tokens, at - 1) and (word != before or after != "(")
    if method:
        is_member = bool(units) and units[-1][1].place != "block"
        named = (declared and is_member) or (before == "." and word not in _VALUES)
    else:
        named = declared and after in ("=", ";", ",", ")", ":")
    is_class_literal = word == "class" and not method and _ends_type(tokens, at - 2)
    if before == "." and word not in _VALUES and not _in_header(tokens, at) and not is_class_literal:
        yield _renamed(tokens, [at], range(at, at + 1), PLACEHOLDER, Fault.RESERVED_MEMBER, STRONG)
    if _in_header(tokens, at) and after in (".", ";") and before in (".", "package"):
        uses, name = [at], f"{word}_"
    elif named:
        uses = [use for use in occurrences(kinds, word) if use == at or _is_name(tokens, use, method=method)]
        name = _USUAL_STAND_INS.get(word) or word + ("It" if method else "Value")
    else:
        return
    while name in tokens.texts:
        name += "_"
    yield _renamed(tokens, uses, range(at, at + 1), name, Fault.RESERVED_WORD, LIKELY)


def _is_name(tokens: Tokens, at: int, *, method: bool) -> bool:
    """Whether a keyword stands where only a name could."""
    kinds = tokens.kinds
    word, before, after = kinds[at], kinds[at - 1], kinds[at + 1]
    if method:
        return after == "(" and (before == "." or word not in _TAKES_PARENTHESES)
    if word in _VALUES or after not in _AFTER_NAME:
        return False
    if before == ".":
        return word != "class" or not _ends_type(tokens, at - 2)
    if after == "=" or _ends_type(tokens, at - 1):
        return True
    if word in k.PRIMITIVES:
        cast = (before, after) == ("(", ")") and kinds[at + 2] in k.LITERALS | {k.NAME, "("}
        return not cast and kinds[at + 1 : at + 3] not in (["[", "]"], [".", "class"]) and before != "new"
    starts_statement = before in (";", "{", "}", ")", ":", "->", "else")
    if starts_statement and word in _TAKES_OPERAND | k.words("break continue default"):
        return after in k.ASSIGNMENTS or after == "."
    return after != "<" or word not in k.MODIFIERS


def bad_name(site: Site) -> Iterator[Proposal]:
    """A declared name with a `-` in it, or a digit first."""
    tokens, at = site.tokens, site.failure.at
    kinds, texts, gaps = tokens.kinds, tokens.texts, tokens.gaps
    start = at - (kinds[at] == "-" and not gaps[at])
    if not 0 < start < len(tokens) - 2 or gaps[start + 1] or starts_line(tokens, start):
        return
    digit_first = kinds[start] in _NUMBERS and kinds[start + 1] == k.NAME
    if not digit_first and kinds[start : start + 2] != [k.NAME, "-"]:
        return
    header = _in_header(tokens, start)
    if not (header or kinds[start - 1] in ("class", "interface", "enum") or _ends_type(tokens, start - 1)):
        return
    stop = start + 1
    while not gaps[stop] and (kinds[stop] == "-" or texts[stop].replace("_", "").isalnum()):
        stop += 1
    parts = texts[start:stop]
    name = "".join(parts).replace("-", "_")
    if digit_first:
        name = f"_{name}" if header else "".join([*parts[1:], parts[0].rstrip("_")]).replace("-", "_")
    uses = [use for use in occurrences(texts, parts[0]) if texts[use : use + len(parts)] == parts]
    uses = [
        use
        for use in uses
        if not any(gaps[use + 1 : use + len(parts)]) and (use == start or kinds[use - 1] != "-")
    ]
    fault, cost = (Fault.DIGIT_FIRST, POSSIBLE) if digit_first else (Fault.HYPHEN, LIKELY)
    if name.isidentifier() and parts[-1] != "-":
        yield _renamed(tokens, uses, range(start, stop), name, fault, cost)


def spaced_name(site: Site) -> Iterator[Proposal]:
    """A declared name of two words, which the text uses again."""
    tokens, start = site.tokens, site.failure.at - 1
    kinds, texts = tokens.kinds, tokens.texts
    if start < 1 or kinds[start : start + 2] != [k.NAME, k.NAME] or not _ends_type(tokens, start - 1):
        return
    first, second = parts = texts[start : start + 2]
    uses = [
        at for at in occurrences(texts, first) if texts[at : at + 2] == parts and tokens.gaps[at + 1] == " "
    ]
    if start in uses and len(uses) > 1 and first[0].islower() and first != second:
        name = first + second[0].upper() + second[1:]
        yield _renamed(tokens, uses, range(start, start + 2), name, Fault.SPACE_IN_NAME, STRONG)


def jump_by_its_sound(site: Site) -> Iterator[Proposal]:
    """`brake;` has more typos than a short keyword is allowed. Alone in a loop, it can be nothing else."""
    tokens, at = site.tokens, site.failure.at
    at -= tokens.kinds[at] == ";"
    if site.failure.expected != "not-a-statement" or tokens.kinds[at : at + 2] != [k.NAME, ";"]:
        return
    word = tokens.texts[at]
    if word[0] == "b" and typos(word, "break") == 2 and not _BREAKABLE.isdisjoint(tokens.kinds[:at]):
        is_only_alone = all(
            tokens.kinds[use + 1] == ";" and not _ends_type(tokens, use - 1)
            for use in occurrences(tokens.texts, word)
        )
        if is_only_alone:
            yield replacement("respell", tokens, at, at + 1, "break", CERTAIN)
