"""javac's verdict on a file, ours, and how often they agree."""

import subprocess
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lenient_core.api import library_workspace
from lenient_core.checks.classes.file_name import misnamed_classes
from lenient_core.semantics.model import Model
from lenient_core.semantics.problems import BrokenRule, Problem
from lenient_core.syntax import ast
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.parser import Parse, parse
from lenient_core.text.limits import LimitError
from lenient_core.text.lines import Lines

_JUDGE = Path(__file__).parents[1] / "Compiles.java"


@dataclass
class Tally:
    """`rejected` and `found` count files by the code of javac's first error."""

    accepted: int = 0
    false_errors: list[str] = field(default_factory=list)
    rejected: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)
    missed: list[str] = field(default_factory=list)

    def count(self, verdict: str, errors: Sequence[str], place: str) -> None:
        if verdict == "ok":
            self.accepted += 1
            self.false_errors += [f"false error: {place} {one}" for one in errors[:1]]
        else:
            self.rejected[verdict] += 1
            self.found[verdict] += bool(errors)
            self.missed += [] if errors else [f"{verdict}: {place}"]


def ask_javac(
    jdk: Path, folder: Path, files: Sequence[str | Path], properties: Mapping[str, str] | None = None
) -> list[str]:
    """For each file, `ok` or the code of javac's first error. Compiles.java says what `properties` do."""
    java = [jdk / "bin" / "java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xss16m"]
    defined = [f"-D{name}={value}" for name, value in (properties or {}).items()]
    printed = subprocess.check_output([*java, *defined, _JUDGE, *files], cwd=folder, text=True)
    return printed.replace("compiler.err.", "").split()


def error_lines(text: str, file: Path, jars: Sequence[Path] = ()) -> list[str]:
    """What we find wrong with a text that is saved as `file`, each as `LINE: PROBLEM`."""
    try:
        tokens = lex(text)
        parsed = parse(tokens)
        if not isinstance(parsed, Parse):
            return [f"{Lines(text).line_at(tokens.start(parsed.at)) + 1}: syntax"]
        root = ast.view(build_tree(parsed, tokens))
        model = Model(root, library_workspace(jars).environment(root, file), exact=True)
        found = [*model.problems(), *misnamed_classes(root, file.stem)]
    except LimitError:
        return []
    lines = Lines(text)
    return [f"{lines.line_at(one.node.start) + 1}: {name_of(one)}" for one in found]


def name_of(problem: Problem) -> str:
    return problem.rule.name if isinstance(problem, BrokenRule) else type(problem).__name__
