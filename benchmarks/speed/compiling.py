"""Compile errors: a variable misspelled while editing a project, and `check --compile` on whole projects."""

import random
import subprocess
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import projects
from benchmarks.speed import editing, tools
from lenient_core import analyze
from lenient_core.semantics.model import Model
from lenient_core.syntax import ast

_PACKAGE = "java.base/java/math/"
_SLIP = "Z"
_FILES_PER_PROJECT = 15
# Without these, jdtls takes the package's folder for the source root.
_ECLIPSE_FILES = {
    ".project": "<projectDescription><name>big</name><buildSpec><buildCommand>"
    "<name>org.eclipse.jdt.core.javabuilder</name></buildCommand></buildSpec>"
    "<natures><nature>org.eclipse.jdt.core.javanature</nature></natures></projectDescription>",
    ".classpath": '<classpath><classpathentry kind="src" path="src"/>'
    '<classpathentry kind="output" path="bin"/>'
    '<classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER"/></classpath>',
}


class Session(NamedTuple):
    median: float
    memory: int


def project(jdk: Path, root: Path) -> Path:
    """Saves `java.math` under another name, which a project may declare. Gives the file to edit."""
    folder = root / "src" / "big"
    folder.mkdir(parents=True)
    for name, text in _ECLIPSE_FILES.items():
        (root / name).write_text(text, "ascii")
    with zipfile.ZipFile(jdk / "lib" / "src.zip") as archive:
        for name in archive.namelist():
            if name.startswith(_PACKAGE) and name.endswith(".java"):
                text = archive.read(name).decode().replace("java.math", "big")
                (folder / Path(name).name).write_bytes(text.encode("ascii", "replace"))
    return folder / editing.NAME


def _uses_of_variables(text: str) -> list[int]:
    """The offsets of their ends."""
    model = Model(ast.view(analyze(text, name=editing.NAME).tree))
    return [
        name.end
        for name, reference in model.facts.references.items()
        if reference.role == "variable" and not reference.receiver and reference.status != "declaration"
    ]


def session(launch: Callable[[str, Path], tools.Tool], file: Path, count: int, seed: int) -> Session:
    """Types a letter after a variable's name, and deletes it. Opening the file is not timed."""
    text = file.read_text("ascii")
    first, *places = random.Random(seed).sample(_uses_of_variables(text), count + 1)
    times = []
    with launch(rf"\w{_SLIP}\b", file.parents[2]) as tool:
        tool.open(file, text[:first] + _SLIP + text[first:], broken=True)
        tool.edit(first, first + 1, "", broken=False)
        for at in places:
            for end, new in ((at, _SLIP), (at + 1, "")):
                time.sleep(editing.PAUSE)
                began = time.perf_counter()
                tool.edit(at, end, new, broken=bool(new))
                times.append(time.perf_counter() - began)
        return Session(median(times), tools.resident_bytes(tool.process))


def submissions(clones: Path, count: int, seed: int, folder: Path) -> list[Path]:
    """Projects of 15 files, each made of whole packages. A comment keeps any two files from being equal."""
    chance, found = random.Random(seed), []
    named = [one for one in projects.candidates(clones, chance) if all(path.parent.name for path in one)]
    some = named[: 3 * count + _FILES_PER_PROJECT]
    valid = [one for one, compiles in zip(some, projects.compiles(some), strict=True) if compiles]
    while len(found) < count:
        files: projects.Project = {}
        for package in chance.sample(valid, len(valid)):
            is_new = {path.parent for path in files}.isdisjoint(path.parent for path in package)
            if is_new and len(files) + len(package) <= _FILES_PER_PROJECT:
                files |= package
        if len(files) == _FILES_PER_PROJECT:
            own = {path: f"{text}\n// {len(found)}\n" for path, text in files.items()}
            found.append(projects.write(own, folder / f"student{len(found)}"))
    return found


def _seconds(*command: str | Path) -> float:
    began = time.perf_counter()
    subprocess.run(command, env=tools.environment(), capture_output=True, check=True)
    return time.perf_counter() - began


def check_time(folder: Path) -> float:
    return _seconds(*tools.LENIENT_JAVA, "check", "--compile", folder)


def javac_time(jdk: Path, folder: Path) -> float:
    """It stops once it has all its diagnostics, and so is spared writing classes."""
    options = "-proc:none", "-XDshould-stop.ifNoError=FLOW"
    return _seconds(jdk / "bin" / "javac", *options, *folder.rglob("*.java"))
