"""Words a mistake: its code, its message, the place to show, and each fix's title."""

import re
from dataclasses import dataclass

from lenient_core.repair import layout
from lenient_core.repair.merger import Candidate
from lenient_core.repair.proposals import Proposal, Wording
from lenient_core.repair.steps import Step
from lenient_core.results import Related
from lenient_core.syntax.kinds import CLOSER_OF, END
from lenient_core.syntax.lexer import Tokens
from lenient_core.syntax.parser import Parse

_OPENER_OF = {closer: opener for opener, closer in CLOSER_OF.items()}
_BRACKETS = {
    "(": "parenthesis",
    ")": "parenthesis",
    "{": "brace",
    "}": "brace",
    "[": "bracket",
    "]": "bracket",
}
_CONSTRUCTS = {
    "VariableDeclarationStatement": "declaration",
    "FieldDeclaration": "declaration",
    "MethodDeclaration": "method",
    "TypeDeclaration": "class",
    "EnumDeclaration": "enum",
    "RecordDeclaration": "record",
    "ImportDeclaration": "import",
    "PackageDeclaration": "package line",
    "MethodInvocation": "call",
    "IfStatement": "`if`",
    "ForStatement": "`for` loop",
    "EnhancedForStatement": "`for` loop",
    "WhileStatement": "`while` loop",
    "SwitchStatement": "`switch`",
    "TryStatement": "`try`",
    "CatchClause": "`catch`",
    "LambdaExpression": "lambda",
}


def quoted(text: str) -> str:
    """A piece of the user's text, short and on one line."""
    text = re.sub(r"\s+", " ", text.strip(" \t\r\n"))
    text = "".join(c if c.isprintable() else f"\\u{ord(c):04x}" for c in text[:40]) + "…" * (len(text) > 40)
    return f"`` {text} ``" if "`" in text else f"`{text}`"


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
            leans_back = not step.proposal.text[:1].isalpha() and step.proposal.text != "@"
            start -= bool(start) and (leans_back or self.written.kinds[start] == END)
            stop = start + 1
        return self.written.start(start), self.written.ends[stop - 1]

    def title(self, candidate: Candidate) -> str:
        titles = list(dict.fromkeys(self.wording(step).title for step in candidate.steps))
        return " and ".join([titles[0], *(title[0].lower() + title[1:] for title in titles[1:3])])

    def wording(self, step: Step) -> Wording:
        proposal = step.proposal
        assert proposal
        if proposal.wording:
            return proposal.wording
        old = quoted(self.written.source(*step.shown)[len(self.written.gaps[step.shown[0]]) :])
        new = quoted(proposal.text)
        change = f"Change {old} to {new}"
        match proposal.action:
            case "insert":
                return self._insertion(step, proposal)
            case "delete":
                bracket = _BRACKETS.get(self.written.texts[step.shown[0]])
                if bracket and step.shown[1] == step.shown[0] + 1:
                    return Wording(f"extra-{bracket}", f"this {old} has no partner", f"Remove {old}")
                return Wording("stray-text", f"{old} does not belong here", f"Remove {old}")
            case "type":
                return Wording("missing-type", "this declaration needs a type", f"Insert {new}")
            case "name":
                return Wording("missing-name", "a name is missing here", f"Insert {new}")
            case "comment":
                return Wording("missing-comment-mark", "this text is not code", "Make it a comment")
            case "respell":
                return Wording("misspelled-keyword", f"{old} should be the keyword {new}", change)
            case "rename" | "rename class":
                return Wording(
                    "constructor-name", "a constructor and its class must have the same name", change
                )
            case "skip":
                return Wording("syntax", f"{old} cannot stand here", "")
            case "cut":
                return Wording(
                    "too-many-errors", "there are more errors; the text from here on is not checked", ""
                )
        return Wording("wrong-token", f"{old} should be {new}", change)

    def _insertion(self, step: Step, proposal: Proposal) -> Wording:
        text, title = proposal.text, f"Insert {quoted(proposal.text)}"
        construct = self._construct(self._inserted(step))
        if text == ";":
            return Wording("missing-semicolon", f"this {construct} needs a `;` at its end", title)
        if text in _OPENER_OF:
            message = f"this {construct}'s `{_OPENER_OF[text]}` is never closed"
            return Wording(f"missing-{_BRACKETS[text]}", message, title)
        code = f"missing-{_BRACKETS[text[0]]}" if text[0] in _BRACKETS else "missing-token"
        return Wording(code, f"this {construct} needs {quoted(text)} here", title)

    def _inserted(self, step: Step) -> int:
        """Where a step's last inserted token stands among the repaired ones."""
        ids = self.repaired.ids
        following = self.written.ids[step.regions[-1].right]
        return ids.index(following) - 1 if following in ids else 0

    def _construct(self, index: int) -> str:
        kinds = (kind for kind, _, _ in self.parsed.enclosing(index))
        kind = next((kind for kind in kinds if kind in _CONSTRUCTS or kind.endswith("Statement")), "")
        return _CONSTRUCTS.get(kind, "statement")

    def related(self, step: Step) -> tuple[Related, ...]:
        assert step.proposal
        closer = step.proposal.text
        if step.proposal.action != "insert" or closer not in _OPENER_OF:
            return ()
        opener = layout.opener_of(self.repaired, self._inserted(step), _OPENER_OF[closer], closer)
        if opener is None or self.repaired.ids[opener] not in self.written.ids:
            return ()
        place = self.written.ids.index(self.repaired.ids[opener])
        return (Related("it opens here", self.written.start(place), self.written.ends[place]),)
