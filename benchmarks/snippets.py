"""Compares `wrap` with the usual trick, putting a snippet in a class or method and parsing that.

python -m benchmarks.snippets SNIPPETS.jsonl[.gz]

Each line is an object with the `text` of a code block and its `label`, `java` or `other`. `parses_as` is null
where no wrapper makes javac 17 parse it, and `noise` lists what is wrong with it, such as `typo`.
"""

import argparse
import gzip
import json
import math
import os
import re
import signal
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import javalang

from benchmarks.conformance import javac_verdicts
from lenient_core import Analysis, analyze, wrap
from lenient_core.syntax.lexer import lex

_WRAPPERS = ["%s", "class A {\n%s\n}", "class A { void f() {\n%s\n} }", "class A { Object a =\n%s\n; }"]
_IMPORT = re.compile(r"^[ \t]*(?:import|package) [\w.* ]+;", re.MULTILINE)
_JAVALANG_SECONDS = 0.5
Row = dict[str, Any]


def wrappings(text: str) -> list[str]:
    imports = "\n".join(_IMPORT.findall(text))
    return [f"{imports}\n{wrapper % _IMPORT.sub('', text)}" for wrapper in _WRAPPERS]


def _give_up(*_: object) -> None:
    raise TimeoutError


def javalang_parses(text: str) -> bool:
    """javalang never ends on some unclosed code, so a timer on CPU time stops it."""
    signal.signal(signal.SIGVTALRM, _give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _JAVALANG_SECONDS)
    try:
        javalang.parse.parse(text)
    except Exception:  # It also fails with TypeError, IndexError and StopIteration.
        return False
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return True


def keeps_words(row: Row, unit: str) -> bool:
    """Nine words in ten must still be code. Where the snippet has prose, comments count too."""

    def words(text: str) -> Counter[str]:
        prose = "prose-line" in row.get("noise", [])
        return Counter(re.findall(r"\w+", text if prose else " ".join(lex(text).texts)))

    before = words(row["text"])
    return (before - words(unit)).total() <= math.ceil(before.total() / 10)


def is_quiet(analysis: Analysis) -> bool:
    return all(found.severity != "error" for found in analysis.diagnostics)


def share(results: Iterable[bool]) -> str:
    found = list(results)
    return f"{sum(found) / len(found):6.1%} of {len(found)}" if found else "none"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("snippets", type=Path)
    path = parser.parse_args().snippets
    if "JDK25_HOME" not in os.environ:
        parser.error("set JDK25_HOME to a JDK 25")
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    java = [row for row in rows if row["label"] == "java"]
    analyses = [analyze(row["text"]) for row in java]
    units = [wrap(analysis) or "" for analysis in analyses]
    tried = [wrappings(row["text"]) for row in java]
    texts = [text for unit, others in zip(units, tried, strict=True) for text in (unit, *others)]
    parses = dict(zip(texts, javac_verdicts(Path(os.environ["JDK25_HOME"]), texts), strict=True))
    usable = {
        "wrap": [
            parses[unit] == "ok" and keeps_words(row, unit) for row, unit in zip(java, units, strict=True)
        ],
        "wrapper + javac 25": [any(parses[text] == "ok" for text in texts) for texts in tried],
        "wrapper + javalang": [any(map(javalang_parses, texts)) for texts in tried],
    }
    for name, results in usable.items():
        noisy = (result for row, result in zip(java, results, strict=True) if not row["parses_as"])
        print(f"{name:20} Java {share(results)}   noisy {share(noisy)}")
    pairs = list(zip(java, analyses, strict=True))
    others = [analyze(row["text"]) for row in rows if row["label"] == "other"]
    typos = [analysis for row, analysis in pairs if row.get("noise") == ["typo"]]
    print("clean, no error     ", share(is_quiet(analysis) for row, analysis in pairs if row["parses_as"]))
    print("not Java, no error  ", share(map(is_quiet, others)))
    print("not Java, noted     ", share([d.code for d in one.diagnostics] == ["not-java"] for one in others))
    print("typo, a fix         ", share(any(d.fixes for d in one.diagnostics) for one in typos))
    print("typo, an error      ", share(not is_quiet(one) for one in typos))


if __name__ == "__main__":
    main()
