"""Counts the JDK-only snippets that javac compiles after `wrap`, with nine words in ten still code.

JDK25_HOME=... python -m benchmarks.wrap_compiles SNIPPETS.jsonl.gz

The set has a JSON object a line, with a block's `text` and its `label`. A Java block is JDK-only unless it
names a package, class or static member that `wrap` finds outside the JDK. It may use classes and methods that
its author did not show. Where `wrap` brings in a library that the block does not name, that is a failure.
"""

import argparse
import gzip
import json
import math
import os
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import lenient_core
from lenient_core.ide.scaffold.draft import STUB_NOTE, is_jdk
from lenient_core.semantics.binder import SourceClass
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import ClassSymbol
from lenient_core.snippets.wrap.unit import wrap_tree
from lenient_core.syntax import ast
from lenient_core.syntax.lexer import lex


def _root(unit: str) -> ast.Root:
    return ast.view(lenient_core.analyze(unit, mode="file").tree)


def _file_name(unit: str) -> str:
    members = _root(unit).members
    if any(isinstance(one, ast.ModuleDeclaration) for one in members):
        return "module-info.java"
    classes = [one for one in members if isinstance(one, ast.ClassDeclaration)]
    return next((one.name.value for one in classes if "public" in one.modifiers), "Main") + ".java"


def verdicts(units: list[str]) -> list[str]:
    """javac's first error in each, or `ok`."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, str(number), _file_name(unit)) for number, unit in enumerate(units)]
        for file, unit in zip(files, units, strict=True):
            file.parent.mkdir()
            file.write_text(unit, encoding="utf-8")
        java = Path(os.environ["JDK25_HOME"], "bin", "java")
        command = [java, "-XX:TieredStopAtLevel=1", Path(__file__).with_name("Compiles.java"), *files]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def _uses_only_the_jdk(text: str, unit: str) -> bool:
    model, written = Model(_root(unit)), _words(text)

    def is_library(symbol: object) -> bool:
        return isinstance(symbol, ClassSymbol) and not isinstance(symbol, SourceClass) and not is_jdk(symbol)

    for name, reference in model.facts.references.items():
        if name.value in written and (reference.status == "foreign" or is_library(reference.symbol)):
            return False
    for line in model.root.imports:
        if line.name and line.name.names[-1].value in written and (line.is_static or line.is_on_demand):
            container = line.name.dotted if line.is_on_demand else line.name.dotted.rpartition(".")[0]
            owner = model.table.get(container)
            if is_library(owner) or not (owner or model.table.index.jdk_package(container)):
                return False
    return True


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", " ".join(lex(text).texts)))


def _keeps_its_words(text: str, unit: str) -> bool:
    before = _words(text)
    return (before - _words(unit)).total() <= math.ceil(before.total() / 10)


def _has_stubs(unit: str) -> bool:
    return STUB_NOTE in unit or 'UnsupportedOperationException("TODO' in unit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("set", type=Path, metavar="SNIPPETS")
    options = parser.parse_args()
    with gzip.open(options.set, "rt", encoding="utf-8") as lines:
        texts = [row["text"] for row in map(json.loads, lines) if row["label"] == "java"]
    analyses = [lenient_core.analyze(text, mode="snippet") for text in texts]
    wrapped = [(one, lenient_core.wrap(one) or "not Java") for one in analyses]
    pairs = [(one, unit) for one, unit in wrapped if _uses_only_the_jdk(one.text, unit)]
    bare = [wrap_tree(ast.view(analysis.tree)).text for analysis, _ in pairs]
    found = verdicts([unit for _, unit in pairs] + bare)
    counts: Counter[str] = Counter()
    for (analysis, unit), framed, verdict, framed_verdict in zip(
        pairs, bare, found, found[len(pairs) :], strict=False
    ):
        if framed_verdict == "ok" and _keeps_its_words(analysis.text, framed):
            counts["only a class around it"] += 1
        if verdict == "ok" and _keeps_its_words(analysis.text, unit):
            counts.update(["wrap"] if _has_stubs(unit) else ["wrap, needing no stub", "wrap"])
    print(f"{len(pairs)} of {len(texts)} Java blocks use only the JDK")
    for title, count in sorted(counts.items(), key=lambda item: item[1]):
        print(f"{title}: {count} ({count / len(pairs):.1%})")
    print("first errors:", Counter(one for one in found[: len(pairs)] if one != "ok").most_common(5))


if __name__ == "__main__":
    main()
