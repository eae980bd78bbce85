"""Habits from other languages, as patterns on one line. A pattern matches only what is not Java."""

import re
from collections.abc import Callable
from typing import NamedTuple

from lenient_core.repair.missing_types import types_for
from lenient_core.repair.proposals import Site
from lenient_core.repair.scan import occurrences
from lenient_core.syntax.kinds import PRIMITIVES
from lenient_core.syntax.segmenter import line_start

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
    """`pattern` is tried on a line that has one of the words of `triggers`. `doubt` adds to the cost."""

    triggers: str
    pattern: str
    java: str | Callable[[Site, re.Match[str]], str]
    message: str
    title: str = ""
    code: str = "foreign-syntax"
    doubt: float = 0.0


def _operator(words: str, pattern: str, java: str, doubt: float = 0.0) -> Habit:
    first = words.split()[0]
    message, title = f"Java writes `{java}` for `{first}`", f"Change `{first}` to `{java}`"
    return Habit(words.partition(" ")[2] or words, pattern, java, message, title, doubt=doubt)


def _word_operator(word: str, java: str) -> Habit:
    either = f"(?:{word}|{word.upper()})"
    pattern = rf"{_LEFT}(\s+|(?<=\))){either}(\s+{_RIGHT}|(?<=\){word})(?=\()|(?<=\) {word})(?=\()|$)"
    pattern += rf"|^{either}(?= [\w(!])"
    return _operator(f"{word} {word} {word.upper()}", pattern, java)._replace(java=rf"\1{java}\2")


def _java_type(name: str) -> str:
    return _FOREIGN_TYPES.get(name, name)


def _function(site: Site, found: re.Match[str]) -> str:
    tokens = site.tokens
    line = line_start(tokens, max(0, site.failure.at - 1))

    def guess(name: str) -> str:
        return next(
            (type_ for at in occurrences(tokens.texts, name, line) for type_ in types_for(tokens, at)),
            "Object",
        )

    parameters = []
    for written in filter(None, map(str.strip, found[2].split(","))):
        name, _, type_ = map(str.strip, written.partition(":"))
        if " " in name:
            parameters.append(written)
        elif name != "self":
            parameters.append(f"{_java_type(type_) or guess(name)} {name}")
    return f"{_java_type(found[3] or '') or guess(found[1])} {found[1]}({', '.join(parameters)})"


def _annotated(_: Site, found: re.Match[str]) -> str:
    return f"{'final ' * (found[1] in ('val', 'const'))}{_java_type(found[3])} {found[2]}"


def _supertypes(_: Site, found: re.Match[str]) -> str:
    names = [
        re.sub(r"^public |\(\)$", "", name.strip()) for name in re.split(r",(?![^<]*>)", found[3] or found[4])
    ]
    if found[2] == "interface":
        return f"{found[1]} extends {', '.join(names)}"
    parents = [] if re.match(r"I[A-Z][a-z]|\w+(?:able|Listener)\b", names[0]) else [names.pop(0)]
    clauses = [f" extends {name}" for name in parents] + [f" implements {', '.join(names)}"] * bool(names)
    return found[1] + "".join(clauses)


def _counting(_: Site, found: re.Match[str]) -> str:
    name, low, high = found[1], found[2] or "0", found[3]
    return f"for (int {name} = {low}; {name} < {high}; {name}++)"


def _unsized(sizes: str) -> str:
    return "[]" * sizes.count("[")


def _handler(_: Site, found: re.Match[str]) -> str:
    return f"catch ({found[1] or 'Exception'} {found[2] or 'e'})"


