"""Counts the JDK-only snippets that javac compiles after `wrap`, and with only a class around them.

JDK25_HOME=... python -m benchmarks.wrap_compiles SET.jsonl.gz

The set has a JSON object a line, with a snippet's `text` and the `imports` that were cut from it. A snippet
is JDK-only if all of those are the JDK's; it may still use classes and methods that its author did not show.
"""

import argparse
import gzip
import json
import os
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import lenient_core
from benchmarks.type_guesses import platform
from lenient_core.snippets.wrap.unit import wrap_tree
from lenient_core.syntax import ast

_PUBLIC = re.compile(r"(?m)^\s*public (?:\w+ )*?(?:class|interface|enum|record) +(\w+)")


def verdicts(units: list[str]) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        files = []
        for number, unit in enumerate(units):
            public = _PUBLIC.search(unit)
            files.append(Path(folder, str(number), f"{public[1] if public else 'Main'}.java"))
            files[-1].parent.mkdir()
            files[-1].write_text(unit, encoding="utf-8")
        java = Path(os.environ["JDK25_HOME"], "bin", "java")
        command = [java, "-XX:TieredStopAtLevel=1", Path(__file__).with_name("Compiles.java"), *files]
        return Counter(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("set", type=Path, metavar="SET")
    parser.add_argument("--count", type=int, default=200, help="how many snippets to take")
    options = parser.parse_args()
    with gzip.open(options.set, "rt", encoding="utf-8") as lines:
        rows = [row for row in map(json.loads, lines) if not row.get("private")]
    texts = [row["text"] for row in rows if all(platform(name) == "JDK" for name in row["imports"])]
    analyses = [lenient_core.analyze(text, mode="snippet") for text in texts[: options.count]]
    for title, units in (
        ("wrap", [lenient_core.wrap(analysis) or "" for analysis in analyses]),
        ("only a class around it", [wrap_tree(ast.view(analysis.tree)).text for analysis in analyses]),
    ):
        found = verdicts([unit or "not Java" for unit in units])
        print(f"{title}: {found.pop('ok', 0)} of {len(units)} compile; first errors: {found.most_common(4)}")


if __name__ == "__main__":
    main()
