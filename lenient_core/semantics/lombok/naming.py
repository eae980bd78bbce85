"""How the name of a generated member follows from the name of its field."""

from __future__ import annotations

import re
from dataclasses import dataclass

from lenient_core.semantics.lombok.config import Config
from lenient_core.semantics.lombok.marked import MarkedClass
from lenient_core.semantics.lombok.marks import MarkOptions, Marks, marks_on

# An ending and what it becomes. The first that fits counts, and `-` says that there is no singular.
# One with a capital must be the whole of the name's last word.
_SINGULARS = [
    pair.split(":")
    for pair in """quizzes:quiz matrices:matrix indices:index vertices:vertex statuses:status
    aliases:alias alias:- species:- Axes:- axes:axe sexes:sex Testes:testis movies:movie
    octopodes:octopus buses:bus Mice:mouse Lice:louse News:- Men:man Women:woman minutiae:minutia
    shoes:shoe synopses:synopsis prognoses:prognosis theses:thesis diagnoses:diagnosis bases:base
    analyses:analysis Crises:crisis children:child moves:move zombies:zombie quies:quy us:- is:-
    series:- ies:y oes:o hives:hive tives:tive sses:ss ches:ch xes:x shes:sh lves:lf rves:rf saves:save
    Leaves:leaf ves:- ss:- s:""".split()
]


@dataclass(frozen=True)
class Style:
    """What `@Accessors` and the settings say of one field."""

    prefixes: tuple[str, ...]
    is_fluent: bool
    is_chained: bool
    is_final: bool
    knows_booleans: bool
    follows_beans: bool

    def bare(self, field: str) -> str:
        """Without its prefix, such as the `m` of `mName`. Empty where it has none of them."""
        for prefix in self.prefixes or ("",):
            rest = field.removeprefix(prefix)
            if not prefix:
                return field
            if rest and rest != field and not (prefix[-1].isalpha() and rest[0].islower()):
                return rest[0].lower() + rest[1:]
        return ""

    def joined(self, verb: str, name: str) -> str:
        if not verb or not name:
            return name
        keeps_case = self.follows_beans and name[1:2].isupper()
        return verb + (name if keeps_case else name[0].upper() + name[1:])

    def accessor(self, verb: str, is_boolean: bool, field: str) -> str:
        """`verb` is `get`, `set` or `with`."""
        name = self.bare(field)
        if self.is_fluent and verb != "with":
            return name
        if is_boolean and self.knows_booleans:
            verb = "is" if verb == "get" else verb
            if _starts_with_is(name):
                return verb + name[2:]
        return self.joined(verb, name)

    def rivals(self, verb: str, is_boolean: bool, field: str) -> list[str]:
        """The names under which a written method counts as this accessor."""
        name = self.bare(field)
        if not (is_boolean and self.knows_booleans) or (self.is_fluent and verb != "with"):
            return [self.accessor(verb, is_boolean, field)]
        stems = [name, name[2:]] if _starts_with_is(name) else [name]
        return [
            self.joined(one, stem) for one in (("get", "is") if verb == "get" else (verb,)) for stem in stems
        ]


def _starts_with_is(name: str) -> bool:
    return name.startswith("is") and len(name) > 2 and not name[2].islower()


def style_of(marks: Marks, owner: MarkedClass) -> Style:
    """Each option comes from the nearest `@Accessors` that gives it, and else from the settings."""
    node, config = owner.written.node, owner.config
    around = [marks, owner.marks, *(marks_on(one, owner.unit) for one in node.ancestors())]
    given = [one["Accessors"] for one in around if "Accessors" in one]
    prefixes = next((one.texts("prefix") for one in given if "prefix" in one), None)
    is_fluent = _flag("fluent", given, config, default=False)
    return Style(
        tuple(config.texts("accessors.prefix") if prefixes is None else prefixes),
        is_fluent,
        _flag("chain", given, config, default=is_fluent),
        _flag("makeFinal", given, config, default=False),
        knows_booleans=not config.flag("getter.noIsPrefix"),
        follows_beans=config.text("accessors.capitalization").lower() == "beanspec",
    )


def _flag(name: str, given: list[MarkOptions], config: Config, *, default: bool) -> bool:
    written = (one.flag(name) for one in given if name in one)
    return next(written, config.flag(f"accessors.{name}", default=default))


def singular(plural: str) -> str:
    """Empty where it has none, or several."""
    for ending, replacement in _SINGULARS:
        start = len(plural) - len(ending)
        if not plural.lower().endswith(ending.lower()):
            continue
        is_capital = plural[start].isupper()
        if ending[0].isupper() and start and not is_capital:
            continue
        if replacement == "-":
            return ""
        return plural[:start] + (replacement.capitalize() if is_capital else replacement)
    return ""


def as_constant(name: str) -> str:
    """`FIRST_NAME` for `firstName`."""
    return re.sub(r"(?<=[^_])(?=[A-Z])", "_", name.replace("-", "_")).upper()
