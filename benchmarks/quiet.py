"""Lists the compile errors that are found in the corpus's repositories, read without their jars.

python -m benchmarks.quiet CLONES [--files 60] [--seed 0] [--java-only] [--only NAME ...] [--lints]

Their files nearly all compile, so each error is a false one unless javac would reject the file too.
"""

import argparse
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

from lenient_core.api import analyze, compilation_of
from lenient_core.classpath.files import Files
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.semantics.model import Environment
from lenient_core.syntax import ast
from lenient_core.text.limits import LimitError
from lenient_core.text.lines import Lines
from training.clones import ROOT, files_of
from training.sources import listed_sources


def diagnostics_in(path: Path, text: str, files: Files) -> list[Diagnostic] | None:
    """As `check --compile` gives them. None for a file that does not parse, or is past a limit."""
    try:
        analysis = analyze(text, name=path.name, mode="file")
        if analysis.syntax_errors:
            return None
        checked = compilation_of(Environment(path, files=files), analysis, ast.view(analysis.tree), None)
    except LimitError:
        return None
    return checked.diagnostics


def _told(found: Diagnostic, text: str) -> str:
    return f"{Lines(text).line_at(found.start) + 1}: {found.code}: {found.message}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder of OWNER+NAME clones")
    parser.add_argument("--files", type=int, default=60, help="how many to take from each repository")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--java-only", action="store_true", help="hide build files, grammars and schemas")
    parser.add_argument("--only", nargs="+", default=[""], help="parts of the repositories' names")
    parser.add_argument("--lints", action="store_true", help="also list and count warnings and hints")
    options = parser.parse_args()
    sources = [
        one for one in listed_sources(options.clones) if any(part in one.name for part in options.only)
    ]
    if not sources:
        parser.error(f"{options.clones} has none of the corpus's repositories")
    checked = rejected = 0
    lints: Counter[str] = Counter()
    for source in sources:
        with files_of(source, ".java" if options.java_only else "") as files:
            for path, text in islice(source.files(options.seed), options.files):
                found = diagnostics_in(ROOT / path, text, files)
                if found is None:
                    continue
                checked += 1
                for lint in [one for one in found if options.lints and one.severity != "error"]:
                    lints[lint.code] += 1
                    print(f"{source.name} {path}:{_told(lint, text)}")
                if errors := [_told(one, text) for one in found if one.severity == "error"]:
                    rejected += 1
                    print(f"{source.name} {path}:{errors[0]} ({len(errors)} in all)", flush=True)
    for code, count in lints.most_common():
        print(f"{count:5} {code}")
    print(f"{checked} files of {len(sources)} repositories, {rejected} with an error")
    sys.exit(1 if rejected else 0)


if __name__ == "__main__":
    main()
