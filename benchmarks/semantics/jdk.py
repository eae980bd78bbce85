"""On the JDK's sources, in their source roots: the types of names, and what is reported."""

import random
import re
import shutil
import subprocess
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lenient_core import analyze
from lenient_core.checks.check import Subject
from lenient_core.checks.lints.typed import lint_findings
from lenient_core.classpath.files import Files
from lenient_core.semantics.facts import Reference
from lenient_core.semantics.model import Environment, Model
from lenient_core.semantics.types import ArrayType, ClassType, Primitive, Type, TypeVariable, erasure
from lenient_core.syntax import ast

_JUDGE = Path(__file__).parents[1] / "Attribution.java"
# What is read of other files is kept, and all of the JDK does not fit in memory.
_FILES_THAT_SHARE = 200


@dataclass
class Tally:
    names: int = 0
    unknown: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def certain(self) -> float:
        return 1 - len(self.unknown) / self.names

    @property
    def agreement(self) -> float:
        return 1 - len(self.wrong) / (self.names - len(self.unknown))


def unpack(jdk: Path, folder: Path, modules: Sequence[str] = ()) -> list[Path]:
    """The source files of these modules or of all, under a source root for each module."""
    with zipfile.ZipFile(jdk / "lib" / "src.zip") as archive:
        names = [name for name in archive.namelist() if not modules or name.partition("/")[0] in modules]
        archive.extractall(folder, [name for name in names if not (folder / name).exists()])
    return sorted(folder / name for name in names if name.endswith(".java"))


def sample_of(files: list[Path], count: int | None, seed: int) -> list[Path]:
    """In order, so that neighbours share what is read of their package."""
    return sorted(random.Random(seed).sample(files, min(count or len(files), len(files))))


def javac_types(jdk: Path, folder: Path, files: list[Path]) -> dict[Path, dict[int, str]]:
    """For each file, the erased type of each name by the offset of its end."""
    found: dict[Path, dict[int, str]] = defaultdict(dict)
    with tempfile.TemporaryDirectory() as scratch:
        for file in files:
            copy = Path(scratch) / file.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)
        command = [
            jdk / "bin" / "java",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Xss16m",
            "-Dmodules=true",
        ]
        lines = subprocess.check_output([*command, _JUDGE, *sorted(Path(scratch).iterdir())], text=True)
        for path, end, _, label in (line.split("\t") for line in lines.splitlines()):
            found[folder / Path(path).relative_to(scratch)][int(end)] = label
    return found


def measure(files: list[Path], types: dict[Path, dict[int, str]]) -> Tally:
    tally, shared = Tally(), Files()
    for number, file in enumerate(files):
        if number % _FILES_THAT_SHARE == 0:
            shared = Files()
        text = file.read_bytes().decode()
        analysis = analyze(text, name=file.name)
        model = Model(ast.view(analysis.tree), Environment(file, files=shared), exact=True)

        def place(offset: int, file: Path = file, text: str = text) -> str:
            return f"{file}:{text.count(chr(10), 0, offset) + 1}"

        tally.errors += [f"{place(one.node.start)}: {type(one).__name__}" for one in model.problems()]
        for one in analysis.diagnostics:
            (tally.errors if one.severity == "error" else tally.warnings).append(
                f"{place(one.start)}: {one.code}"
            )
        subject = Subject(text, model, file.stem)
        for node, finding in (found for piece in model.pieces for found in lint_findings(subject, piece)):
            tally.warnings.append(f"{place((finding.node or node).start)}: {finding.code}: {finding.message}")
        for name, theirs in _names(model.root, types.get(file, {})):
            tally.names += 1
            ours = _label(model.facts.references.get(name))
            if ours is None:
                tally.unknown.append(f"{place(name.start)}: {name.value} is {theirs}")
            elif ours != theirs:
                tally.wrong.append(f"{place(name.start)}: {name.value} is {theirs}, not {ours}")
    return tally


def _names(root: ast.Root, types: dict[int, str]) -> Iterator[tuple[ast.Name, str]]:
    for name in root.descendants(ast.Name) if types else ():
        is_constructor = isinstance(name.parent, ast.MethodDeclaration) and name.parent.result is None
        if name.end in types and not is_constructor:
            yield name, re.sub(r"<anonymous .*>", "<anonymous>", re.sub(r"@[\w.]+ ", "", types[name.end]))


def _label(reference: Reference | None) -> str | None:
    if reference is None:
        return None
    if reference.role == "type" and isinstance(reference.type, TypeVariable):
        return reference.type.name
    return _erased(erasure(reference.type))


def _erased(type_: Type) -> str | None:
    if isinstance(type_, ArrayType):
        element = _erased(type_.element)
        return element and f"{element}[]"
    if isinstance(type_, ClassType):
        return type_.symbol.name or "<anonymous>"
    return type_.name if isinstance(type_, Primitive) else None
