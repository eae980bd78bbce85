"""Mutants of a real project's files, each judged in its place, with the project's jars."""

import os
import random
import subprocess
import tempfile
from itertools import islice
from pathlib import Path

from benchmarks.semantics.mutants import mutants_of, programs_needed, shown
from benchmarks.semantics.verdicts import Tally, ask_javac, error_lines
from lenient_core.api import open_workspace

_SIZES = range(2000, 20_000)


def measure(jdk: Path, root: Path, count: int, seed: int, tally: Tally) -> None:
    """`root` is a source root, such as `src/main/java`, whose files need no annotation processor."""
    sources = sorted(one for one in root.absolute().rglob("*.java") if "-info" not in one.name)
    handy = [one for one in sources if one.stat().st_size in _SIZES] or sources
    files = random.Random(seed).sample(handy, min(programs_needed(count), len(handy)))
    mutants = list(islice(mutants_of([one.read_text("utf-8") for one in files], seed), count))
    project = open_workspace().project_of(
        files[0], ".".join(files[0].relative_to(root.absolute()).parent.parts)
    )
    with tempfile.TemporaryDirectory() as scratch:
        # The rest of the project is compiled once, which spares javac reading it for each mutant.
        class_path = os.pathsep.join([scratch, *(str(one.path) for one in project.jars)])
        options = ["-proc:none", "-nowarn", "-encoding", "UTF-8", "-d", scratch, "-cp", class_path]
        subprocess.run([jdk / "bin" / "javac", "-J-XX:TieredStopAtLevel=1", *options, *sources], check=True)
        copies = [Path(scratch, str(at), files[one.program].name) for at, one in enumerate(mutants)]
        for copy, mutant in zip(copies, mutants, strict=True):
            copy.parent.mkdir()
            copy.write_text(mutant.text, "utf-8")
        verdicts = ask_javac(jdk, Path(scratch), copies, {"jars": class_path})
    for (text, edit, number), verdict in zip(mutants, verdicts, strict=True):
        file = files[number]
        tally.count(verdict, error_lines(text, file), f"{file.name}: {shown(text, edit)}")