_FOR_EACH = "a loop over items is written `for (Type item : items)`"
_SIZE = "the size of an array goes after `new`, not into its declaration"
_CATCH = "a `catch` names the type of the exception and a variable for it: `catch (Exception e)`"
HABITS = (
    Habit(
        "elif elsif elseif elseIf",
        r"(?<![\w.])(?:elif|elsif|else[iI]f)\b(?=\s*[\w(!])",
        "else if",
        "Java writes `else if`, in two words",
    ),
    Habit(
        "def fun function func fn",
        rf"\b(?:def|fun|function|func|fn)\s+(\w+)\s*\(([^()]*)\)(?:\s*(?::|->)\s*({_TYPE})(?=\s*[{{:]|$))?",
        _function,
        "a method starts with the type that it returns, and each parameter with its own type",
    ),
    Habit(
        "let val var const",
        rf"\b(let|val|var|const)\s+(\w+)\s*:\s*({_TYPE})(?=\s*[=;])",
        _annotated,
        "the type of a variable stands before its name",
    ),
    Habit(
        "range",
        rf"\bfor\s*(?:\s|\()(\w+) in range\((?:({_ATOM}),\s*)?((?:[^(),]|{_GROUP})+)\)\)?",
        _counting,
        "a counting loop is written `for (int i = 0; i < n; i++)`",
    ),
    Habit("foreach", r"(?<![\w.])foreach(?=\s*\(.*(?::| in ))", "for", _FOR_EACH),
    Habit("in of", r"\b(for\s*\()\s*(?:(?:let|const|val)\s+)?(\w+) (?:in|of) ", r"\1var \2 : ", _FOR_EACH),
    Habit("in of", rf"\b(for\s*\(\s*(?:final )?{_TYPE} \w+) (?:in|of) ", r"\1 : ", _FOR_EACH),
    Habit("in", r"\bfor (\w+) in (.+?)(?=\s*[{:]?$)", r"for (var \1 : \2)", _FOR_EACH),
    Habit("in", rf"\bfor ({_TYPE} \w+) in (.+?)(?=\s*[{{:]?$)", r"for (\1 : \2)", _FOR_EACH),
    _operator("const", r"(?<![\w.])const(?=\s+\w)", "final"),
    Habit("is", rf"{_LEFT} is not (?:None|null)\b", " != null", "Java writes `!= null` for `is not None`"),
    Habit("is", rf"{_LEFT} is (?:None|null)\b", " == null", "Java writes `== null` for `is None`"),
    Habit("is", rf"(\({_ATOM}) is (?=[A-Z])", r"\1 instanceof ", "Java tests a type with `instanceof`"),
    _word_operator("and", "&&"),
    _word_operator("or", "||"),
    _word_operator("mod", "%"),
    Habit(
        "not",
        rf"(?<![\w.])not\s+({_ATOM}\s*(?:[=!<>]=|[<>]|instanceof)\s*{_ATOM})",
        r"!(\1)",
        "Java writes `!` for `not`",
    ),
    _operator(
        "not", r"(?:(?<=[(=&|,])|(?<=[=&|,] )|(?<=\bif )|(?<=\bwhile )|(?<=\breturn ))not\s+(?=[\w(])", "!"
    ),
    _operator("=== ==", r"(?<![=!])===(?!=)", "=="),
    _operator("!== !=", r"!==(?!=)", "!="),
    _operator("<> <", rf"(?<= )<>(?= [{_WORD}-])|(?<=[\w)\]])<>(?=[\d\ue000-\uefff])", "!="),
    _operator("=< <", r"(?<![=!<>])=<(?!<|\w+>)", "<="),
    _operator(":= :", r":=", "=", doubt=1),
    Habit(
        ">",
        r"((?:(?<!\bif )(?<!\bif)(?<!\bwhile )(?<!\bwhile)(?<![(&|])(?<![&|] )\(|[,=])"
        r"\s*(?:\w+|\([\w, ]*\))\s*"
        r"|\(\)\s*(?==>\s*\{)|^(?:case .*|default\s*))=>(?!\s*-?\d+\s*\)*\s*(?:[;&|?]))",
        r"\1->",
        "the arrow is `->` in Java, not `=>`",
        "Change `=>` to `->`",
        doubt=1,
    ),
    _operator("=> >", r"(?<![=!<>])=>(?!\s*\{)", ">=", doubt=1.5),
    Habit(
        "==",
        rf"^((?!return|assert|yield)[\w.]++(?:\[[^\[\]]*\])*\s*)==(?=\s*-?{_ATOM};$)",
        r"\1=",
        "`==` only compares, which does nothing by itself; `=` assigns",
        "Change `==` to `=`",
        "not-a-statement",
        doubt=1.5,
    ),
    Habit("this", r"\bthis\s*->\s*", "this.", "Java reaches a member with `.`", "Change `->` to `.`"),
    Habit(
        "*",
        rf"(?<![{_WORD}.])({_ATOM})\s*\*\*\s*(-?{_ATOM})",
        r"Math.pow(\1, \2)",
        "Java has no `**`; `Math.pow` gives a power, as a `double`",
        "Use `Math.pow`",
        doubt=1,
    ),
    Habit(
        "class interface",
        rf"\b((class|interface)\s+{_TYPE})(?:\s*:\s*(\w[^{{]*?)(?=\s*\{{|$)|\(([A-Z][\w, ]*)\)(?=:$))",
        _supertypes,
        "a class names its parent after `extends`, and its interfaces after `implements`",
    ),
    Habit("except", r"^((?:\} ?)?)except\b(?=.*:$)", r"\1catch", "Java writes `catch` for `except`"),
    Habit(
        "catch except",
        r"\bcatch\b(?:\s*\(?\s*(?:\.\.\.|([A-Z][\w.]*(?:\s*\|\s*[A-Z][\w.]*)*))?"
        r"(?:(?: as |(?<=\())([a-z]\w*))?\s*\)?)??"
        r"(?=\s*[{:]|$)",
        _handler,
        _CATCH,
        "Complete the `catch`",
        "missing-catch",
        doubt=1,
    ),
    Habit(
        "if while switch elif elsif elseif",
        rf"{_HEAD}(?:\s+(?=[^\s(])|\s*(?={_GROUP}\s*(?:&&|\|\||[=!<>]=|[<>])))"
        rf"((?:[^(){{}};:]|{_GROUP})*?[^\s(){{}};:]?)"
        r"(?=\s*(?:\{|:$))",
        r"\1 (\2)",
        "a condition must stand between `(` and `)`",
        "Put the condition in parentheses",
        "missing-parenthesis",
        doubt=1.5,
    ),
    Habit(
        "if", rf"{_HEAD}\s+([^:?;]+):\s+(?=\w.*;$)", r"\1 (\2) ", "a condition must stand between `(` and `)`"
    ),
    Habit(
        "[",
        rf"({_ELEMENT})(\s+\w+\s*)({_SIZES})(?=\s*[;,])",
        lambda _, found: f"{found[1]}{found[2]}{_unsized(found[3])} = new {found[1]}{found[3]}",
        _SIZE,
        "Create the array with `new`",
        "array-size",
    ),
    Habit(
        "[",
        rf"({_ELEMENT})({_SIZES})(\s+\w+)(?=\s*;)",
        lambda _, found: f"{found[1]}{_unsized(found[2])}{found[3]} = new {found[1]}{found[2]}",
        _SIZE,
        "Create the array with `new`",
        "array-size",
    ),
    Habit(
        "[",
        rf"({_ELEMENT}\s+\w+\s*(?={_SIZES}\s*=\s*(?:\{{|new\b))|{_ELEMENT}(?={_SIZES}\s+\w+\s*=))({_SIZES})",
        lambda _, found: found[1] + _unsized(found[2]),
        _SIZE,
        "Remove the size",
        "array-size",
    ),
    Habit(
        "new",
        rf"(\bnew\s+[\w.]+)({_SIZES})(?=\s*\{{)",
        lambda _, found: found[1] + _unsized(found[2]),
        "an array with a list of values takes its size from them",
        "Remove the size",
        "array-size",
        doubt=1,
    ),
    Habit(
        "[",
        r"(\[\]\s*\w*\s*=\s*)(\[(?:[^\[\]]|\[[^\[\]]*\])*\])(?=\s*;)",
        lambda _, found: found[1] + found[2].replace("[", "{").replace("]", "}"),
        "the values of an array stand between `{` and `}`",
        "Use braces",
        doubt=1,
    ),
    Habit(
        "int long",
        r"\b((?:int|long)\s+\w+\s*=\s*-?)(\d{1,3}(?:,\d{3})+)(?=\s*;)",
        lambda _, found: found[1] + found[2].replace(",", "_"),
        "digits are grouped with `_` in Java, not with `,`",
        "Change `,` to `_`",
        "bad-number",
    ),
    Habit(
        "double float",
        r"\b((?:double|float)\s+\w+\s*=\s*-?\d+),(?=\d+[fd]?\s*;)",
        r"\1.",
        "the decimal mark is `.` in Java, not `,`",
        "Change `,` to `.`",
        "bad-number",
    ),
    Habit(
        "(",
        r"([=(+*/-]\s*\d+(?:\.\d+)?)(?=\([\w(])",
        r"\1 * ",
        "Java multiplies only where there is a `*`",
        "Insert `*`",
        "missing-token",
        doubt=3,
    ),
    Habit(
        _MODIFIERS.replace("|", " "),
        rf"(?<![@.])((?:{_ELEMENT}|\bvoid|\bclass)(?:<[\w, <>]*>)?(?:\[\])*) "
        rf"((?:(?:{_MODIFIERS}) )+)(?=\w+\s*(?:[(=;{{]|$))",
        r"\2\1 ",
        "words such as `public` and `static` stand before the type",
        "Move it before the type",
        "misplaced-modifier",
        doubt=2,
    ),
    Habit(
        "new",
        rf"(\bnew [\w.]+)({_GROUP})(<[\w, <>]*>)(?=\s*[;,)])",
        r"\1\3\2",
        "the `<>` stands before the `()`",
        "Swap them",
        "wrong-token",
        doubt=1,
    ),
)
TRIGGERS = frozenset(word for habit in HABITS for word in habit.triggers.split()) | {":"}
