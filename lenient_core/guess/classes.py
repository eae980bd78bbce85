"""Chooses the class behind each name that has no import, so that the choices fit the text and each other."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from lenient_core.classpath.index import Index
from lenient_core.classpath.signatures import CONSTRUCTOR, Signature, package_of, simple_name
from lenient_core.guess.evidence import Unknown, Usage
from lenient_core.guess.fit import member_features
from lenient_core.guess.generations import agreeing, generations_shown
from lenient_core.guess.known import Classpath
from lenient_core.guess.namespaces import in_namespace
from lenient_core.guess.ranking import Features, RankedType, Weights, rank
from lenient_core.semantics.answers import NO
from lenient_core.semantics.library import LibraryClass
from lenient_core.semantics.members import find_methods
from lenient_core.semantics.subtyping import inherits
from lenient_core.semantics.types import ClassSymbol, ClassType, components

_CHOICES = 8
_ROUNDS = 2
# Past so many unknown names, each is chosen in the light of the first ones only.
_NEIGHBOURS = 60
# The kinds of class that can stand in each role.
_KINDS = {
    "annotation": ("annotation",),
    "new": ("class", "record"),
    "anonymous": ("class", "abstract", "interface"),
    "extends": ("class", "abstract"),
    "implements": ("interface",),
}
# The roles that make an author's own class more or less likely.
_FITTED_ROLES = ("new", "anonymous", "extends", "implements", "thrown")
# The corpus has no projects and build files, so these weights are not fitted. A project's class loses only if
# it lacks members that are used.
# Beginners' `Shape s = new Circle()`, where both are the author's, is rare in the corpus too.
# The counts of authors' own classes do not tell annotations apart, which few authors write.
_UNFITTED = {"in project": 4.0, "holds own": 1.5, "own annotation": -1.0}
# The gain in popularity of a class whose library the build file declares. It is modest, since a project also
# uses what its libraries bring along: one that declares Logback wants SLF4J's `Logger`.
_IN_BUILD_FILE = 5
# The popularity of a class in the user's jars that the corpus never imports.
_IN_JAR = 10.0
Ranking = list[RankedType]


class ClassGuesser:
    def __init__(self, usage: Usage, classpath: Classpath, namespace: str) -> None:
        self.classpath = classpath
        self.namespace = namespace
        self.counts = classpath.index.counts
        self.usage = usage
        # The classes that the text is sure of, and the members that it names.
        names = {name for type_ in usage.vocabulary.types for name in type_.names()}
        self.certain = {name for name in names if package_of(name) not in ("", "java.lang")}
        self.certain -= classpath.own.keys()
        self.words = usage.vocabulary.words | {CONSTRUCTOR}
        self._popularities: dict[str, dict[str, float]] = {}
        self._choices: dict[str, dict[str, float]] = {}
        self._related: dict[str, set[str]] = {}
        everything = [self._popularity(name) for name in usage.classes]
        groups = [f"{dependency.group}." for dependency in classpath.libraries.declared]
        near = [name for found in everything for name in found if self._is_declared(name)]
        self._generations = generations_shown([*self.certain, *groups, *near], everything)
        choices = {name: dict(self.choices(name)) for name in usage.classes}
        # Each name votes for the libraries that have such a class. One that only few have counts for more.
        self._votes = {name: _shares(found) for name, found in choices.items()}
        self._votes |= {name: _shares([name]) for name in self.certain}
        self._support: dict[str, float] = defaultdict(float)
        for shares in self._votes.values():
            for library, share in shares.items():
                self._support[library] += share
        self.alone = {name: self._candidates(usage.classes[name], found) for name, found in choices.items()}

    def choices(self, simple: str) -> dict[str, float]:
        """The classes of this name that suit the text and its project, with their popularity."""
        if simple not in self._choices:
            self._choices[simple] = self._steered(self._popularity(simple))
        return self._choices[simple]

    def _steered(self, popularity: Mapping[str, float]) -> dict[str, float]:
        return {
            name: (weight + 1) * _IN_BUILD_FILE if self._is_declared(name) else weight
            for name, weight in agreeing(popularity, self._generations).items()
        }

    def _is_declared(self, name: str) -> bool:
        symbol = self.classpath.get(name) if name and self.classpath.libraries.declared else None
        return isinstance(symbol, LibraryClass) and self.classpath.libraries.declares(symbol.info)

    def _popularity(self, simple: str) -> Mapping[str, float]:
        """Java EE's twins count as one."""
        if simple not in self._popularities:
            found: dict[str, float] = {}
            # Every Android app has an `R` of its own.
            for name, weight in self.counts("class", simple).items() if simple != "R" else ():
                twin = in_namespace(name, self.namespace)
                name = twin if twin != name and self.classpath.get(twin) else name
                found[name] = found.get(name, 0) + weight
            in_jars = [name for jar in self.classpath.table.jars for name in jar.named(simple) if "." in name]
            found = dict.fromkeys(in_jars, _IN_JAR) | found
            # What the user has put on the class path by hand is at least as likely as anything else.
            near = [name for name in in_jars if not self._is_declared(name)]
            near += self.classpath.in_project(simple)
            self._popularities[simple] = found | dict.fromkeys(near, max([_IN_JAR, *found.values()]) * 2)
        return self._popularities[simple]

    def _candidates(self, unknown: Unknown, choices: dict[str, float]) -> list[RankedType]:
        votes = self._votes[unknown.name]
        support = {name: self._support[_library(name)] - votes[_library(name)] for name in choices if name}
        words = sum(map(str.isupper, unknown.name))
        own = {"own": 1, "own popularity": math.log(choices.pop("", 0) + 0.3), "own words": min(words, 4)}
        own["holds own"] = any(name in self._votes and not self._votes[name] for name in unknown.holds)
        own["own annotation"] = "annotation" in unknown.roles
        is_only_static = len(unknown.statics) == len(unknown.tokens)
        is_generic = any(isinstance(role, int) for role in unknown.roles)
        own |= {f"own, {role}": 1 for role in unknown.roles if role in _FITTED_ROLES}
        own |= {"own, only static": is_only_static, "own, generic": is_generic}
        found = [RankedType("", own)]
        for name in sorted(choices, key=lambda name: -(choices[name] + 0.3) * (1 + 20 * support[name]))[
            :_CHOICES
        ]:
            if symbol := self.classpath.get(name):
                features = {
                    "popularity": math.log(choices[name] + 0.3),
                    "support": math.log1p(max(support[name], 0)),
                    "misplaced": not symbol.is_open and self._misplaced(symbol, unknown),
                }
                features |= {
                    "platform": symbol.library.startswith("jdk/") or symbol.library == "android",
                    "undescribed": symbol.is_open,
                }
                features["in project"] = not isinstance(symbol, LibraryClass)
                features["raw"] = bool(symbol.type_parameters) and not (is_generic or is_only_static)
                features["not static"] = any(_needs_instance(symbol, one) for one in {*unknown.statics})
                features["Android alone"] = _library(name) == "android" and support[name] < 0.5
                features["nested"] = name.rpartition(".")[0] != package_of(name)
                found.append(
                    RankedType(
                        name, features | member_features(self.classpath, Signature(name), unknown.calls)
                    )
                )
        return found

    def _misplaced(self, symbol: ClassSymbol, unknown: Unknown) -> bool:
        """Whether the class is of the wrong kind for one of the places where its name stands."""
        kind = "abstract" if symbol.kind == "class" and symbol.is_abstract else symbol.kind
        if kind == "annotation" and "annotation" not in unknown.roles:
            return True
        for role in unknown.roles:
            if isinstance(role, int):
                fits = len(symbol.type_parameters) == role if role else bool(symbol.type_parameters)
            elif role == "thrown":
                fits = inherits(symbol.type, "java.lang.Throwable") is not NO
            else:
                fits = kind in _KINDS.get(role, (kind,))
            if not fits:
                return True
        return False

    def rank(self, weights: Weights) -> dict[str, Ranking]:
        """Each name alone, and then beside the others."""
        weights, alone = {**weights, **_UNFITTED}, self.alone
        rankings = {name: rank(candidates, weights) for name, candidates in alone.items()}
        for _ in range(_ROUNDS):
            for name, candidates in alone.items():
                if len(candidates) > 1:
                    others = self.context(rankings, name)
                    beside = [
                        RankedType(c.name, c.features | self.beside(c.name, others)) for c in candidates
                    ]
                    rankings[name] = rank(beside, weights)
        return rankings

    def context(self, rankings: Mapping[str, Ranking], without: str = "") -> dict[str, float]:
        """The other classes of the text, each with how likely it is."""
        others = dict.fromkeys(sorted(self.certain)[:_NEIGHBOURS], 1.0)
        for name, ranking in list(rankings.items())[:_NEIGHBOURS]:
            if name != without:
                others |= {c.name: c.confidence for c in ranking[:2] if c.name and c.confidence > 0.15}
        return others

    def beside(self, name: str, others: Mapping[str, float]) -> Features:
        """How well a class goes with the others, by their signatures and by what files import together."""
        if not name or not others:
            return {}
        package = package_of(name)
        library = _library(package)
        packages: dict[str, float] = {}
        for other, weight in others.items():
            if weight > packages.setdefault(home := package_of(other), weight):
                packages[home] = weight
        lifts = [
            weight * _lift(self.classpath.index, package, other)
            for other, weight in packages.items()
            if other != package
        ] or [0]
        return {
            "same package": packages.get(package, 0),
            "same library": max(
                [w for other, w in packages.items() if _library(other) == library], default=0
            ),
            "mean lift": sum(lifts) / len(lifts),
            "best lift": max(lifts),
            "worst lift": min(lifts),
            "named by another": max(
                [w for other, w in others.items() if name in self.related(other)], default=0
            ),
        }

    def related(self, name: str) -> set[str]:
        """A class's supertypes, and the classes in the signatures of its members that the text names."""
        if name not in self._related:
            symbol = self.classpath.get(name)
            found = {one.name for one in symbol.ancestors} if symbol else set()
            for ancestor in symbol.ancestors if symbol else ():
                for word in self.words.intersection(ancestor.member_names()):
                    if word != CONSTRUCTOR or ancestor is symbol:
                        found.update(_named_by(ancestor, word))
            self._related[name] = {
                other for other in found if simple_name(other) in self.alone or other in self.certain
            } - {name}
        return self._related[name]

    def static_members(self, rankings: Mapping[str, Ranking]) -> dict[str, Ranking]:
        """The classes that unknown methods and constants may be statically imported from."""
        others, found = self.context(rankings), {}
        constants = [unknown for name, unknown in self.usage.variables.items() if name.isupper()]
        for unknown in (*self.usage.methods.values(), *constants):
            odds: dict[str, float] = {}
            for name, weight in self._steered(self.counts("static", unknown.name)).items():
                if not name:
                    odds[name] = weight * (3 if unknown.inheritable else 1)
                elif self._may_supply(name, unknown):
                    beside = self.beside(name, others)
                    odds[name] = weight * math.exp(
                        3 * beside.get("same package", 0) + beside.get("mean lift", 0)
                    )
            if any(odds):
                odds[""] = odds.get("", 0) + 1
                ranking = rank(
                    [RankedType(name, {"odds": math.log(value)}) for name, value in odds.items()], {"odds": 1}
                )
                found[unknown.name] = ranking
                # Assertions come in families, and a text keeps to one.
                others |= {ranking[0].name: 1.0} if ranking[0].name else {}
        return found

    def _may_supply(self, owner: str, member: Unknown) -> bool:
        """The corpus also imports from previews that are gone, such as `java.io.IO`."""
        fit = member_features(self.classpath, Signature(owner), member.calls)
        return self.classpath.get(owner) is not None and "misfits" not in fit


