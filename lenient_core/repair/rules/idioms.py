"""Habits from other languages, as patterns on one line. A pattern matches only what is not Java."""

import re
from collections.abc import Callable
from typing import NamedTuple

from lenient_core.repair.costs import CERTAIN, LIKELY, STRONG
from lenient_core.repair.faults import Fault
from lenient_core.repair.proposals import PLACEHOLDER
from lenient_core.syntax.kinds import PRIMITIVES

# Literals and comments reach the patterns as single characters from here on.
FIRST_STAND_IN = 0xE000
_WORD = r"\w\ue000-\uefff"
_LEFT = rf"(?<=[{_WORD})\]])(?<!\breturn)(?<!\bnew)"
_RIGHT = rf"(?=[{_WORD}(!-])"
_GROUP = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
_ATOM = rf"(?:[{_WORD}.]++|{_GROUP}|\[[^\[\]]*\])++"
_TYPE = r"[\w.]+(?:<[\w.,<>? \[\]]*>)?(?:\[\])*"
_ELEMENT = rf"\b(?:{'|'.join(sorted(PRIMITIVES))}|[A-Z]\w*)"
_HEAD = r"^((?:\}\s*)?(?:else\s+)?(?:if|while|switch))"
_MODIFIERS = "public|private|protected|static|final|abstract"
_SIZES = r"(?:\[[^\[\]]+\])+"
_FOREIGN_TYPES = {"str": "String", "string": "String", "bool": "boolean", "number": "double", "Any": "Object"}
_FOREIGN_TYPES |= {"None": "void", "Unit": "void"} | {name.capitalize(): name for name in PRIMITIVES}


class Habit(NamedTuple):
    """`pattern` is tried on a line that has one of the words of `triggers`."""

    triggers: str
    pattern: str
    java: str | Callable[[re.Match[str]], str]
    fault: Fault = Fault.FOREIGN_WORD
    cost: float = CERTAIN


def _word_operator(word: str, java: str) -> Habit:
    either = f"(?:{word}|{word.upper()})"
    pattern = rf"{_LEFT}(\s+|(?<=\))){either}(\s+{_RIGHT}|(?<=\){word})(?=\()|(?<=\) {word})(?=\()|$)"
    return Habit(f"{word} {word.upper()}", rf"{pattern}|^{either}(?= [\w(!])", rf"\1{java}\2")


def _java_type(name: str | None) -> str:
    return _FOREIGN_TYPES.get(name, name) if name else PLACEHOLDER


def _function(found: re.Match[str]) -> str:
    parameters = []
    for written in filter(None, map(str.strip, found[2].split(","))):
        name, _, type_ = map(str.strip, written.partition(":"))
        if name != "self":
            parameters.append(written if " " in name else f"{_java_type(type_)} {name}")
    return f"{_java_type(found[3])} {found[1]}({', '.join(parameters)})"


def _annotated(found: re.Match[str]) -> str:
    return f"{'final ' if found[1] in ('val', 'const') else ''}{_java_type(found[3])} {found[2]}"


def _supertypes(found: re.Match[str]) -> str:
    names = [
        re.sub(r"^public |\(\)$", "", name.strip()) for name in re.split(r",(?![^<]*>)", found[3] or found[4])
    ]
    if found[2] == "interface":
        return f"{found[1]} extends {', '.join(names)}"
    parents = [] if re.match(r"I[A-Z][a-z]|\w+(?:able|Listener)\b", names[0]) else [names.pop(0)]
    clauses = [f" extends {name}" for name in parents] + (
        [f" implements {', '.join(names)}"] if names else []
    )
    return found[1] + "".join(clauses)


def _counting(found: re.Match[str]) -> str:
    name, low, high = found[1], found[2] or "0", found[3]
    return f"for (int {name} = {low}; {name} < {high}; {name}++)"


def _unsized(sizes: str) -> str:
    return "[]" * sizes.count("[")


def _without_sizes(found: re.Match[str]) -> str:
    return found[1] + _unsized(found[2])


def _handler(found: re.Match[str]) -> str:
    return f"catch ({found[1] or 'Exception'} {found[2] or 'e'})"


