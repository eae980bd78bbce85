"""The patterns that tell a line of Java from a line of what else gets pasted beside it.

Each is matched at the start of a line's shape: single spaces, no comments, and every string as `""`.
"""

import re
from enum import Enum


class Look(Enum):
    STATEMENT = "ends as only a Java statement does"
    JAVA = "has some construct of Java's"
    PLAIN = "could be anything"
    DOUBTFUL = "is more often something else, but could be part of Java code"
    FOREIGN = "is never Java"
    COUSIN = "is in a language that shares many lines with Java"


PROSE = "prose or output"
SETTINGS = "YAML or properties"
_TYPE = r"(?:[A-Z][\w.]*|void|int|long|short|byte|char|float|double|boolean|var)(?: ?<.*>)?(?: ?\[ ?\])*"

# The first row that matches decides.
_ROWS: list[tuple[Look, str, list[str]]] = [
    (
        Look.COUSIN,
        "Kotlin or Scala",
        [
            r"(?:\w+ ){0,3}(?:fun (?:<.*> ?)?[\w.<>`?]+ ?\(|va[lr] [\w.]+ ?(?::|by ))",
            r"(?:\w+ ){0,2}val [\w(].*=.*[^;]$|(?:companion )?object\b[\w ]*[:{]",
            r"(?:\w+ )?class \w+(?:<.*>)? ?(?:\(.*:|\($|: ?[A-Z])|@\w+:\w|when ?\(\w+\) ?\{",
            r".*(?:::class\b|[\w)]!!|\w\?\.\w|\) as\?? [A-Z]|\bobject ?: ?[A-Z]|\.`\w+`\()",
            r"(?!new |package |module |public )(?:[\w.]+\(.*\))?[\w.]*\.[a-z]\w* ?\{(?: ?[\w, ]+->)?$",
        ],
    ),
    (Look.COUSIN, "Groovy or Python", [r"def [\w.]+ ?[(=:]|from [\w.]+ import |(?:elif|for \w+ in) .*:$"]),
    (
        Look.COUSIN,
        "a Gradle script",
        [r"(?:plugins|dependencies|repositories|android|buildscript|allprojects) ?\{|apply plugin"],
    ),
    (
        Look.COUSIN,
        "JavaScript",
        [r"(?:let|const) [\w{\[].*=|.*\bfunction ?\w* ?\([\w, ]*\) ?\{|console\.log|\$\.|.*\(/.*/g?[,)]"],
    ),
    (
        Look.COUSIN,
        "C, C++ or C#",
        [
            r"# ?(?:include|define|ifn?def|pragma)\b|using [\w. ]+;|namespace [\w.]+|template ?<",
            r".*(?:\bstd::|\{ ?get;|\bJNI(?:EXPORT|Env)|\basync Task\b)|(?:typedef|struct) \w",
            r"(?:.*\()?(?:int|char|void) ?[*&]+ ?\w",
        ],
    ),
    (Look.COUSIN, "Go, Rust or Swift", [r"(?:pub )?(?:func|fn) \w+ ?\(|\w+ := |let \w+:"]),
    (Look.COUSIN, "bytecode", [r"(?:\d+: )?(?:[ail](?:load|store|const)_\w+|invoke\w+ #)|Code:$|#\d+ = \w"]),
    (Look.COUSIN, "a compiler's output", [r".*\.java:\[?\d+[\d,\]]*:? (?:error|warning)"]),
    (
        Look.FOREIGN,
        "XML or HTML",
        [
            r"<[?!%/]|<[\w:.-]+(?: [\w:.-]+ ?=|/?>(?:$|<|.*</)| ?/>|$)",
            r'.*</[\w:.-]+>$|[\w.-]+:[\w.-]+ ?= ?""|/?>$',
        ],
    ),
    (
        Look.FOREIGN,
        "a stack trace",
        [
            r"at [\w$./<>@-]+ ?\(|Caused by:|Exception in thread|\.\.\. \d+ (?:more|common)",
            r"(?:[a-z]\w*\.)+[\w$]*(?:Exception|Error)(?::|$)|.*\(\w+\.(?:java|kt):\d+\)",
        ],
    ),
    (
        Look.FOREIGN,
        "a log",
        [r"\[?(?:\d+[-/:]\d+[-/:]\d+[ T.,\]]|(?:INFO|WARN|WARNING|ERROR|DEBUG|SEVERE)[\]: ] ?\w)"],
    ),
    (
        Look.FOREIGN,
        "a shell command",
        [r"[$%] \w|[A-Z]:[\\/]|\./\w|~?/[\w.-]+/|(?!return|case)[\w.-]+ (?:\w+ )?--?[a-zA-Z][\w.-]*[ =:]"],
    ),
    (
        Look.FOREIGN,
        PROSE,
        [r"#|([-=*_~^+|])\1\1+(?!\w*;)|[-=]+> |-- \w+ \w|\^+$|[│├└┌]|https?:$|[\w.-]+\.(?:java|jar):?$"],
    ),
    (
        Look.DOUBTFUL,
        "SQL",
        [
            r"(?i:select .*from |insert into |delete from |update \w+ set |(?:create|alter|drop) \w+ \w)",
            r"(?:SELECT|FROM|WHERE|VALUES|ORDER BY|GROUP BY|GRANT|EXEC|SET|(?:\w+ )?JOIN)\b(?! ?[=.,])",
        ],
    ),
    (
        Look.DOUBTFUL,
        "a shell command",
        [r"(?:sudo|mvn|gradlew?|javac?|export|set|cd|echo|docker|git|brew|curl) [^=(]"],
    ),
    (Look.DOUBTFUL, "CSS", [r"-?[a-z]+(?:-[a-z]+)+ ?:|(?!default)[a-z]+: ?[#\w%]+;$"]),
    (Look.STATEMENT, "", [r".*;[ })]*$"]),
    (
        Look.JAVA,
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
        Look.DOUBTFUL,
        "a Gradle script",
        [r"""(?!return|case|assert|yield)[a-z][\w.]* (?:\w+: ?)?(?:""|'')|[a-z]\w* ?\{"""],
    ),
    (Look.JAVA, "", [r'(?:[\w.\[\]]+ ?= ?)?[(.]*(?:new )?[\w$.<>"]+\(']),
    (Look.DOUBTFUL, "JSON", [r'[{\[ ]*"" ?:']),
    (Look.DOUBTFUL, SETTINGS, [r"(?:- )?(?!default)[\w.-]+ ?:(?!:)|[\w.\[\]-]+=|\w+(?:[.-]\w+)+ =|- \w"]),
]
_PATTERNS = [(look, language, re.compile("|".join(parts))) for look, language, parts in _ROWS]


def look_of(shape: str) -> tuple[Look, str]:
    """The look, and the language where it is not Java."""
    return next((row[:2] for row in _PATTERNS if row[2].match(shape)), (Look.PLAIN, ""))
