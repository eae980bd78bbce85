"""Guesses the type of each variable that nothing declares."""

import math
from collections.abc import Mapping

from lenient_core.types.api import BOXES, Type, simple_name
from lenient_core.types.calls import MISMATCH, NUMBERS, Inference, distance
from lenient_core.types.facts import Facts, Hint, Unknown
from lenient_core.types.fit import member_features
from lenient_core.types.guess_classes import ClassGuesser, Ranking
from lenient_core.types.ranking import Candidate, Features, Weights, evidence, rank
from lenient_core.types.words import sub_words

_FROM_EACH_SOURCE = 7
_USUAL = ("String", "int")


class VariableGuesser:
    """Candidates are simple, erased types, such as `List`.

    `type_of` says which class that is in this text.
    """

    def __init__(self, facts: Facts, classes: ClassGuesser, rankings: Mapping[str, Ranking]) -> None:
        self.classes = classes
        self.facts, self.classpath, self.counts = facts, classes.classpath, classes.counts
        self.context = classes.context(rankings)
        mentions = self.facts.mentions.values()
        self.written = {m.type.label: m.type for m in mentions if m.role == "type" and m.type}
        self.in_use = {m.type.label for m in mentions if m.role == "variable" and m.type}

    def rank(self, unknown: Unknown, weights: Weights, model: Mapping[str, float] | None) -> Ranking:
        """`model` has TypeFix's log-probability of each type, best first."""
        words = sub_words(unknown.name)
        tables = {"name": self.counts("variable", unknown.name), "word": self.counts("word", words[-1])}
        owners = [
            _by_label(self.counts("member", name)) for name in dict.fromkeys(c.name for c in unknown.calls)
        ]
        suffix = "[]" * unknown.dims
        labels = [
            label for table in (model or {}, *tables.values()) for label in list(table)[:_FROM_EACH_SOURCE]
        ]
        labels += [label + suffix for table in owners[:4] for label in list(table)[:4] if label]
        labels += [hint.type.label + "[]" * (hint.relation == "each") for hint in unknown.hints]
        labels += [type_.label for type_ in self.facts.declared.get(unknown.name, ())]
        labels += [label + suffix for label in (*_USUAL, *self._namesakes(unknown))]
        candidates = [Candidate("", {"other": 1, "other, with members": bool(unknown.calls)})]
        for label in dict.fromkeys(labels):
            if label and label.count("[") >= unknown.dims and label[0] != "<" and label != "void":
                features = {source: evidence(table, label) for source, table in tables.items()}
                if owners:
                    features["members"] = sum(
                        evidence(table, label.removesuffix(suffix)) for table in owners
                    ) / len(owners)
                if model:
                    features |= (
                        {"model": model[label]} if label in model else {"model, rare": model[""], "rare": 1}
                    )
                candidates.append(Candidate(label, features | self._features(label, unknown)))
        # The index's veto. A type that lacks a member stays only if it has as many, since one may be a typo.
        allowed = [c for c in candidates if c.features.get("lacks", 0) <= c.features.get("has", 0)]
        return rank(allowed, weights)

    def _namesakes(self, unknown: Unknown) -> list[str]:
        """The classes that the variable may be named after, and the text's own that have its members."""
        words = sub_words(unknown.name.removesuffix("s") if unknown.dims else unknown.name)
        found = [label for label in self.written if _likeness(words, label)]
        for start in range(min(len(words), 3)):
            name = "".join(word.title() for word in words[start:])
            if len(name) > 2 and (
                any(self.counts("class", name)) or (unknown.calls and not start and not unknown.dims)
            ):
                found.append(name)
        for name, info in self.classpath.own.items():
            if any(call.name in info.members for call in unknown.calls):
                found.append(simple_name(name))
        return found[:12]

    def type_of(self, label: str, unknown: Unknown | None = None) -> Type:
        simple, dims = label.rstrip("[]"), label.count("[")
        hinted = [hint.type for hint in unknown.hints] if unknown else []
        for type_ in (*self.written.values(), *hinted):
            if simple_name(type_.name) == simple:
                return Type(type_.name, (), dims)
        names = [] if simple in BOXES else [item for item in self.classes.choices(simple).items() if item[0]]
        if len(names) < 2:
            return Type(names[0][0] if names else simple, (), dims)

        def merit(choice: tuple[str, float]) -> float:
            name, weight = choice
            features = member_features(self.classpath, Type(name), unknown.calls if unknown else ())
            beside = self.classes.beside(name, self.context)
            fit = (
                features.get("has", 0)
                - 3 * features.get("lacks", 0)
                - 2 * features.get("may lack", 0)
                - features.get("misfits", 0)
            )
            return math.log(weight + 0.3) + 2 * (
                fit + beside.get("same library", 0) + beside.get("mean lift", 0)
            )

        return Type(max(names[:4], key=merit)[0], (), dims)

    def _features(self, label: str, unknown: Unknown) -> Features:
        type_ = self.type_of(label, unknown)
        simple = simple_name(type_.name)
        features = member_features(self.classpath, type_.array(-unknown.dims), unknown.calls)
        features |= {
            "written": simple in self.written,
            "in use": label in self.in_use,
            "declared elsewhere": any(
                other.label == label for other in self.facts.declared.get(unknown.name, ())
            ),
            "own class": type_.name in self.classpath.own,
            "invented": "." not in type_.name and simple not in BOXES and simple not in self.written,
            "primitive": type_.is_primitive,
            "extra dimension": type_.dims > unknown.dims,
        }
        if likeness := _likeness(sub_words(unknown.name), simple):
            features[likeness] = 1
        for hint in dict.fromkeys(unknown.hints):
            if verdict := self._verdict(type_, hint):
                features[f"{hint.relation}: {verdict}"] = 1
        return features

    def _verdict(self, type_: Type, hint: Hint) -> str:
        if hint.relation == "each":
            if type_.dims:
                return "same" if type_.array(-1).label == hint.type.label else "clash"
            return "fits" if "java.lang.Iterable" in self.classpath.ancestors(type_) else "clash"
        if type_.label == hint.type.label:
            return "same" if hint.relation != "operand" or hint.type.name != "int" else "int"
        if hint.relation == "operand":
            return (
                "fits"
                if type_.unboxed().label in NUMBERS and hint.type.unboxed().label in NUMBERS
                else "clash"
            )
        source, target = (type_, hint.type) if hint.relation == "to" else (hint.type, type_)
        return "clash" if distance(self.classpath, source, target) >= MISMATCH else "fits"

    def with_arguments(self, type_: Type, unknown: Unknown) -> Type:
        """Fills in type arguments from the variable's uses: `pets.add("Rex")` makes a list one of strings."""
        info = self.classpath.get(type_.name)
        if not info or not info.variables or type_.dims:
            return type_
        inference = Inference(self.classpath, {}, info.variables)
        for relation, other in unknown.hints:
            inference.unify(info.type, Type("java.lang.Iterable", (other,)) if relation == "each" else other)
        for name, arguments, expected in unknown.calls:
            for member, _, bindings in self.classpath.methods(info.type, name):
                if arguments is not None and member.accepts(len(arguments)) and not member.variables:
                    pairs = zip((member.type, *(member.params or ())), (expected, *arguments), strict=False)
                    for pattern, given in pairs:
                        if given:
                            inference.unify(pattern.substitute(bindings), given)
        return inference.result(info.type) or type_


def _by_label(counts: Mapping[str, float]) -> dict[str, float]:
    merged: dict[str, float] = {}
    for name, weight in counts.items():
        merged[simple_name(name)] = merged.get(simple_name(name), 0) + weight
    return merged


def _likeness(words: tuple[str, ...], class_name: str) -> str:
    """How a variable's name follows that of a class, if it does."""
    theirs = sub_words(class_name)
    mine, whole = "".join(words), "".join(theirs)
    if class_name[0].islower():
        return ""
    if mine in (whole, whole + "s") or (mine.endswith(whole) and words[0] in ("m", "my", "the", "a", "new")):
        return "named alike"
    if words[-1] == theirs[-1]:
        return "ends alike"
    if mine == "".join(word[0] for word in theirs):
        return "initials"
    return "shares a word" if {*words} & {*theirs} or (len(mine) > 2 and mine in whole) else ""
