"""The patterns that tell a line of Java from a line of what else gets pasted beside it.

Each is matched at the start of a line's shape: single spaces, no comments, and every string as `""`.
"""

import re
from enum import Enum


class LineKind(Enum):
    STATEMENT = "ends as only a Java statement does"
    JAVA = "has some construct of Java's"
    PLAIN = "could be anything"
    DOUBTFUL = "is more often something else, but could be part of Java code"
    FOREIGN = "is never Java"
    SIMILAR_LANGUAGE = "is in a language that shares many lines with Java"


PROSE = "prose or output"
SETTINGS = "YAML or properties"
_TYPE = r"(?:[A-Z][\w.]*|void|int|long|short|byte|char|float|double|boolean|var)(?: ?<.*>)?(?: ?\[ ?\])*"

# The first row that matches decides.
_ROWS: list[tuple[LineKind, str, list[str]]] = [
    (
        LineKind.SIMILAR_LANGUAGE,
        "Kotlin or Scala",
        [
            r"(?:\w+ ){0,3}(?:fun (?:<.*> ?)?[\w.<>`?]+ ?\(|va[lr] [\w.]+ ?(?::|by ))",
            r"(?:\w+ ){0,2}val [\w(].*=.*[^;]$|(?:companion )?object\b[\w ]*[:{]",
            r"(?:\w+ )?class \w+(?:<.*>)? ?(?:\(.*:|\($|: ?[A-Z])|@\w+:\w|when ?\(\w+\) ?\{",
            r".*(?:::class\b|[\w)]!!|\w\?\.\w|\) as\?? [A-Z]|\bobject ?: ?[A-Z]|\.`\w+`\()",
            r"(?!new |package |module |public )(?:[\w.]+\(.*\))?[\w.]*\.[a-z]\w* ?\{(?: ?[\w, ]+->)?$",
        ],
    ),
    (
        LineKind.SIMILAR_LANGUAGE,
        "Groovy or Python",
        [r"def [\w.]+ ?[(=:]|from [\w.]+ import |(?:elif|for \w+ in) .*:$"],
    ),
    (
        LineKind.SIMILAR_LANGUAGE,
        "a Gradle script",
        [r"(?:plugins|dependencies|repositories|android|buildscript|allprojects) ?\{|apply plugin"],
    ),
    (
        LineKind.SIMILAR_LANGUAGE,
        "JavaScript",
        [r"(?:let|const) [\w{\[].*=|.*\bfunction ?\w* ?\([\w, ]*\) ?\{|console\.log|\$\.|.*\(/.*/g?[,)]"],
    ),
    (
        LineKind.SIMILAR_LANGUAGE,
        "C, C++ or C#",
        [
            r"# ?(?:include|define|ifn?def|pragma)\b|using [\w. ]+;|namespace [\w.]+|template ?<",
            r".*(?:\bstd::|\{ ?get;|\bJNI(?:EXPORT|Env)|\basync Task\b)|(?:typedef|struct) \w",
            r"(?:.*\()?(?:int|char|void) ?[*&]+ ?\w",
        ],
    ),
    (LineKind.SIMILAR_LANGUAGE, "Go, Rust or Swift", [r"(?:pub )?(?:func|fn) \w+ ?\(|\w+ := |let \w+:"]),
    (
        LineKind.SIMILAR_LANGUAGE,
        "bytecode",
        [r"(?:\d+: )?(?:[ail](?:load|store|const)_\w+|invoke\w+ #)|Code:$|#\d+ = \w"],
    ),
    (LineKind.SIMILAR_LANGUAGE, "a compiler's output", [r".*\.java:\[?\d+[\d,\]]*:? (?:error|warning)"]),
    (
        LineKind.FOREIGN,
        "XML or HTML",
        [
            r"<[?!%/]|<[\w:.-]+(?: [\w:.-]+ ?=|/?>(?:$|<|.*</)| ?/>|$)",
            r'.*</[\w:.-]+>$|[\w.-]+:[\w.-]+ ?= ?""|/?>$',
        ],
    ),
    (
        LineKind.FOREIGN,
        "a stack trace",
        [
            r"at [\w$./<>@-]+ ?\(|Caused by:|Exception in thread|\.\.\. \d+ (?:more|common)",
            r"(?:[a-z]\w*\.)+[\w$]*(?:Exception|Error)(?::|$)|.*\(\w+\.(?:java|kt):\d+\)",
        ],
    ),
    (
        LineKind.FOREIGN,
        "a log",
        [r"\[?(?:\d+[-/:]\d+[-/:]\d+[ T.,\]]|(?:INFO|WARN|WARNING|ERROR|DEBUG|SEVERE)[\]: ] ?\w)"],
    ),
    (
        LineKind.FOREIGN,
        "a shell command",
        [r"[$%] \w|[A-Z]:[\\/]|\./\w|~?/[\w.-]+/|(?!return|case)[\w.-]+ (?:\w+ )?--?[a-zA-Z][\w.-]*[ =:]"],
    ),
    (
        LineKind.FOREIGN,
        PROSE,
        [r"#|([-=*_~^+|])\1\1+(?!\w*;)|[-=]+> |-- \w+ \w|\^+$|[│├└┌]|https?:$|[\w.-]+\.(?:java|jar):?$"],
    ),
    (
        LineKind.DOUBTFUL,
        "SQL",
        [
            r"(?i:select .*from |insert into |delete from |update \w+ set |(?:create|alter|drop) \w+ \w)",
            r"(?:SELECT|FROM|WHERE|VALUES|ORDER BY|GROUP BY|GRANT|EXEC|SET|(?:\w+ )?JOIN)\b(?! ?[=.,])",
        ],
    ),
    (
        LineKind.DOUBTFUL,
        "a shell command",
        [r"(?:sudo|mvn|gradlew?|javac?|export|set|cd|echo|docker|git|brew|curl) [^=(]"],
    ),
    (LineKind.DOUBTFUL, "CSS", [r"-?[a-z]+(?:-[a-z]+)+ ?:|(?!default)[a-z]+: ?[#\w%]+;$"]),
    (LineKind.STATEMENT, "", [r".*;[ })]*$"]),
    (
        LineKind.JAVA,
        "",
        [
            r"(?:(?:public|private|protected|static|final|abstract|synchronized) )+\S",
            r"@[A-Za-z][\w.]*(?:$|[( ])|(?:class|interface|enum) [A-Z]\w*(?:$| ?[{<]| ext| imp)",
            r"(?:\} ?)?(?:(?:if|for|while|switch|catch|try|else if) ?\(|(?:try|else|do|finally) ?(?:\{|$))",
            rf"{_TYPE} [a-z_]\w*(?: ?=|\()|(?:return|throw|new) \S+(?:$|\()",
            r"case \S+ ?(?::|->)|import [\w.*]+$|(?:extends|implements|throws) [A-Z]",
            r"(?:int|long|double|boolean|String) [a-z]\w*$",
        ],
    ),
    (
        LineKind.DOUBTFUL,
        "a Gradle script",
        [r"""(?!return|case|assert|yield)[a-z][\w.]* (?:\w+: ?)?(?:""|'')|[a-z]\w* ?\{"""],
    ),
    (LineKind.JAVA, "", [r'(?:[\w.\[\]]+ ?= ?)?[(.]*(?:new )?[\w$.<>"]+\(']),
    (LineKind.DOUBTFUL, "JSON", [r'[{\[ ]*"" ?:']),
    (LineKind.DOUBTFUL, SETTINGS, [r"(?:- )?(?!default)[\w.-]+ ?:(?!:)|[\w.\[\]-]+=|\w+(?:[.-]\w+)+ =|- \w"]),
]
_PATTERNS = [(kind, language, re.compile("|".join(parts))) for kind, language, parts in _ROWS]


def line_kind(shape: str) -> tuple[LineKind, str]:
    """The kind, and the language where it is not Java."""
    return next((row[:2] for row in _PATTERNS if row[2].match(shape)), (LineKind.PLAIN, ""))
