"""Works out which fault a step repairs, the place to show, and the title of each fix."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from lenient_core.diagnostics.codes import Code
from lenient_core.diagnostics.diagnostic import Related
from lenient_core.repair import layout
from lenient_core.repair.faults import Fault, broken_rule
from lenient_core.repair.merger import Mistake, Remedy, edits
from lenient_core.repair.messages import phrases
from lenient_core.repair.messages.phrases import Wanted, quoted
from lenient_core.repair.proposals import PLACEHOLDER
from lenient_core.repair.scan import closer_of, opener_of
from lenient_core.repair.search.steps import Step
from lenient_core.repair.splice import ADDED
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Parse
from lenient_core.syntax.segmenter import line_start, starts_line
from lenient_core.text.lazy import cached_property
from lenient_core.text.lines import Lines

_MISSING = {"(": Code.MISSING_PARENTHESIS, "[": Code.MISSING_BRACKET, "{": Code.MISSING_BRACE}
_EXTRA = {"(": Code.EXTRA_PARENTHESIS, "[": Code.EXTRA_BRACKET, "{": Code.EXTRA_BRACE}
# What these say is still what is wrong where the fix is to drop the code. After the others it is junk.
_OUTLIVE_DELETION = (
    Fault.ELSE_WITHOUT_IF,
    Fault.CATCH_WITHOUT_TRY,
    Fault.CASE_OUTSIDE_SWITCH,
    Fault.REPEATED_MODIFIER,
)
_BY_ACTION = {
    "name": Fault.NO_NAME,
    "value": Fault.NO_VALUE,
    "while": Fault.NO_WHILE,
    "rename": Fault.CONSTRUCTOR_NAME,
    "rename class": Fault.CLASS_NAME,
    "split": Fault.LOST_SPACE,
    "join": Fault.SPLIT_WORD,
    "unfinished": Fault.UNFINISHED,
}
_BY_INSERTION = {
    ",": Fault.NO_COMMA,
    "+": Fault.NO_PLUS,
    ".": Fault.NO_DOT,
    "=": Fault.NO_EQUALS,
    "*": Fault.NO_TIMES,
    "@": Fault.NO_AT,
    "if": Fault.NO_IF,
    "new": Fault.NO_NEW,
    "case": Fault.NO_CASE,
    "return": Fault.NO_RETURN,
    "()": Fault.NO_ARGUMENT_LIST,
    **dict.fromkeys(k.OPENER_OF, Fault.NEVER_CLOSED),
}
_MOST_BEFORE, _MOST_COLUMNS = 30, 3
_LOOPS = ("ForStatement", "EnhancedForStatement")
_CALLS = ("MethodInvocation", "SuperMethodInvocation", "ClassInstanceCreation")
_CHANGES_VARIABLE = k.words("++ -- += -= *= /= %=")
_COMPARISONS = k.words("< <= > >= == !=")


@dataclass(frozen=True)
class MessageBuilder:
    """For the steps that led to `repaired`, so that those tokens show what each one repaired."""

    written: Tokens
    repaired: Tokens
    parsed: Parse

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self.written.text)

    @cached_property
    def _places(self) -> dict[int, int]:
        return dict(zip(self.repaired.ids, range(len(self.repaired)), strict=True))

    def span(self, step: Step) -> tuple[int, int]:
        """What to underline. For an insertion it is the token that the new text leans on."""
        start, stop = step.shown
        if start == stop:
            if start and (step.change.leans_back or self.written.kinds[start] == k.END):
                start -= 1
            stop = start + 1
        return self.written.start(start), self.written.ends[stop - 1]

    def related(self, step: Step) -> tuple[Related, ...]:
        place = self._partner(step)
        if place is None:
            return ()
        message = phrases.OPENS if self.written.kinds[place] in k.CLOSER_OF else phrases.CLOSES
        return (Related(message, self.written.start(place), self.written.ends[place]),)

    def message(self, mistake: Mistake) -> tuple[Code, str]:
        step = mistake.step
        fault, details = self._fault(step, mistake.chosen), self._details(step) | self._context(step)
        if step.change.action == "cut" and step.shown[1] < len(self.written) - 1:
            fault, details = Fault.TOO_MANY, {"first": fault.message(details)}
        bracket = step.change.text or self.written.kinds[step.shown[0]]
        bracket = k.OPENER_OF.get(bracket, bracket)
        if fault in (Fault.NEVER_CLOSED, Fault.NEVER_OPENED, Fault.EXTRA_CLOSER, Fault.EXTRA_OPENER):
            code = (_MISSING if step.change.text else _EXTRA)[bracket]
            return code, fault.message(details | {"opener": quoted(bracket)})
        return fault.code, fault.message(details)

    def titles(self, fixes: Sequence[Remedy]) -> list[str]:
        """No two are the same: those that would be say where they apply."""
        titles = [self._whole_title(fix) for fix in fixes]
        for place in (self._line_of, self._neighbours, self._column_of):
            counts = Counter(titles)
            told = [
                title + place(fix) if counts[title] > 1 else title
                for title, fix in zip(titles, fixes, strict=True)
            ]
            if len(set(told)) > len(counts):
                titles = told
        return titles

    def _line_of(self, fix: Remedy) -> str:
        return phrases.on_line(self._lines.line_at(self.span(fix.steps[-1])[0]) + 1)

    def _neighbours(self, fix: Remedy) -> str:
        offset = edits(self.written, fix)[-1].start
        before = self.written.text[max(0, offset - _MOST_BEFORE) : offset].split()
        return phrases.after(before[-1]) if before else ""

    def _column_of(self, fix: Remedy) -> str:
        offsets = [edit.start for edit in edits(self.written, fix)[:_MOST_COLUMNS]]
        return phrases.at_columns([at - self._lines.starts[self._lines.line_at(at)] + 1 for at in offsets])

    def _whole_title(self, fix: Remedy) -> str:
        if fix.is_stand_in:
            return phrases.STAND_IN
        (left, right, text), *more = fix.regions
        if len(fix.told_steps) > 1 and not more and not text.strip():
            return phrases.plain_title(quoted(self.written.source(left + 1, right)), "")
        return phrases.joined([self._title(step) for step in fix.told_steps])

    def _title(self, step: Step) -> str:
        change, details = step.change, self._details(step)
        if change.fault and (title := change.fault.title(details)):
            return title
        if change.action == "comment":
            return phrases.COMMENT_OUT
        return phrases.plain_title(
            details["old"] if change.start < change.stop else "", details["new"] if change.text else ""
        )

    def _details(self, step: Step) -> dict[str, str]:
        (start, stop), change = step.shown, step.change
        old = self.written.source(start, max(stop, start + 1))[len(self.written.gaps[start]) :]
        new = layout.spaced("", change.text.split()) if change.action == "unfinished" else change.text
        code = {"old": old, "new": new, **change.details}
        return {key: text if key == "character" else quoted(text) for key, text in code.items()}

    def _context(self, step: Step) -> dict[str, str]:
        kind, word = self._construct(self._inserted(step))
        partner = self._partner(step)
        line = 0 if partner is None else self._lines.line_at(self.written.start(partner)) + 1
        unfinished = step.change.action == "unfinished"
        return {
            "construct": phrases.construct(kind, word),
            "statement": phrases.statement(kind, word),
            "on_line": phrases.on_line(line) if line else "",
            "to_match": phrases.to_match(self.written.kinds[partner or 0], line) if line else "",
            "wanted": phrases.wanted(self._comes_next(step) if unfinished else step.expected),
            "last": quoted(self.written.texts[step.shown[0] - 1]),
        }

    def _fault(self, step: Step, chosen: Remedy) -> Fault:
        change, rule = step.change, broken_rule(step.expected)
        if fault := change.fault or _BY_ACTION.get(change.action):
            return fault
        match change.action:
            case "insert":
                return self._insertion(step, [one.change.text for one in chosen.told_steps])
            case "delete":
                return self._deletion(step, rule)
            case "type":
                is_method = self.written.kinds[step.shown[0] + 1] == "("
                return Fault.NO_RETURN_TYPE if is_method else Fault.NO_TYPE
            case "comment":
                return rule if rule in _OUTLIVE_DELETION else Fault.REMARK
            case "respell":
                return (
                    Fault.MISCASED
                    if self.written.texts[step.shown[0]].lower() == change.text
                    else Fault.MISSPELLED
                )
            case "skip" | "cut":
                at_end = step.parent is not None and step.parent.reach >= len(self.written) - 1
                return rule or (Fault.UNEXPECTED_END if at_end else Fault.UNEXPECTED)
        kind = self._construct(self._inserted(step))[0]
        if change.text == ";" and kind in _LOOPS:
            return Fault.WRONG_FOR_SEPARATOR
        if change.text == "[" and kind == "ArrayCreation":
            return Fault.SIZE_IN_PARENTHESES
        return Fault.NO_CHANGE if change.text in _CHANGES_VARIABLE else Fault.WRONG_TOKEN

    def _deletion(self, step: Step, rule: Fault | None) -> Fault:
        (start, stop), kinds, texts = step.shown, self.written.kinds, self.written.texts
        kind = kinds[start] if stop == start + 1 else ""
        if kind in k.OPENER_OF or kind in k.CLOSER_OF:
            return Fault.EXTRA_CLOSER if kind in k.OPENER_OF else Fault.EXTRA_OPENER
        if kind == ";" and rule is Fault.ELSE_WITHOUT_IF:
            return Fault.SEMICOLON_BEFORE_ELSE
        if kind == ";" and kinds[stop] == "{":
            return Fault.SEMICOLON_BEFORE_BODY
        if kind and start and texts[start - 1] == texts[start]:
            return Fault.WRITTEN_TWICE
        if "case" in kinds[line_start(self.written, start) : start] and not _COMPARISONS.isdisjoint(
            kinds[start:stop]
        ):
            return Fault.COMPARISON_IN_CASE
        following = self._inserted(step) + 1
        construct = self._construct(following)[0]
        if kind in k.MODIFIERS:
            is_local = step.expected == "expression" and construct == "VariableDeclarationStatement"
            return Fault.LOCAL_MODIFIER if is_local else Fault.STRAY_MODIFIER
        is_type = (
            kinds[start - 1] in "(," and kinds[start] in k.PRIMITIVES | {k.NAME} and kinds[stop] == k.NAME
        )
        is_brackets = kinds[start:stop] == ["[", "]"] and kinds[stop] in ",)"
        if (is_type or is_brackets) and any(one in _CALLS for one in self._nodes(following)[:2]):
            return Fault.TYPE_IN_CALL
        if rule and (rule in _OUTLIVE_DELETION or (rule is Fault.NOT_A_STATEMENT and not kind)):
            return rule
        is_line = not kind and starts_line(self.written, start) and starts_line(self.written, stop)
        return Fault.STRAY_LINE if is_line else Fault.STRAY

    def _insertion(self, step: Step, texts: list[str]) -> Fault:
        """`texts` are what all the steps of the mistake write."""
        index, text = self._inserted(step), step.change.text
        kind, kinds = self._construct(index)[0], self.repaired.kinds
        if text == ";":
            return Fault.NO_FOR_SEMICOLON if kind in _LOOPS else Fault.NO_SEMICOLON
        if text == "(" and kinds[index - 1] in ("if", "while", "switch"):
            return Fault.BARE_CONDITION
        if texts == ["(", ")"] and (kind == "CastExpression" or kind in _CALLS):
            return Fault.BARE_CAST if kind == "CastExpression" else Fault.BARE_ARGUMENTS
        if texts == ["{", "}"] and kind != "MethodDeclaration":
            return Fault.SEVERAL_STATEMENTS
        if text == "{}":
            return Fault.ARRAY_DIMENSION if kinds[index - 2] == "]" else Fault.NO_BODY
        return _BY_INSERTION.get(text) or (Fault.NEVER_OPENED if text in k.CLOSER_OF else Fault.NO_TOKEN)

    def _comes_next(self, step: Step) -> Wanted | str:
        """What an unfinished line lacks first: a kind of thing, or a token."""
        last, word = step.shown[0] - 1, step.change.text.split()[0]
        kinds = self.written.kinds
        nodes = self._nodes(self._places.get(self.written.ids[last], 0) + 1) or [""]
        if kinds[last] == ";" and nodes[0] == "ForStatement":
            return Wanted.STEP if ";" in kinds[line_start(self.written, last) : last] else Wanted.CONDITION
        if word == PLACEHOLDER or (word.isidentifier() and word not in k.KEYWORDS):
            declares = nodes[0].endswith(("Declaration", "Fragment")) and kinds[last] not in ("=", "(", ",")
            if declares or kinds[last] in (".", "::", "@", "import"):
                return Wanted.NAME
            return Wanted.TYPE if nodes[0].endswith("Type") else Wanted.VALUE
        if word in ("=", "++") or (word == "(" and "ExpressionStatement" in nodes[:2]):
            return Wanted.EFFECT
        return Wanted.LOOP_KIND if word == ":" and nodes[0] == "EnhancedForStatement" else word

    def _inserted(self, step: Step) -> int:
        """Where a step's last new token stands among the repaired ones; after a deletion, the one before."""
        ids, kinds, text = self.repaired.ids, self.repaired.kinds, step.change.text[-1:]
        last = first = self._places.get(self.written.ids[step.regions[-1].right], 0) - 1
        # Later steps may have put more tokens at the same place.
        while first > 0 and ids[first - 1] == ADDED:
            first -= 1
        same = [at for at in range(max(0, first), last + 1) if kinds[at] == text]
        earlier = step.regions[-1].text.count(text)
        return same[min(earlier, len(same)) - 1] if same else max(0, last)

    def _nodes(self, index: int) -> list[str]:
        return [kind for kind, _, _ in self.parsed.enclosing(index)]

    def _construct(self, index: int) -> tuple[str, str]:
        """The kind of the innermost node that messages name, and the keyword that names it, if any."""
        kinds = self.repaired.kinds
        for kind, start, _ in self.parsed.enclosing(index):
            if kind == "Block" and kinds[start - 1] in ("else", "finally"):
                return kind, kinds[start - 1]
            if (
                kind == "Block"
                and kinds[start - 1] == "->"
                and "case" in kinds[line_start(self.repaired, start) : start]
            ):
                return kind, "case"
            if kind == "TypeDeclaration":
                return kind, next(
                    (word for word in kinds[start:index] if word in ("class", "interface")), "class"
                )
            if kind in phrases.CONSTRUCTS or kind.endswith("Statement"):
                return kind, ""
        return "", ""

    def _partner(self, step: Step) -> int | None:
        """The written bracket that an inserted one pairs with."""
        text = step.change.text
        if step.change.action != "insert" or not (text in k.OPENER_OF or text in k.CLOSER_OF):
            return None
        index = self._inserted(step)
        if self.repaired.kinds[index] != text:
            return None
        partner = (
            opener_of(self.repaired, index, text) if text in k.OPENER_OF else closer_of(self.repaired, index)
        )
        if partner is None or self.repaired.ids[partner] == ADDED:
            return None
        return self.written.ids.index(self.repaired.ids[partner])
