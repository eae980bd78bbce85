"""Small projects that compile with the JDK alone, made from packages of the corpus's clones."""

import os
import random
import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from training.sources import listed_sources

Project = dict[Path, str]
_REPOSITORIES = (
    "Intro-to-Java",
    "basic-computer-games",
    "javasrc",
    "Java-Coding-Problems",
    "java-design-patterns",
    "Algorithms",
)


def candidates(clones: Path, chance: random.Random) -> list[Project]:
    """Packages of 2 to 12 files that import only from `java`, shuffled. Not all of them compile."""
    folders: dict[Path, Project] = defaultdict(dict)
    for source in listed_sources(clones):
        for path, text in source.files() if any(name in source.name for name in _REPOSITORIES) else ():
            package = re.search(r"(?m)^package ([\w.]+);", text)
            place = Path(*package[1].split("."), Path(path).name) if package else Path(Path(path).name)
            folders[Path(source.name, path).parent][place] = text
    found = [
        project
        for _, project in sorted(folders.items())
        if 2 <= len(project) <= 12
        and not any(re.search(r"import (?!(static )?java\.)", text) for text in project.values())
    ]
    return chance.sample(found, len(found))


def write(project: Project, folder: Path) -> Path:
    for path, text in project.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode())
    return folder


def compiles(projects: list[Project]) -> list[bool]:
    with tempfile.TemporaryDirectory() as scratch:
        folders = [write(project, Path(scratch, str(number))) for number, project in enumerate(projects)]
        java = [Path(os.environ["JDK25_HOME"], "bin", "java"), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
        verdicts = subprocess.check_output(
            [*java, Path(__file__).with_name("Compiles.java"), *folders], text=True
        )
    return [verdict == "ok" for verdict in verdicts.split()]