@lru_cache(maxsize=50_000)
def _lift(index: Index, first: str, second: str) -> float:
    """The logarithm of how much more often two packages are imported together than by chance."""
    own, other = index.counts("package", first), index.counts("package", second)
    together = max(own.get(second, 0), other.get(first, 0))
    expected = own.get(first, 0) * other.get(second, 0) / index.counts("package", "")[""]
    return math.log((together + 1) / (expected + 1))


def _needs_instance(owner: ClassSymbol, member: str) -> bool:
    methods = find_methods(owner.type, member)
    return bool(methods) and not owner.is_open and not any(one.symbol.is_static for one in methods)


def _named_by(owner: ClassSymbol, member: str) -> Iterator[str]:
    types = [field.type] if (field := owner.field(member)) else []
    types += [one for method in owner.methods(member) for one in (method.result, *method.parameters)]
    return (one.symbol.name for type_ in types for one in components(type_) if isinstance(one, ClassType))


@lru_cache(maxsize=4096)
def _library(name: str) -> str:
    """The start of a class's or package's name, such as `org.hibernate`, which stands for its library."""
    parts = name.split(".")
    if parts[0] in ("android", "androidx", "javafx"):
        return parts[0].replace("androidx", "android")
    return ".".join(parts[: 3 if parts[1:2] in (["apache"], ["google"], ["sun"]) else 2])


def _shares(names: Iterable[str]) -> dict[str, float]:
    libraries = dict.fromkeys(_library(name) for name in names if name)
    return {library: 1 / len(libraries) for library in libraries}


def chosen(rankings: Mapping[str, Ranking]) -> dict[str, RankedType]:
    return {name: found for name, ranking in rankings.items() if (found := best(ranking))}


def best(ranking: Ranking) -> RankedType | None:
    """The class to import, unless the name is more likely the author's own."""
    own = next(candidate.confidence for candidate in ranking if not candidate.name)
    first = next((candidate for candidate in ranking if candidate.name), None)
    return first if first and own < 0.5 and own < first.confidence else None
