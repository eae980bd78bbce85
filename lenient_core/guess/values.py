"""Guesses the type of each variable that nothing declares, and of each member that no known class has."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from lenient_core.classpath.index import Frequencies
from lenient_core.classpath.signatures import BOXES, VOID, Signature, simple_name
from lenient_core.guess.classes import ClassGuesser, Ranking
from lenient_core.guess.evidence import Evidence, Vocabulary
from lenient_core.guess.fit import NUMBERS, hint_features, is_vetoed, member_features
from lenient_core.guess.known import Classpath
from lenient_core.guess.ranking import Features, RankedType, Weights, rank, support
from lenient_core.guess.words import likeness, resemblances, sub_words
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.members import Method, find_methods

_FROM_EACH_SOURCE = 6
_MOST_MEMBERS = 8
# The popularity of a class that only a project or two import.
_OBSCURE = 3
# What a value often is whose members are not used, and an array's element.
_USUAL = ("String", "int", "long", "double", "boolean", "Object")
_USUAL_ELEMENTS = ("byte", "char", "float")
_ITERABLES = ("List", "Set", "Collection", "ArrayList")
# These are called on anything, so the classes that the corpus happens to call them on say nothing.
_UNTELLING = ("getClass", "hashCode")
_OPINIONS = ("model", "model, own", "model, other", "model, rare")
_OF_PRIMITIVES = ("model", "name", "name's share", "word", "in use")
_OF_LIBRARIES = ("known", "same library", "may lack")


class _Counts(NamedTuple):
    """What the index has counted of a value: the types of such names, and the owners of each member used."""

    names: Mapping[str, Frequencies]
    owners: list[Frequencies]


class ValueGuesser:
    """Candidates are simple, erased types, such as `List`.

    `type_of` says which class that is in this text.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        classpath: Classpath,
        classes: ClassGuesser,
        rankings: Mapping[str, Ranking],
    ) -> None:
        self.classes, self.classpath, self.counts = classes, classpath, classes.counts
        self.context = classes.context(rankings)
        self.written, self.in_use = vocabulary.written, vocabulary.held
        self._written_classes = {simple_name(one.name): one.name for one in reversed(self.written.values())}
        # The labels that the text's variables are declared with, by their names and by their last words.
        self._declared: dict[str, dict[str, None]] = defaultdict(dict)
        self._siblings: dict[str, dict[str, None]] = defaultdict(dict)
        for name, label in vocabulary.declared:
            self._declared[name][label] = self._siblings[sub_words(name)[-1]][label] = None
        self._besides: dict[str, Features] = {}
        self._fits: dict[tuple[str, int], Features] = {}

    def rank(self, evidence: Evidence, weights: Weights, model: Mapping[str, float] | None) -> Ranking:
        """`model` has TypeFix's log-probability of each type, best first."""
        used = list(dict.fromkeys(call.name for call in evidence.calls))[:_MOST_MEMBERS]
        names = {
            "name": self.counts("variable", evidence.name)
            or self.counts("variable", evidence.name.rstrip("0123456789")),
            "word": self.counts("word", sub_words(evidence.name)[-1]),
            "usual": self._usual_types(evidence),
        }
        counts = _Counts(
            names, [_by_label(self.counts("member", one)) for one in used if one not in _UNTELLING]
        )
        other: Features = {"other": 1, "other, with members": bool(used)}
        for source, table in names.items():
            other[f"own {source}"] = support(table, "")
            other[f"{source}'s count"] = math.log1p(sum(table.values())) / 3
        found = [RankedType("", other)]
        self._fits.clear()
        for label in dict.fromkeys(
            [*_first(model or {}, _FROM_EACH_SOURCE), *self._labels(evidence, counts)]
        ):
            if label.count("[") < evidence.dims or label[0] == "<":
                continue
            if label == VOID.name and (not evidence.is_method or evidence.calls):
                continue
            type_ = self.type_of(label, evidence)
            if not is_vetoed(self._fit(type_.array(-evidence.dims), evidence)):
                found.append(RankedType(label, self._features(label, type_, evidence, counts)))
        for label, features, _ in found:
            features |= _model_features(label, features, model) if model else {}
            features |= _crossed(features, has_members=bool(used))
        return rank(found, weights)

    def _labels(self, evidence: Evidence, counts: _Counts) -> Iterator[str]:
        for table in counts.names.values():
            yield from _first(table, _FROM_EACH_SOURCE)
        for hint in evidence.hints:
            for type_ in hint.types[:3]:
                yield from (f"{type_.label}[]", *_ITERABLES) if hint.relation == "each" else self._kin(type_)
        yield from self._declared.get(evidence.name, ())
        yield from islice(self._siblings.get(sub_words(evidence.name)[-1], ()), 3)
        elements = [label for table in counts.owners[:4] for label in _first(table, 4)]
        elements += [*self._declarers(evidence), *self._namesakes(evidence)]
        elements += _USUAL[:1] if evidence.calls else _USUAL
        elements += _USUAL_ELEMENTS if evidence.dims else ()
        yield from (label + "[]" * evidence.dims for label in elements)
        if evidence.is_method:
            yield VOID.name

    def _kin(self, type_: Signature) -> Iterator[str]:
        """A type, and those that its values are often kept as."""
        yield from (type_.label, type_.boxed().label, type_.unboxed().label)
        if type_.label in NUMBERS:
            yield "float"
        elif not type_.dims and (symbol := self.classpath.get(type_.name)):
            popular = {one.simple_name: self._popularity(one.name) for one in symbol.ancestors}
            yield from sorted(popular, key=lambda label: -popular[label])[:4]

    def _popularity(self, name: str) -> float:
        return self.counts("class", simple_name(name)).get(name, 0)

    def _declarers(self, evidence: Evidence) -> list[str]:
        """The index's classes that have most of the members used, whether or not the corpus uses those."""
        merits: dict[str, float] = defaultdict(float)
        for name in list(dict.fromkeys(call.name for call in evidence.calls))[:_MOST_MEMBERS]:
            owners = {**self.counts("member", name), **self.counts("declarers", name)}
            for owner in filter(None, owners):
                merits[simple_name(owner)] += 1 + 1 / len(owners)
        words = sub_words(evidence.name)
        for label in merits:
            merits[label] += bool(likeness(words, label)) + (label in self.written)
        return sorted(merits, key=lambda label: -merits[label])[:_FROM_EACH_SOURCE]

    def _fit(self, type_: Signature, evidence: Evidence) -> Features:
        key = type_.name, type_.dims
        if key not in self._fits:
            self._fits[key] = member_features(self.classpath, type_, evidence.calls)
        return self._fits[key]

    def _usual_types(self, evidence: Evidence) -> dict[str, float]:
        """The types of the best-known members of this name, the more so where their class suits the text."""
        types: dict[str, float] = defaultdict(float)
        for member in self.classpath.usual_members(evidence.name):
            type_ = signature_of(member.symbol.result if isinstance(member, Method) else member.type)
            if not type_ or not member.symbol.owner or isinstance(member, Method) != evidence.is_method:
                continue
            # A type variable is neither qualified nor primitive.
            if "." in type_.name or type_.name.islower():
                beside = self._beside(member.symbol.owner.name)
                weight = math.exp(beside.get("mean lift", 0) + beside.get("same library", 0))
                types[type_.label] = max(types[type_.label], 4 * weight)
        return dict(sorted(types.items(), key=lambda item: -item[1]))

    def _namesakes(self, evidence: Evidence) -> list[str]:
        """The classes that the name may come from, and the text's own that have its members."""
        words = sub_words(evidence.name.removesuffix("s") if evidence.dims else evidence.name)
        found = [label for label in self.written if likeness(words, label)]
        has_members = any(not find_methods(self.classpath.table.object, one.name) for one in evidence.calls)
        for start in range(min(len(words), 3)):
            name = "".join(word.title() for word in words[start:])
            # A method's first word is a verb.
            may_be_own = has_members and start == evidence.is_method
            if len(name) > 2 and (may_be_own or any(self.counts("class", name))):
                found.append(name)
            if f"javax.swing.J{name}" in self.counts("class", f"J{name}"):
                found.append(f"J{name}")
        for name, symbol in self.classpath.own.items():
            if any(call.name in symbol.declarations for call in evidence.calls):
                found.append(simple_name(name))
        return found[:12]

    def type_of(self, label: str, evidence: Evidence) -> Signature:
        """For the evidence that was ranked last."""
        simple, dims = label.rstrip("[]"), label.count("[")
        if simple in self._written_classes:
            return Signature(self._written_classes[simple], (), dims)
        for type_ in (one for hint in evidence.hints for one in hint.types):
            if simple_name(type_.name) == simple:
                return Signature(type_.name, (), dims)
        choices = {} if simple in BOXES else self.classes.choices(simple)
        is_namesake = likeness(sub_words(evidence.name), simple) == "named alike"
        if len(names := _first(choices, 6 if evidence.calls else 3)) == 1 and not is_namesake:
            return Signature(names[0], (), dims)
        fits = {name: self._fit(Signature(name), evidence) for name in names}

        def merit(name: str) -> float:
            has, lacks, may_lack, misfits = (
                fits[name].get(feature, 0) for feature in ("has", "lacks", "may lack", "misfits")
            )
            beside = self._beside(name)
            suits = beside.get("same library", 0) + beside.get("mean lift", 0)
            return math.log(choices[name] + 0.3) + 2 * (has - 3 * lacks - 2 * may_lack - misfits + suits)

        name = max(fits, key=merit, default=simple)
        # A `surface` without the members of any known `Surface` is of the author's own.
        fit = fits.get(name, {})
        is_obscure = "may lack" in fit and "has" not in fit and choices[name] < _OBSCURE
        return Signature(simple if is_namesake and (is_vetoed(fit) or is_obscure) else name, (), dims)

    def _beside(self, name: str) -> Features:
        if name not in self._besides:
            is_everywhere = "." not in name or name.startswith("java.lang.")
            self._besides[name] = {} if is_everywhere else self.classes.beside(name, self.context)
        return self._besides[name]

    def _features(self, label: str, type_: Signature, evidence: Evidence, counts: _Counts) -> Features:
        simple, words = simple_name(type_.name), sub_words(evidence.name)
        is_invented = "." not in type_.name and not simple.islower() and simple not in self.written
        features = self._fit(type_.array(-evidence.dims), evidence) | resemblances(words, simple)
        features |= hint_features(self.classpath, type_, evidence.hints) | self._beside(type_.name)
        features |= {
            "written": simple in self.written,
            "in use": label in self.in_use,
            "declared elsewhere": label in self._declared.get(evidence.name, ()),
            "sibling": label in self._siblings.get(words[-1], ()),
            "own class": type_.name in self.classpath.own,
            "invented": is_invented,
            "primitive": type_.is_primitive,
            "void": type_ == VOID,
            "extra dimension": type_.dims > evidence.dims,
        }
        # What is counted under an invented label is of a library's class, if of any.
        if is_invented:
            features["own word"] = support(counts.names["word"], "")
        else:
            features |= self._counted(label, evidence, counts)
        if "." in type_.name and (symbol := self.classpath.get(type_.name)):
            features |= {
                "known": math.log1p(self._popularity(type_.name)) / 3,
                "JDK": symbol.library.startswith("jdk/"),
                "is interface": symbol.is_interface,
                "is abstract": symbol.is_abstract,
            }
        return {name: value for name, value in features.items() if value}

    def _counted(self, label: str, evidence: Evidence, counts: _Counts) -> Features:
        features: Features = {}
        for source, table in counts.names.items():
            if label in table:
                features[source] = support(table, label)
                features[f"{source}'s share"] = table[label] / (sum(table.values()) + 1)
        if counts.owners:
            supports = [support(table, label.removesuffix("[]" * evidence.dims)) for table in counts.owners]
            features["members"] = sum(supports) / len(supports)
            features["best member"], features["worst member"] = max(supports) / 2, min(supports) / 2
        return features


