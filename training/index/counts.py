"""Turns the corpus's usage into the index's tables."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from itertools import filterfalse, product

from lenient_core.classpath.index import Frequencies
from lenient_core.classpath.signatures import OBJECT, ClassInfo, MemberInfo, package_of, simple_name
from lenient_core.guess.words import sub_words
from lenient_core.syntax.kinds import KEYWORDS
from training.index.usage import LIBRARIES, Usage

_LIBRARY_WEIGHT = 0.3
_MOST_DECLARERS = 4
# For each table: the least total weight of a row, and the most values in it.
_LIMITS = {
    "class": (1.5, 40),
    "static": (1, 6),
    "member": (1.5, 12),
    "uses": (0.5, 200),
    "variable": (1.9, 12),
    "word": (2, 16),
    "package": (1.5, 120),
}
Tables = dict[str, dict[str, Frequencies]]
# A table, a key and a value.
Fact = tuple[str, str, str]


class Tally:
    """Counts files within a project, and adds up the roots of those counts, so that none dominates."""

    def __init__(self, classes: Mapping[str, ClassInfo]) -> None:
        self.classes = classes
        self.weights: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self._result = cache(self._find_result)
        self._androidx = {
            simple_name(name): classes[name]
            for name in sorted(classes, key=len, reverse=True)
            if name.startswith(("androidx.", "com.google.android.material."))
        }

    def successor(self, name: str) -> ClassInfo | None:
        """The androidx class that replaced one of Android's old support library."""
        return (
            self._androidx.get(simple_name(name))
            if name.startswith(("android.support.", "android.arch."))
            else None
        )

    def copy(self) -> "Tally":
        other = Tally(self.classes)
        for table, rows in self.weights.items():
            other.weights[table].update({key: row.copy() for key, row in rows.items()})
        return other

    def add_repository(self, name: str, files: list[Usage]) -> None:
        own_packages = set() if name in LIBRARIES else {usage.package for usage in files}
        projects: dict[str, Counter[Fact]] = defaultdict(Counter)
        for usage in files:
            projects[usage.project].update(set(self._facts(usage, own_packages)))
        weight = _LIBRARY_WEIGHT if name in LIBRARIES else 1
        totals: dict[Fact, float] = defaultdict(float)
        for facts in projects.values():
            for fact, count in facts.items():
                totals[fact] += count**0.5
        for (table, key, value), total in totals.items():
            self.weights[table][key][value] += weight * total**0.8

    def _facts(self, usage: Usage, own_packages: set[str]) -> Iterable[Fact]:
        def is_library(name: str) -> bool:
            is_own = package_of(name) in own_packages or name.split(".")[:2] == usage.package.split(".")[:2]
            return name in self.classes or not is_own

        imported = {simple_name(name): name for name in usage.imports}
        wildcards = [name[:-1] for name in usage.imports if name.endswith("*")]
        meanings = {}
        for simple in usage.classes:
            choices = (prefix + simple for prefix in (*wildcards, "java.lang."))
            name = imported.get(simple) or next((name for name in choices if name in self.classes), "")
            meanings[simple] = name if name and is_library(name) else ""
            # A library needs no import for its own classes, which does not make those anyone else's.
            if name or f"{usage.package}.{simple}" not in self.classes:
                yield "class", simple, meanings[simple]
            # Code written for the support library also tells how its successor is used.
            if successor := self.successor(name):
                meanings[simple] = successor.name
                yield "class", simple, successor.name
        packages = {package_of(name) for name in meanings.values()} - {"", "java.lang"}
        for package, other in product(packages, repeat=2):
            yield "package", package, other
        yield "package", "", ""
        for variable, label in usage.variables.items():
            if meanings.get(label.rstrip("[]")) != "":
                yield "variable", variable, label
                yield "word", sub_words(variable)[-1], label
            else:
                yield "variable", variable, ""
                yield "word", sub_words(variable)[-1], ""
        for label, member in usage.members:
            yield "member", member, meanings.get(label, "")
        yield from self._uses(usage.chains, meanings)
        yield from self._statics(
            usage, [name for name in usage.static_imports if is_library(name.rpartition(".")[0])]
        )

    def _uses(self, chains: list[str], meanings: dict[str, str]) -> Iterable[Fact]:
        steps = [chain.split(".") for chain in chains]
        # A variable declared as `Map.Entry` has the label `Entry`.
        nested = {inner: f"{meanings.get(outer)}.{inner}" for outer, inner, *_ in steps}
        for label, *members in steps:
            owner = meanings.get(label) or (nested[label] if nested.get(label) in self.classes else "")
            for member in members:
                if not owner or member in KEYWORDS:
                    break
                yield "uses", owner, member.removesuffix("#")
                owner = self._result(owner, member)

    def _find_result(self, owner: str, step: str) -> str:
        """The class that a step of a chain leads to, where its signature names one."""
        if f"{owner}.{step}" in self.classes:
            return f"{owner}.{step}"
        info = self.classes.get(owner)
        if not info:
            return ""
        for member in info.members.get(step.removesuffix("#"), ()):
            if (member.params is not None) == step.endswith("#"):
                return member.type.name if member.type.name in self.classes and not member.type.dims else ""
        return next(filter(None, (self._result(parent.name, step) for parent in info.supers)), "")

    def _statics(self, usage: Usage, imports: list[str]) -> Iterable[Fact]:
        imported = {simple_name(name): name.rpartition(".")[0] for name in imports}
        wildcards = [self.classes[name[:-2]] for name in imports if name[:-2] in self.classes]
        for name in (*usage.bare_calls, *filter(str.isupper, usage.classes)):
            inherited = (info.name for info in wildcards if self._has_member(info, name))
            yield "static", name, imported.get(name) or next(inherited, "")

    def _has_member(self, info: ClassInfo, name: str) -> bool:
        parents = [self.classes[parent.name] for parent in info.supers[:1] if parent.name in self.classes]
        return name in info.members or any(self._has_member(parent, name) for parent in parents)

    def popularity(self) -> dict[str, float]:
        return {
            name: weight for row in self.weights["class"].values() for name, weight in row.items() if name
        }

    def used_classes(self) -> Iterable[ClassInfo]:
        """The classes that the corpus imports and that nothing describes."""
        for name in filterfalse(self.classes.__contains__, self.popularity()):
            members = {
                member: [MemberInfo(member, OBJECT)] for member in sorted(self.weights["uses"].get(name, ()))
            }
            if successor := self.successor(name):
                yield ClassInfo(name, successor.kind, successor.variables, (successor.type,))
            else:
                yield ClassInfo(name, "used", members=members)

    def tables(self, kept: Collection[ClassInfo]) -> Tables:
        rows = self.weights["class"]
        for info in kept:
            if info.public:
                rows[simple_name(info.name)][info.name] += 0
        tables: Tables = {}
        for table, (least, most) in _LIMITS.items():
            tables[table] = {}
            for key, row in sorted(self.weights[table].items()):
                # A key that only authors' own code has is of use only to say so, for a class.
                if (row.total() >= least and (any(row) or table != "static")) or (
                    table == "class" and any(row)
                ):
                    ranked = sorted(row.items(), key=lambda item: (-item[1], item[0]))[:most]
                    tables[table][key] = {value: _rounded(weight) for value, weight in ranked}
        return tables | {"declarers": self._declarers(kept, tables["member"])}

    def _declarers(
        self, kept: Iterable[ClassInfo], used: Mapping[str, Frequencies]
    ) -> dict[str, Frequencies]:
        """Of the JDK's core and the classes that the corpus imports. What `used` has is not repeated."""
        popularity = self.popularity()
        known = [
            one for one in kept if popularity.get(one.name) or one.name.startswith(("java.", "javax.swing."))
        ]
        table: dict[str, dict[str, float]] = defaultdict(dict)
        for info in sorted(known, key=lambda one: -popularity.get(one.name, 0)):
            for name, overloads in info.members.items() if info.public else ():
                is_on_values = name[0].islower() and any(
                    not one.static and one.access == "public" for one in overloads
                )
                if (
                    is_on_values
                    and info.name not in used.get(name, ())
                    and len(table[name]) < _MOST_DECLARERS
                ):
                    table[name][info.name] = round(popularity.get(info.name, 0))
        return dict(table)


def _rounded(weight: float) -> float:
    return round(weight) if weight >= 5 or round(weight, 1) % 1 == 0 else round(weight, 1)
