"""Guesses the type of each variable that nothing declares, and of each member that no known class has."""

import math
from collections import defaultdict
from collections.abc import Mapping
from itertools import islice

from lenient_core.classpath.signatures import BOXES, VOID, Signature, simple_name
from lenient_core.guess.classes import ClassGuesser, Ranking
from lenient_core.guess.evidence import Evidence, Vocabulary
from lenient_core.guess.fit import hint_features, is_vetoed, member_features
from lenient_core.guess.known import Classpath
from lenient_core.guess.ranking import Features, RankedType, Weights, rank, support
from lenient_core.guess.words import likeness, sub_words
from lenient_core.semantics.library import signature_of
from lenient_core.semantics.members import Method

_FROM_EACH_SOURCE = 7
_USUAL = ("String", "int")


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
        self.written, self.in_use, self.declared = vocabulary.written, vocabulary.held, vocabulary.declared
        self._besides: dict[str, Features] = {}

    def rank(self, evidence: Evidence, weights: Weights, model: Mapping[str, float] | None) -> Ranking:
        """`model` has TypeFix's log-probability of each type, best first."""
        tables = {
            "name": self.counts("variable", evidence.name),
            "word": self.counts("word", sub_words(evidence.name)[-1]),
            "usual": self._usual_types(evidence),
        }
        used = dict.fromkeys(call.name for call in evidence.calls)
        owners = [_by_label(self.counts("member", name)) for name in used]
        suffix = "[]" * evidence.dims
        labels = [
            label for table in (model or {}, *tables.values()) for label in _first(table, _FROM_EACH_SOURCE)
        ]
        labels += [label + suffix for table in owners[:4] for label in _first(table, 4)]
        labels += [
            f"{t.label}[]" if h.relation == "each" else t.label for h in evidence.hints for t in h.types[:3]
        ]
        labels += [label for name, label in self.declared if name == evidence.name]
        labels += [label + suffix for label in (*_USUAL, *self._namesakes(evidence))]
        labels += [VOID.name] if evidence.is_method else []
        candidates = [RankedType("", {"other": 1, "other, with members": bool(evidence.calls)})]
        for label in dict.fromkeys(labels):
            if label.count("[") < evidence.dims or label[0] == "<":
                continue
            if label == VOID.name and (not evidence.is_method or evidence.calls):
                continue
            type_ = self.type_of(label, evidence)
            features = self._features(label, type_, evidence)
            if is_vetoed(features):
                continue
            if features["invented"]:
                # What is counted under this label is of a library's class, if of any.
                features |= {"model, own": model[""]} if model else {}
                features["own word"] = support(tables["word"], "")
                candidates.append(RankedType(label, features))
                continue
            features |= {source: support(table, label) for source, table in tables.items()}
            if used:
                element = label.removesuffix(suffix)
                features["members"] = sum(support(table, element) for table in owners) / len(used)
            if model and label in model:
                features |= {"model": model[label], "model's share": math.exp(model[label])}
            elif model:
                features |= {"model, rare": model[""], "rare": 1}
            candidates.append(RankedType(label, features))
        return rank(candidates, weights)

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
        for start in range(min(len(words), 3)):
            name = "".join(word.title() for word in words[start:])
            # A method's first word is a verb.
            may_be_own = evidence.calls and start == evidence.is_method
            if len(name) > 2 and (may_be_own or any(self.counts("class", name))):
                found.append(name)
            if f"javax.swing.J{name}" in self.counts("class", f"J{name}"):
                found.append(f"J{name}")
        for name, symbol in self.classpath.own.items():
            if any(call.name in symbol.declarations for call in evidence.calls):
                found.append(simple_name(name))
        return found[:12]

    def type_of(self, label: str, evidence: Evidence) -> Signature:
        simple, dims = label.rstrip("[]"), label.count("[")
        for type_ in (*self.written.values(), *(t for hint in evidence.hints for t in hint.types)):
            if simple_name(type_.name) == simple:
                return Signature(type_.name, (), dims)
        choices = {} if simple in BOXES else self.classes.choices(simple)
        is_namesake = likeness(sub_words(evidence.name), simple) == "named alike"
        if len(names := _first(choices, 4)) == 1 and not is_namesake:
            return Signature(names[0], (), dims)
        fits = {name: member_features(self.classpath, Signature(name), evidence.calls) for name in names}

        def merit(name: str) -> float:
            has, lacks, may_lack, misfits = (
                fits[name].get(feature, 0) for feature in ("has", "lacks", "may lack", "misfits")
            )
            beside = self._beside(name)
            suits = beside.get("same library", 0) + beside.get("mean lift", 0)
            return math.log(choices[name] + 0.3) + 2 * (has - 3 * lacks - 2 * may_lack - misfits + suits)

        name = max(fits, key=merit, default=simple)
        # A `surface` without the members of any known `Surface` is of the author's own.
        return Signature(simple if fits and is_namesake and is_vetoed(fits[name]) else name, (), dims)

    def _beside(self, name: str) -> Features:
        if name not in self._besides:
            is_everywhere = "." not in name or name.startswith("java.lang.")
            self._besides[name] = {} if is_everywhere else self.classes.beside(name, self.context)
        return self._besides[name]

    def _features(self, label: str, type_: Signature, evidence: Evidence) -> Features:
        simple = simple_name(type_.name)
        features = member_features(self.classpath, type_.array(-evidence.dims), evidence.calls)
        features |= hint_features(self.classpath, type_, evidence.hints) | self._beside(type_.name)
        features |= {
            "written": simple in self.written,
            "in use": label in self.in_use,
            "declared elsewhere": (evidence.name, label) in self.declared,
            "own class": type_.name in self.classpath.own,
            "invented": "." not in type_.name and not simple.islower() and simple not in self.written,
            "primitive": type_.is_primitive,
            "void": type_ == VOID,
            "extra dimension": type_.dims > evidence.dims,
        }
        if alike := likeness(sub_words(evidence.name), simple):
            features[alike] = 1
        return features


def _first(table: Mapping[str, float], count: int) -> list[str]:
    """The first keys, without the empty one that stands for the author's own classes."""
    return list(islice(filter(None, table), count))


def _by_label(counts: Mapping[str, float]) -> dict[str, float]:
    merged: dict[str, float] = {}
    for name, weight in counts.items():
        merged[simple_name(name)] = merged.get(simple_name(name), 0) + weight
    return merged
