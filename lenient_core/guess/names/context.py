"""What speaks for a candidate in a slot, whatever name is written there."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence

from lenient_core.classpath.signatures import CONSTRUCTOR
from lenient_core.guess.names.candidates import NameCandidate
from lenient_core.guess.names.likeness import letters, overlap, stems
from lenient_core.guess.names.slots import INDEXED, ITERATED, Slot
from lenient_core.guess.names.usage import usage_of
from lenient_core.guess.ranking import Features
from lenient_core.semantics.answers import MAYBE, NO, YES, Answer, answer
from lenient_core.semantics.conversions import is_assignable, may_narrow
from lenient_core.semantics.display import display
from lenient_core.semantics.members import Method, find_field, find_member_class, find_methods
from lenient_core.semantics.model import Model
from lenient_core.semantics.subtyping import classes_of, inherits, is_complete
from lenient_core.semantics.typer.overloads import choose
from lenient_core.semantics.types import (
    BOOLEAN,
    UNKNOWN,
    VOID,
    ArrayType,
    ClassSymbol,
    ClassType,
    Primitive,
    Type,
    UnknownType,
    VariableSymbol,
    erasure,
    is_object,
    is_string,
    upper_bound,
)
from lenient_core.syntax import ast
from lenient_core.text.lazy import cached_property

MISFIT = "misfit"
_ASKING = ("get", "is", "has", "to")


def slot_features(slot: Slot) -> Features:
    """These are the same for all candidates, and tell the network how to weigh the others."""
    features = {
        "open-ended": slot.is_open_ended,
        "after a dot": slot.receiver is not None,
        "after a class": slot.is_static,
        "wants a class": slot.roles[0] == "type",
        "wants a method": slot.roles[0] == "method",
        "assigned": slot.is_assigned,
        "statement": slot.is_statement,
        "type expected": slot.expected != UNKNOWN and not is_object(slot.expected),
        "boolean expected": slot.expected is BOOLEAN,
        "members used": bool(slot.members),
    }
    return {feature: float(value) for feature, value in features.items()}


class NameContext:
    def __init__(self, model: Model, slot: Slot) -> None:
        self._model, self._slot = model, slot
        self._usage = usage = usage_of(model)
        self._at = at = usage.position(slot.offset)
        words, text = usage.own.words, usage.text
        self._before = words[at - 1] if at else ""
        start = usage.position(max(text.rfind(sign, 0, slot.offset) for sign in ";{}") + 1)
        end = at if slot.is_open_ended else usage.position(text.find("\n", slot.offset))
        self._beside = {*words[start:at], *words[at + 1 : end]}
        self._beside_stems = frozenset[str]().union(*map(stems, self._beside))
        self._recent_stems = frozenset[str]().union(*map(stems, words[max(start - 20, 0) : start]))
        member = slot.scope.member
        self._method = member.method if member else None
        declared = self._method.declaration if self._method else None
        span = (declared.node.start, declared.node.end) if declared else (0, len(text))
        self._span = [usage.position(offset) for offset in span]
        self._after_before = usage.words_after(self._before)
        self._nearest = classes_of(slot.receiver)[0] if slot.receiver else None
        self._expected, self._given, self._like = map(erasure, (slot.expected, slot.given, slot.like))
        self._target_stems = stems(slot.target) if slot.target else frozenset()
        self._passed_stems = frozenset[str]().union(*map(stems, slot.argument_names))
        self._expected_name = "" if isinstance(slot.expected, UnknownType) else display(slot.expected)

    def fittest(self, namesakes: Sequence[NameCandidate]) -> NameCandidate:
        if len(namesakes) == 1:
            return namesakes[0]
        return min(
            namesakes,
            key=lambda one: (self._fit(one)[MISFIT], len(one.method.parameters) if one.method else 0),
        )

    def features(self, candidate: NameCandidate) -> Features:
        return {
            **self._fit(candidate),
            **self._kind(candidate),
            **self._words(candidate),
            **self._use(candidate),
        }

    def _fit(self, candidate: NameCandidate) -> Features:
        slot, symbol, type_ = self._slot, candidate.symbol, erasure(candidate.type)
        is_generic = candidate.method is not None and bool(candidate.method.type_parameters)
        goes = _holds(self._expected, UNKNOWN if is_generic else type_)
        has = [_has_member(type_, name) for name in slot.members]
        answers = [_holds(type_, self._given), self._takes_arguments(candidate), *has]
        if not slot.is_open_ended:
            is_call = slot.arguments is not None
            answers += [goes, answer(type_ is not VOID or slot.is_statement or not is_call)]
        if isinstance(symbol, ClassSymbol):
            answers.append(_suits_keyword(symbol, slot.keyword))
        elif isinstance(symbol, VariableSymbol) and slot.is_assigned and symbol.is_final:
            answers.append(answer(self._method is not None and self._method.is_constructor))
        return {
            MISFIT: NO in answers,
            "fits expected": goes is YES,
            "is not expected": goes is NO,
            "is expected": type_ != UNKNOWN and type_ == self._expected,
            "like the other": type_ != UNKNOWN and type_ in (self._like, self._given),
            "has the members": has.count(YES) / len(has) if has else 0,
            "same arguments": bool(slot.arguments)
            and candidate.method is not None
            and candidate.method.parameters == slot.arguments,
        }

    def _takes_arguments(self, candidate: NameCandidate) -> Answer:
        arguments = self._slot.arguments
        if arguments is None:
            return YES
        methods: list[Method] = [candidate.method] if candidate.method else []
        if isinstance(candidate.symbol, ClassSymbol):
            if candidate.symbol.is_abstract:
                return MAYBE
            methods = find_methods(candidate.type, CONSTRUCTOR)
        return answer(bool(choose(methods, arguments)))

    def _kind(self, candidate: NameCandidate) -> Features:
        slot, symbol, type_, method = self._slot, candidate.symbol, candidate.type, candidate.method
        variable = symbol if isinstance(symbol, VariableSymbol) else None
        owner = symbol if isinstance(symbol, ClassSymbol) else symbol.owner
        nearest = self._nearest
        return {
            "class": isinstance(symbol, ClassSymbol),
            "method": method is not None,
            "local": variable is not None and variable.kind in ("local", "pattern"),
            "parameter": variable is not None and variable.kind == "parameter",
            "static": not isinstance(symbol, ClassSymbol) and symbol.is_static,
            "from a library": owner is not None and bool(owner.library),
            "from Object": owner is not None and owner.name == "java.lang.Object",
            "own": owner is (nearest.symbol if isinstance(nearest, ClassType) else slot.scope.owner),
            "same package": owner is not None and owner.package == slot.scope.file.package,
            "recursive": symbol is self._method,
            "void": type_ is VOID,
            "boolean": type_ is BOOLEAN,
            "plain value": isinstance(type_, Primitive) or is_string(type_),
            "parameters": math.log1p(len(method.parameters)) if method else 0,
            "asks": candidate.name.startswith(_ASKING),
            "sets": candidate.name.startswith("set"),
            "popular": math.log1p(100 * self._popularity[0].get(candidate.name, 0)) / 3,
            "popular in ancestors": math.log1p(100 * self._popularity[1].get(candidate.name, 0)) / 3,
        }

    @cached_property
    def _popularity(self) -> tuple[dict[str, float], dict[str, float]]:
        """How much the corpus uses each member on the receiver's class, and on it and its supertypes."""
        first = classes_of(self._slot.receiver or UNKNOWN)[0]
        if not isinstance(first, ClassType):
            return {"length": 1}, {"length": 1}
        rows = [self._model.table.index.counts("uses", one.name) for one in first.symbol.ancestors]
        inherited: Counter[str] = Counter()
        for row, ancestor in zip(rows, first.symbol.ancestors, strict=True):
            if ancestor.name != "java.lang.Object" or len(rows) == 1:
                inherited.update(row)
        return _shares(rows[0]), _shares(inherited)

    def _words(self, candidate: NameCandidate) -> Features:
        slot, name = self._slot, candidate.name
        target, passed, expected = self._target_stems, self._passed_stems, self._expected_name
        parameters = candidate.method.symbol.parameter_names if candidate.method else ()
        return {
            "named as the target": letters(name) == letters(slot.target),
            "words of the target": overlap(name, target),
            "target's words": overlap(slot.target, stems(name)) if target else 0,
            "words of the type": overlap(name, stems(expected)) if expected else 0,
            "words of the arguments": overlap(name, passed),
            "parameters' words": sum([overlap(one, passed) for one in parameters]) / (len(parameters) or 1),
            "words of the method": overlap(name, stems(self._method.name)) if self._method else 0,
            "words beside": overlap(name, self._beside_stems),
            "recent words": overlap(name, self._recent_stems),
            "beside": name in self._beside,
        }

    def _use(self, candidate: NameCandidate) -> Features:
        usage, name, symbol = self._usage, candidate.name, candidate.symbol
        places = usage.places(name)
        first, last = [bisect_left(places, position) for position in self._span]
        here = bisect_left(places, self._at)
        declaration = symbol.declaration
        is_own = declaration is not None and declaration.path == self._model.file.path
        is_local = isinstance(symbol, VariableSymbol) and symbol.owner is None
        others = [] if is_local or symbol.access == "private" else usage.files_with(name)
        in_file = last - first if is_local else len(places)
        elsewhere = sum([words.counts[name] for words in others])
        is_counted = is_own or (declaration is not None and declaration.path in usage.nearby)
        pair = self._before, name
        is_imported = any(_imports(one, name) for one in self._model.root.imports) if in_file == 1 else False
        return {
            "unused": is_counted and in_file + elsewhere <= 1,
            "only imported": is_imported,
            "in this file": is_own,
            "uses in the file": math.log1p(in_file) / 2,
            "uses before": math.log1p(max(here - first, 0)) / 2,
            "uses after": math.log1p(max(last - here, 0)) / 2,
            "files that use it": math.log1p(len(others)) / 2,
            "near before": 1 / math.sqrt(self._at - places[here - 1]) if here else 0,
            "near after": 1 / math.sqrt(max(places[here] - self._at, 1)) if here < len(places) else 0,
            "after this word": math.log1p(self._after_before[name]),
            "after this word elsewhere": math.log1p(sum([pair in words.pairs for words in others])),
        }


