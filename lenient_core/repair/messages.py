"""Words a mistake: its code, its message, the place to show, and each fix's title."""

import re
from dataclasses import dataclass

from lenient_core.diagnostics.diagnostic import Related
from lenient_core.repair import layout
from lenient_core.repair.merger import Candidate
from lenient_core.repair.phrases import BROKEN_RULES, CONSTRUCTS, quoted, wanted
from lenient_core.repair.proposals import PLACEHOLDER, Wording
from lenient_core.repair.scan import closer_of, opener_of
from lenient_core.repair.search.steps import Step
from lenient_core.repair.splice import ADDED
from lenient_core.syntax import kinds as k
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Parse
from lenient_core.syntax.segmenter import line_start, starts_line

_OPENER_OF = {closer: opener for opener, closer in k.CLOSER_OF.items()}
_BRACKETS = dict.fromkeys("()", "parenthesis") | dict.fromkeys("{}", "brace") | dict.fromkeys("[]", "bracket")
# What these say is still what is wrong where the fix is to drop the code. After the others it is junk.
_OUTLIVE_DELETION = k.words(
    "not-a-statement else-without-if catch-without-try case-outside-switch repeated-modifier"
)
_INSERTIONS = {
    ",": "a `,` is missing between these two",
    "+": "a `+` is missing between these two parts",
    ".": "a `.` is missing between these two names",
    "=": "an `=` is missing before this value",
    "@": "an annotation starts with `@`",
    "if": "an `else` takes no condition of its own; write `else if`",
    "new": "an object is created with `new`",
    "case": "a label in a `switch` starts with `case`",
    "return": "this value needs a `return` before it",
}
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True)
class Narrator:
    written: Tokens
    repaired: Tokens
    parsed: Parse

    def span(self, step: Step) -> tuple[int, int]:
        """What to underline. For an insertion it is the token that the new text leans on."""
        start, stop = step.shown
        if start == stop:
            assert step.proposal
            if start and (step.proposal.leans_back or self.written.kinds[start] == k.END):
                start -= 1
            stop = start + 1
        return self.written.start(start), self.written.ends[stop - 1]

    def title(self, candidate: Candidate) -> str:
        titles = list(dict.fromkeys(map(self._title, candidate.steps)))
        return " and ".join([titles[0], *(title[0].lower() + title[1:] for title in titles[1:3])])

    def _title(self, step: Step) -> str:
        proposal = step.proposal
        assert proposal
        if proposal.wording:
            return proposal.wording.title
        if proposal.action == "comment":
            return "Make it a comment"
        if not proposal.text:
            return f"Remove {self._old(step)}"
        new = quoted(
            layout.spaced("", proposal.text.split()) if proposal.action == "unfinished" else proposal.text
        )
        return f"Insert {new}" if proposal.start == proposal.stop else f"Change {self._old(step)} to {new}"

    def _old(self, step: Step) -> str:
        start, stop = step.shown
        return quoted(self.written.source(start, max(stop, start + 1))[len(self.written.gaps[start]) :])

    def wording(self, step: Step) -> Wording:
        """For a step that the search chose, so that the repaired tokens show what it mended."""
        assert step.proposal
        return step.proposal.wording or Wording(*self._explanation(step), self._title(step))

    def _explanation(self, step: Step) -> tuple[str, str]:
        proposal = step.proposal
        assert proposal
        old, new = self._old(step), quoted(proposal.text)
        match proposal.action:
            case "insert":
                return self._insertion(step, proposal.text)
            case "delete":
                return self._deletion(step)
            case "type" if self.written.kinds[step.shown[0] : step.shown[0] + 2] == [k.NAME, "("]:
                return (
                    "missing-type",
                    f"the method {old} needs a return type, or `void` if it returns nothing",
                )
            case "type":
                return "missing-type", f"the declaration of {old} needs a type before the name"
            case "name":
                return "missing-name", f"this {self._construct(self._inserted(step))} needs a name here"
            case "comment" if step.expected in _OUTLIVE_DELETION - {"not-a-statement"}:
                return BROKEN_RULES[step.expected]
            case "comment":
                return "missing-comment-mark", "this is not Java; if it is a remark, it must be a comment"
            case "respell":
                capitals = ": Java tells capitals from small letters" * (old.lower() == new)
                return "misspelled-keyword", f"{old} should be the keyword {new}{capitals}"
            case "rename":
                return (
                    "constructor-name",
                    f"a constructor has the name of its class, {new}, but this is {old}",
                )
            case "rename class":
                return "constructor-name", f"this class is named {old}, but its constructor {new}"
            case "split":
                return "wrong-token", f"a space is missing in {old}"
            case "join":
                return "wrong-token", f"{old} should be {new}, without the space"
            case "unfinished":
                return "unfinished", self._unfinished(step, proposal.text.split())
            case "skip":
                return self._unmended(step)
            case "cut":
                return self._cut(step)
        if proposal.text == ";" and "`for`" in self._construct(self._inserted(step)):
            return "wrong-token", f"the three parts of a `for` loop are separated by `;`, not by {old}"
        return "wrong-token", f"{old} should be {new}"

    def _unfinished(self, step: Step, words: list[str]) -> str:
        last = step.shown[0] - 1
        kinds, after = self.written.kinds, quoted(self.written.texts[last])
        place = (
            self.repaired.ids.index(self.written.ids[last])
            if self.written.ids[last] in self.repaired.ids
            else 0
        )
        nodes = [kind for kind, _, _ in self.parsed.enclosing(place + 1)]
        if kinds[last] == ";" and nodes[0] == "ForStatement":
            header = self.written.kinds[line_start(self.written, last) : last]
            wanted = "the loop's step" if ";" in header else "a condition"
        elif words[0] == PLACEHOLDER or (words[0] not in k.KEYWORDS and words[0].isidentifier()):
            declares = nodes[0].endswith(("Declaration", "Fragment")) and kinds[last] not in ("=", "(", ",")
            wanted = (
                "a name"
                if declares or kinds[last] in (".", "::", "@", "import")
                else "a type"
                if nodes[0].endswith("Type")
                else "a value"
            )
        elif words[0] in ("=", "++") or (words[0] == "(" and "ExpressionStatement" in nodes[:2]):
            wanted = "a call or an assignment"
        elif words[0] == ":" and nodes[0] == "EnhancedForStatement":
            wanted = "`=` or `:`"
        else:
            wanted = quoted(words[0])
        return f"this line is unfinished: {wanted} comes next, after {after}"

    def _unmended(self, step: Step) -> tuple[str, str]:
        if step.expected in BROKEN_RULES:
            return BROKEN_RULES[step.expected]
        at_end = step.parent is not None and step.parent.reach >= len(self.written) - 1
        found = "the text ends" if at_end else f"there is {self._old(step)}"
        return "syntax", f"{wanted(step.expected)} should come here, but {found}"

    def _cut(self, step: Step) -> tuple[str, str]:
        if step.shown[1] >= len(self.written) - 1:
            return self._unmended(step)
        return "too-many-errors", f"{self._unmended(step)[1]}; the text from here on is not checked"

    def _deletion(self, step: Step) -> tuple[str, str]:
        (start, stop), kinds, old = step.shown, self.written.kinds, self._old(step)
        kind = kinds[start] if stop == start + 1 else ""
        if kind in _OPENER_OF:
            return f"extra-{_BRACKETS[kind]}", f"this {old} has no `{_OPENER_OF[kind]}` to close"
        if kind in k.CLOSER_OF:
            return f"extra-{_BRACKETS[kind]}", f"this {old} is one too many; nothing closes it"
        if kind == ";" and step.expected == "else-without-if":
            return "else-without-if", "this `;` ends the `if`, so the `else` after it has no `if`"
        if kind == ";" and kinds[stop] == "{":
            return "stray-text", "this `;` cuts the header off from its body"
        if kind and start and self.written.texts[start - 1] == self.written.texts[start]:
            return "stray-text", f"{old} is written twice"
        construct = self._construct(self._inserted(step) + 1)
        if kind in k.MODIFIERS and step.expected == "expression" and construct == "declaration":
            return "misplaced-modifier", f"a variable inside a method cannot be {old}; only a field can"
        if kind in k.MODIFIERS:
            return "misplaced-modifier", f"{old} is not allowed here"
        if kind in k.PRIMITIVES | {k.NAME} and kinds[stop] == k.NAME and construct == "call":
            return "stray-text", f"a call takes only values, so {old} does not belong here"
        if step.expected in _OUTLIVE_DELETION and not kind:
            return BROKEN_RULES[step.expected]
        unfinished = not kind and starts_line(self.written, start) and starts_line(self.written, stop)
        return (
            "stray-text",
            f"{old} is unfinished, or does not belong here" if unfinished else f"{old} does not belong here",
        )

    def _insertion(self, step: Step, text: str) -> tuple[str, str]:
        index = self._inserted(step)
        construct = self._construct(index)
        if text == ";" and "`for`" in construct:
            return "missing-semicolon", "the three parts of a `for` loop are separated by `;`"
        if text == ";":
            plain = construct if construct[0] != "`" or construct in ("`return`", "`throw`") else "statement"
            return "missing-semicolon", f"this {plain} needs a `;` at its end"
        if text not in _INSERTIONS and text[0] not in _BRACKETS:
            return "missing-token", f"this {construct} needs {quoted(text)} here"
        if text in _INSERTIONS:
            return "missing-token", _INSERTIONS[text]
        code, partner = f"missing-{_BRACKETS[text[0]]}", self._partner(step)
        if text in _OPENER_OF:
            where = "" if partner is None else f" on line {self._line(partner)}"
            return code, f"this {construct}'s `{_OPENER_OF[text]}`{where} is never closed"
        if text == "()":
            return code, f"this {construct} needs `()`, even with nothing between them"
        if text == "(" and self.repaired.kinds[index - 1] in ("if", "while", "switch"):
            return code, "a condition must stand between `(` and `)`"
        if text == "{}" and self.repaired.kinds[index - 2] == "]":
            return BROKEN_RULES["array-dimension"]
        if text == "{}":
            return code, f"this {construct} needs a body between `{{` and `}}`"
        matched = (
            "" if partner is None else f", to match the `{k.CLOSER_OF[text]}` on line {self._line(partner)}"
        )
        return code, f"this {construct} needs a `{text}` here{matched}"

    def _inserted(self, step: Step) -> int:
        """Where a step's last new token stands among the repaired ones; after a deletion, the one before."""
        ids, kinds = self.repaired.ids, self.repaired.kinds
        following = self.written.ids[step.regions[-1].right]
        if following not in ids:
            return 0
        last = first = ids.index(following) - 1
        # Later steps may have put more tokens at the same place.
        while first > 0 and ids[first - 1] == ADDED:
            first -= 1
        assert step.proposal
        same = [at for at in range(first, last + 1) if kinds[at] == step.proposal.text[-1:]]
        earlier = step.regions[-1].text.count(step.proposal.text[-1:])
        return same[min(earlier, len(same)) - 1] if same else max(0, last)

    def _construct(self, index: int) -> str:
        kinds, texts = self.repaired.kinds, self.repaired.texts
        for kind, start, _ in self.parsed.enclosing(index):
            if kind == "Block" and kinds[start - 1] in ("else", "finally"):
                return quoted(texts[start - 1])
            if kind == "TypeDeclaration":
                return next((word for word in kinds[start:] if word in ("class", "interface")), "class")
            if kind in CONSTRUCTS or kind.endswith("Statement"):
                return CONSTRUCTS.get(kind, "statement")
        return "code"

    def _partner(self, step: Step) -> int | None:
        """The written bracket that an inserted one pairs with."""
        assert step.proposal
        text = step.proposal.text
        if step.proposal.action != "insert" or text not in _BRACKETS:
            return None
        index = self._inserted(step)
        if self.repaired.kinds[index] != text:
            return None
        if text in _OPENER_OF:
            partner = opener_of(self.repaired, index, text)
        else:
            partner = closer_of(self.repaired, index)
        if partner is None or self.repaired.ids[partner] == ADDED:
            return None
        return self.written.ids.index(self.repaired.ids[partner])

    def _line(self, place: int) -> int:
        before = self.written.source(0, place) + self.written.gaps[place]
        return len(_LINE_END.findall(before)) + 1

    def related(self, step: Step) -> tuple[Related, ...]:
        place = self._partner(step)
        if place is None:
            return ()
        message = "it opens here" if self.written.kinds[place] in k.CLOSER_OF else "it closes here"
        return (Related(message, self.written.start(place), self.written.ends[place]),)
