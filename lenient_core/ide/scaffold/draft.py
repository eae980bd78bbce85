"""One version of the unit, with its meaning, and the edits that add declarations to it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from lenient_core.classpath import signatures
from lenient_core.codegen.placement import newline_of, rest_of_line
from lenient_core.codegen.speller import Speller
from lenient_core.guess.inference import Guess, Inference
from lenient_core.semantics.binder import SourceClass
from lenient_core.semantics.facts import Facts
from lenient_core.semantics.library import signature_of, type_from
from lenient_core.semantics.lookup import find_type
from lenient_core.semantics.model import Model
from lenient_core.semantics.problems import Problem
from lenient_core.semantics.scopes import Assumptions, Scope
from lenient_core.semantics.subtyping import classes_of
from lenient_core.semantics.types import UNKNOWN, ClassSymbol, ClassType, Type
from lenient_core.snippets.wrap.unit import Wrapped
from lenient_core.syntax import ast
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.incremental import LexedText, relex
from lenient_core.syntax.parser import Parse, parse
from lenient_core.text.edits import Edit, apply_edits
from lenient_core.text.lazy import cached_property
from lenient_core.text.lines import LINE_END

STUB_NOTE = "// TODO: a stand-in, made from how it is used"
UNDECLARED_NOTE = "// TODO: the snippet does not declare this"
P = TypeVar("P", bound=Problem)


@dataclass
class Job:
    """What lasts through all the rounds. `guessed` is of the unit as it was before them."""

    unit: Wrapped
    guessed: Inference
    # `guessed.variables`, and those of the variables that the rounds bring in.
    variables: dict[str, list[Guess]]
    stubs: set[str] = field(default_factory=set)
    # The characters that have been typed so far, which is what the work is bounded by.
    work: int = 0

    @cached_property
    def results(self) -> dict[str, list[Guess]]:
        """The guesses for each field and method, by its name."""
        return {name.value: guesses for name, guesses in self.guessed.results.items()}


class Draft:
    """Added lines are not indented, and end in LF. The last round sees to both."""

    def __init__(self, job: Job, lexed: LexedText, model: Model) -> None:
        self.job, self._lexed, self.text = job, lexed, lexed.tokens.text
        self.model, self.root, self.table = model, model.root, model.table
        self.speller = Speller()
        # The classes that the current step has added a member to.
        self.extended: set[ast.Ast] = set()
        self._last_edited: Draft | None = None
        job.work += len(self.text)

    @property
    def facts(self) -> Facts:
        return self.model.facts

    @cached_property
    def problems(self) -> list[Problem]:
        return self.model.likely_problems()

    def problems_of(self, problem_class: type[P]) -> list[P]:
        return [one for one in self.problems if isinstance(one, problem_class)]

    def assuming(
        self, variables: Mapping[str, signatures.Signature], results: Mapping[ast.Name, signatures.Signature]
    ) -> Draft:
        other = Draft(self.job, self._lexed, self.model.assuming(variables, results))
        other.speller, other.extended = self.speller, self.extended
        return other

    def edited(self, edits: Iterable[Edit]) -> Draft | None:
        """None where the result does not parse. A step that tries its own edits has them typed only once."""
        line_end = newline_of(self.text)
        text = apply_edits(
            self.text, [Edit(one.start, one.end, LINE_END.sub(line_end, one.text)) for one in edits]
        )
        if text == self.text:
            return self
        if self._last_edited is None or self._last_edited.text != text:
            self._last_edited = read_draft(self.job, text, self._lexed)
        return self._last_edited

    def type_of(self, node: ast.Ast) -> Type:
        return self.facts.types.get(node, UNKNOWN)

    def signature(self, node: ast.Ast) -> signatures.Signature | None:
        return signature_of(self.type_of(node))

    def resolve(self, type_: signatures.Signature, scope: Scope) -> Type:
        return type_from(type_, self.table, lambda name: find_type(name, scope).type)

    def spell(self, type_: signatures.Signature, scope: Scope) -> str:
        return self.speller.spell_signature(type_, scope)

    def is_stub(self, symbol: object) -> bool:
        return isinstance(symbol, SourceClass) and symbol.outermost.simple_name in self.job.stubs

    def own_class(self, type_: Type | None) -> SourceClass | None:
        """The nearest class of this text that a value of the type belongs to."""
        for one in classes_of(type_) if type_ else ():
            for symbol in one.symbol.ancestors if isinstance(one, ClassType) else ():
                if isinstance(symbol, SourceClass) and symbol.file is self.model.file and symbol.name:
                    return symbol
        return None

    @cached_property
    def entry(self) -> ast.MethodDeclaration | None:
        """The method that holds the snippet's statements."""
        unit = self.job.unit
        wrapper = self.model.file.classes.get(unit.class_name)
        methods = (
            [one for one in wrapper.node.members if isinstance(one, ast.MethodDeclaration)] if wrapper else []
        )
        return next((one for one in reversed(methods) if one.name.value == unit.entry), None)

    @cached_property
    def declared_in_entry(self) -> set[str]:
        body = self.entry and self.entry.body
        return {one.name.value for one in body.descendants(ast.Named)} if body else set()

    def add_member(self, owner: SourceClass, code: str) -> Edit:
        """At the end of the class."""
        closer = owner.node.last_part
        at = len(self.text[: closer.start].rstrip())
        is_first = owner.node not in self.extended
        self.extended.add(owner.node)
        separator = "\n;" if is_first and owner.kind == "enum" and not owner.node.symbol(";") else ""
        blank_line = "" if is_first and self.text[at - 1] == "{" else "\n"
        end = "" if "\n" in self.text[at : closer.start] else "\n"
        return Edit(at, at, f"{separator}{blank_line}\n{code}{end}")

    def add_field(self, owner: SourceClass, code: str) -> Edit:
        """At the start of the class, where the other fields' values may use it."""
        opener = owner.node.symbol("{")
        if opener is None or owner.kind == "enum":
            return self.add_member(owner, code)
        at = rest_of_line(self.text, opener.end)
        return Edit(at, at, f"\n{code}" + ("" if self.text[at] in "\r\n" else "\n"))

    def add_class(self, code: str) -> Edit:
        end = len(self.text)
        return Edit(end, end, ("\n" if self.text.endswith("\n") else "\n\n") + code + "\n")

    def add_supertype(self, owner: SourceClass, supertype: signatures.Signature) -> Edit | None:
        """None where the class cannot take it."""
        node, parent = owner.node, self.table.get(supertype.name)
        if not isinstance(node, ast.ClassDeclaration) or (
            parent and (parent.is_final or owner in parent.ancestors)
        ):
            return None
        is_interface = bool(parent and parent.is_interface)
        if not is_interface and (owner.kind != "class" or node.extends):
            return None
        keyword = "implements" if is_interface and not owner.is_interface else "extends"
        spelled = self.spell(supertype, owner.header_scope)
        if listed := (node.implements if keyword == "implements" else node.extends):
            return Edit(listed[-1].end, listed[-1].end, f", {spelled}")
        following = node.symbol("implements") or node.symbol("permits") or node.symbol("{") or node
        return Edit(following.offset, following.offset, f" {keyword} {spelled}")


def read_draft(job: Job, text: str, previous: LexedText | None = None) -> Draft | None:
    lexed = relex(text, previous)
    parsed = parse(lexed.tokens, memo=lexed.memo)
    if not isinstance(parsed, Parse):
        return None
    root = ast.view(build_tree(parsed, lexed.tokens))
    return Draft(job, lexed, Model(root, job.guessed.environment, assumed=Assumptions()))


def class_name_for(name: str, *, is_element: bool = False) -> str:
    """What an author might call the class of `mUserList`, `getUser` or, as its element, `users`."""
    name = re.sub(r"^(?:m|s|get|find|create|load|new|to|as)(?=[A-Z])|^_+|\d+$", "", name)
    if name.isupper():
        name = name.title().replace("_", "")
    if is_element:
        singular = re.sub(r"(?:List|Set|Map|Array|Stream|(?<!s)s)$", "", re.sub(r"ies$", "y", name))
        name = singular if singular != name else ""
    return name[0].upper() + name[1:] if len(name) > 2 and name[0].isalpha() else "Item"


def is_jdk(symbol: ClassSymbol) -> bool:
    return symbol.library.startswith("jdk/")