def _shares(counts: Mapping[str, float]) -> dict[str, float]:
    most = max(counts.values(), default=1)
    return {name: (count / most) ** 2 for name, count in counts.items()}


def _imports(declaration: ast.ImportDeclaration, name: str) -> bool:
    return isinstance(declaration.name, ast.QualifiedName) and declaration.name.name.value == name


def _holds(target: Type, value: Type) -> Answer:
    if UNKNOWN in (target, value) or may_narrow(value, target):
        return MAYBE
    return is_assignable(value, target)


def _has_member(type_: Type, name: str) -> Answer:
    is_array = isinstance(upper_bound(type_), ArrayType)
    if name == ITERATED and not is_array:
        return inherits(type_, "java.lang.Iterable")
    if is_array:
        return answer(name in (INDEXED, ITERATED, "length", "clone", "equals", "toString"))
    is_class = isinstance(type_, ClassType) and find_member_class(type_.symbol, name)
    if name != INDEXED and (is_class or find_field(type_, name) or find_methods(type_, name)):
        return YES
    return NO if is_complete(type_) else MAYBE


def _suits_keyword(symbol: ClassSymbol, keyword: str) -> Answer:
    if keyword == "new":
        return NO if symbol.kind == "enum" else MAYBE if symbol.is_abstract else YES
    if keyword == "extends":
        return answer(not symbol.is_interface and not symbol.is_final)
    return answer(symbol.is_interface or keyword != "implements")