def _model_features(label: str, features: Features, model: Mapping[str, float]) -> Features:
    if not label or "invented" in features:
        return {"model, own" if label else "model, other": model[""]}
    if label in model:
        return {"model": model[label], "model's share": math.exp(model[label])}
    return {"model, rare": model[""], "rare": 1}


def _crossed(features: Features, *, has_members: bool) -> Features:
    """Some evidence counts for more or less with one kind of candidate, or where members are used."""
    opinion = sum([features.get(name, 0) for name in _OPINIONS]) if has_members else 0
    found = {"model, with members": opinion} if opinion else {}
    if "primitive" in features:
        found |= {f"primitive, {name}": features[name] for name in _OF_PRIMITIVES if name in features}
    elif "known" in features and "JDK" not in features:
        found |= {f"library, {name}": features[name] for name in _OF_LIBRARIES if name in features}
    return found


def _first(table: Mapping[str, float], count: int) -> list[str]:
    """The first keys, without the empty one that stands for the author's own classes."""
    return list(islice(filter(None, table), count))


def _by_label(counts: Mapping[str, float]) -> dict[str, float]:
    merged: dict[str, float] = {}
    for name, weight in counts.items():
        merged[simple_name(name)] = merged.get(simple_name(name), 0) + weight
    return merged