_FOR_EACH = Fault.FOREIGN_FOR_EACH
HABITS = (
    Habit("elif elsif elseif elseIf", r"(?<![\w.])(?:elif|elsif|else[iI]f)\b(?=\s*[\w(!])", "else if"),
    Habit(
        "def fun function func fn",
        rf"\b(?:def|fun|function|func|fn)\s+(\w+)\s*\(([^()]*)\)(?:\s*(?::|->)\s*({_TYPE})(?=\s*[{{:]|$))?",
        _function,
        Fault.FOREIGN_FUNCTION,
    ),
    Habit(
        "let val var const",
        rf"\b(let|val|var|const)\s+(\w+)\s*:\s*({_TYPE})(?=\s*[=;])",
        _annotated,
        Fault.TYPE_LAST,
    ),
    Habit(
        "range",
        rf"\bfor\s*(?:\s|\()(\w+) in range\((?:({_ATOM}),\s*)?((?:[^(),]|{_GROUP})+)\)\)?",
        _counting,
        Fault.FOREIGN_COUNTING,
    ),
    Habit("foreach", r"(?<![\w.])foreach(?=\s*\(.*(?::| in ))", "for", _FOR_EACH),
    Habit("in of", r"\b(for\s*\()\s*(?:(?:let|const|val)\s+)?(\w+) (?:in|of) ", r"\1var \2 : ", _FOR_EACH),
    Habit("in of", rf"\b(for\s*\(\s*(?:final )?{_TYPE} \w+) (?:in|of) ", r"\1 : ", _FOR_EACH),
    Habit("in", r"\bfor (\w+) in (.+?)(?=\s*[{:]?$)", r"for (var \1 : \2)", _FOR_EACH),
    Habit("in", rf"\bfor ({_TYPE} \w+) in (.+?)(?=\s*[{{:]?$)", r"for (\1 : \2)", _FOR_EACH),
    Habit("const", r"(?<![\w.])const(?=\s+\w)", "final"),
    Habit("is", rf"{_LEFT} is not (?:None|null)\b", " != null"),
    Habit("is", rf"{_LEFT} is (?:None|null)\b", " == null"),
    Habit("is", rf"(\({_ATOM}) is (?=[A-Z])", r"\1 instanceof "),
    _word_operator("and", "&&"),
    _word_operator("or", "||"),
    _word_operator("mod", "%"),
    Habit("not", rf"(?<![\w.])not\s+({_ATOM}\s*(?:[=!<>]=|[<>]|instanceof)\s*{_ATOM})", r"!(\1)"),
    Habit(
        "not", r"(?:(?<=[(=&|,])|(?<=[=&|,] )|(?<=\bif )|(?<=\bwhile )|(?<=\breturn ))not\s+(?=[\w(])", "!"
    ),
    Habit("==", r"(?<![=!])===(?!=)", "=="),
    Habit("!=", r"!==(?!=)", "!="),
    Habit("<", rf"(?<= )<>(?= [{_WORD}-])|(?<=[\w)\]])<>(?=[\d\ue000-\uefff])", "!="),
    Habit("<", r"\b([A-Z]\w*[a-z])<>(?= \w)", r"\1", Fault.NO_TYPE_ARGUMENT),
    Habit("<", r"(?<![=!<>])=<(?!<|\w+>)", "<="),
    Habit(":", r":=", "=", cost=STRONG),
    Habit(
        ">",
        r"((?:(?<!\bif )(?<!\bif)(?<!\bwhile )(?<!\bwhile)(?<![(&|])(?<![&|] )\(|[,=])"
        r"\s*(?:\w+|\([\w, ]*\))\s*"
        r"|\(\)\s*(?==>\s*\{)|^(?:case .*|default\s*))=>(?!\s*-?\d+\s*\)*\s*(?:[;&|?]))",
        r"\1->",
        cost=STRONG,
    ),
    Habit(">", r"(?<![=!<>])=>(?!\s*\{)", ">=", cost=STRONG),
    Habit(
        "==",
        rf"^((?!return|assert|yield)[\w.]++(?:\[[^\[\]]*\])*\s*)==(?=\s*-?{_ATOM};$)",
        r"\1=",
        Fault.COMPARES_ONLY,
        STRONG,
    ),
    Habit("$", r"\$\{([\w.]+)\}", r"\1", Fault.TEMPLATE),
    Habit("this", r"\bthis\s*->\s*", "this."),
    Habit("*", rf"(?<![{_WORD}.])({_ATOM})\s*\*\*\s*(-?{_ATOM})", r"Math.pow(\1, \2)", Fault.POWER, STRONG),
    Habit(
        "class interface",
        rf"\b((class|interface)\s+{_TYPE})(?:\s*:\s*(\w[^{{]*?)(?=\s*\{{|$)|\(([A-Z][\w, ]*)\)(?=:$))",
        _supertypes,
        Fault.FOREIGN_PARENTS,
    ),
    Habit("except", r"^((?:\} ?)?)except\b(?=.*:$)", r"\1catch"),
    Habit(
        "catch except",
        r"\bcatch\b(?:\s*\(?\s*(?:\.\.\.|([A-Z][\w.]*(?:\s*\|\s*[A-Z][\w.]*)*))?"
        r"(?:(?: as |(?<=\())([a-z]\w*))?\s*\)?)??(?=\s*[{:]|$)",
        _handler,
        Fault.BARE_CATCH,
        STRONG,
    ),
    Habit(
        "if while switch elif elsif elseif",
        rf"{_HEAD}(?:\s+(?=[^\s(])|\s*(?={_GROUP}\s*(?:&&|\|\||[=!<>]=|[<>])))"
        rf"((?:[^(){{}};:]|{_GROUP})*?[^\s(){{}};:]?)(?=\s*(?:\{{|:$))",
        r"\1 (\2)",
        Fault.COLON_CONDITION,
        STRONG,
    ),
    Habit("if", rf"{_HEAD}\s+([^:?;]+):\s+(?=\w.*;$)", r"\1 (\2) ", Fault.COLON_CONDITION),
    Habit(
        "[",
        rf"({_ELEMENT})(\s+\w+\s*)({_SIZES})(?=\s*[;,])",
        lambda found: f"{found[1]}{found[2]}{_unsized(found[3])} = new {found[1]}{found[3]}",
        Fault.SIZE_WITHOUT_NEW,
    ),
    Habit(
        "[",
        rf"({_ELEMENT})({_SIZES})(\s+\w+)(?=\s*;)",
        lambda found: f"{found[1]}{_unsized(found[2])}{found[3]} = new {found[1]}{found[2]}",
        Fault.SIZE_WITHOUT_NEW,
    ),
    Habit(
        "[",
        rf"({_ELEMENT}\s+\w+\s*(?={_SIZES}\s*=\s*(?:\{{|new\b))|{_ELEMENT}(?={_SIZES}\s+\w+\s*=))({_SIZES})",
        _without_sizes,
        Fault.SIZE_IN_TYPE,
    ),
    Habit(
        "[",
        r"([(,]\s*|\breturn\s+)\[([^\[\](){};]+,[^\[\](){};]+)\](?=\s*[),;])",
        rf"\1new {PLACEHOLDER}[] {{\2}}",
        Fault.LIST_IN_BRACKETS,
        STRONG,
    ),
    Habit("class", r"(\b[A-Z]\w*<[\w.,<>? \[\]]*?)\.class(?=\s*[>,])", r"\1", Fault.CLASS_AS_TYPE, STRONG),
    Habit("new", rf"(\bnew\s+[\w.]+)({_SIZES})(?=\s*\{{)", _without_sizes, Fault.SIZE_WITH_VALUES, STRONG),
    Habit(
        "int long",
        r"\b((?:int|long)\s+\w+\s*=\s*-?)(\d{1,3}(?:,\d{3})+)(?=\s*;)",
        lambda found: found[1] + found[2].replace(",", "_"),
        Fault.GROUPED_DIGITS,
    ),
    Habit(
        "double float",
        r"\b((?:double|float)\s+\w+\s*=\s*-?\d+),(?=\d+[fd]?\s*;)",
        r"\1.",
        Fault.DECIMAL_COMMA,
    ),
    Habit("=", r"(?<== )\$(?=\d+\.\d+\s*;)", "", Fault.CURRENCY),
    Habit("%", r"(= ?[\d.]+|\* ?[\w.]+)%(?=;)", r"\1 / 100.0", Fault.PERCENT),
    Habit("x", rf"(?<==)( {_ATOM} )x(?= {_ATOM}[ ;])(?! instanceof)", r"\1*", Fault.LETTER_TIMES, STRONG),
    Habit("new", r"(\]\[\].*= ?new \w+\[[\w.]+), ?(?=[\w.]+\];)", r"\1][", Fault.SIZES_WITH_COMMA),
    Habit(
        "new",
        rf"(\bnew \w+)\[((?:[{_WORD}. -]+,){{2,}}[{_WORD}. -]+)\](?=;)",
        r"\1[] {\2}",
        Fault.VALUES_AS_SIZE,
    ),
    Habit("while", r"\bwhile(?=\s*\([^;{}]*;[^;{}]*;[^;{}]*\))", "for", Fault.WRONG_LOOP),
    Habit(
        "for",
        rf"\bfor(?=\s*\({_ATOM}\s*(?:[<>]=?|[!=]=)[^;:]*\)\s*(?:\{{|$))",
        "while",
        Fault.WRONG_LOOP,
        LIKELY,
    ),
    Habit("!", r"!([<>])(?!=)", lambda found: ">=" if found[1] == "<" else "<="),
    Habit(
        "print println",
        r"(\bprint(?:ln)?\()((?!String )[A-Z][a-z]+,? [\w ,]*[.!?:]? ?)(?=\);)",
        r'\1"\2"',
        Fault.NO_QUOTES,
        LIKELY,
    ),
    Habit("out", r"(\bout\.println)([a-z]\w+)(?=;)", r"\1(\2)", Fault.BARE_ARGUMENTS),
    Habit("print println", r"(\bprint(?:ln)?\()(\*+|#+|[-=]{3,})(?=\);)", r'\1"\2"', Fault.NO_QUOTES),
    Habit("print println", r"(\bprint(?:ln)?\(.* \+ )([!?.])(?=\);)", r'\1"\2"', Fault.NO_QUOTES),
    Habit(
        _MODIFIERS.replace("|", " "),
        rf"(?<![@.])((?:{_ELEMENT}|\bvoid|\bclass)(?:<[\w, <>]*>)?(?:\[\])*) "
        rf"((?:(?:{_MODIFIERS}) )+)(?=\w+\s*(?:[(=;{{]|$))",
        r"\2\1 ",
        Fault.MODIFIER_AFTER_TYPE,
        STRONG,
    ),
    Habit(
        "new", rf"(\bnew [\w.]+)({_GROUP})(<[\w, <>]*>)(?=\s*[;,)])", r"\1\3\2", Fault.DIAMOND_LAST, STRONG
    ),
)
TRIGGERS = frozenset(word for habit in HABITS for word in habit.triggers.split())
