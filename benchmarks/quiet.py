"""Lists the compile errors that are found in the corpus's files, each in its repository, without jars.

python -m benchmarks.quiet CLONES [--files 600] [--java-only] [--only NAME ...] [--lints]

These files nearly all compile, so each error is a false one unless javac would reject the file too.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path

from lenient_core.api import analyze, compilation_of, open_workspace
from lenient_core.classpath.files import Files
from lenient_core.diagnostics.diagnostic import Diagnostic
from lenient_core.syntax import ast
from lenient_core.text.limits import LimitError
from lenient_core.text.lines import Lines
from lenient_core.workspace import Workspace
from lenient_server.cli.tuning import collect_garbage, tune_process
from training.clones import ROOT, files_of
from training.corpus import CAP, taken_files
from training.sources import listed_sources


def diagnostics_in(path: Path, text: str, workspace: Workspace) -> list[Diagnostic]:
    """As `check --compile` gives them, but for their fixes."""
    environment = partial(workspace.environment, file=path)
    analysis = analyze(text, name=path.name, environment=environment)
    root = ast.view(analysis.tree)
    return compilation_of(environment(root), analysis, root, None).diagnostics


@dataclass
class Noise:
    """Counts what is reported on files that compile, and prints each as it is found."""

    with_lints: bool
    checked: int = 0
    rejected: int = 0
    past_limits: int = 0
    lints: Counter[str] = field(default_factory=Counter)

    def check(self, label: str, files: Files, paths: Iterable[Path]) -> None:
        """In order, so that neighbours share what is read of their package."""
        workspace = open_workspace(files)
        for path in sorted(paths):
            self._check_file(f"{label} {path}", path, workspace)
            collect_garbage()
        print(f"after {label}: {self}", flush=True)

    def _check_file(self, place: str, path: Path, workspace: Workspace) -> None:
        self.checked += 1
        try:
            if (text := workspace.files.text(path)) is None:
                raise LimitError("it is too large, or is not text")
            found = diagnostics_in(path, text, workspace)
        except LimitError as error:
            self.past_limits += 1
            print(f"{place}: past a limit: {error}", flush=True)
            return
        self.rejected += any(one.severity == "error" for one in found)
        self.lints.update(one.code for one in found if one.severity != "error")
        lines = Lines(text)
        for one in (one for one in found if self.with_lints or one.severity == "error"):
            line = lines.line_at(one.start) + 1
            print(f"{place}:{line}: {one.severity}: {one.code}: {one.message}", flush=True)

    def __str__(self) -> str:
        return f"{self.checked} files, {self.rejected} with an error, {self.past_limits} past a limit"

    def report(self) -> bool:
        """Whether no file had an error."""
        for code, count in self.lints.most_common():
            print(f"{count:5} {code}")
        print(self)
        return not self.rejected


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder of OWNER+NAME clones")
    parser.add_argument("--files", type=int, default=CAP, help="the most to take from one repository")
    parser.add_argument("--java-only", action="store_true", help="hide build files, grammars and schemas")
    parser.add_argument("--only", nargs="+", default=[""], help="parts of the repositories' names")
    parser.add_argument("--lints", action="store_true", help="also list warnings and hints")
    options = parser.parse_args()
    sources = [
        one for one in listed_sources(options.clones) if any(part in one.name for part in options.only)
    ]
    if not sources:
        parser.error(f"{options.clones} has none of the corpus's repositories")
    tune_process()
    noise = Noise(options.lints)
    for source, taken in groupby(taken_files(sources, options.files), lambda one: one.source):
        paths = [ROOT / one.path for one in taken]
        with files_of(source, ".java" if options.java_only else "") as files:
            noise.check(source.name, files, paths)
    sys.exit(0 if noise.report() else 1)


if __name__ == "__main__":
    main()
