"""Compares the model of Lombok with the real one under javac 25: each class's members, and the errors.

Each FOLDER is a small project of its own. It needs JDK25_HOME, and Lombok's jar in LOMBOK_JAR.
"""

import argparse
import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lenient_core import analyze, check_compilation
from lenient_core.api import library_workspace
from lenient_core.semantics.display import display
from lenient_core.semantics.model import Model
from lenient_core.semantics.types import ClassSymbol, MethodSymbol, VariableSymbol
from lenient_core.syntax import ast

_JUDGE = Path(__file__).with_name("LombokJudge.java")
# Annotations on types, and all that qualifies a class's name.
_NOISE = re.compile(r"@[\w.]+(\([^)]*\))? ?|\b\w+(<[\w, ]*>)?\.(?=[\w@])| ")


@dataclass
class Verdict:
    """`errors` are the names of files with line numbers."""

    errors: set[tuple[str, int]] = field(default_factory=set)
    members: set[str] = field(default_factory=set)

    def add_member(self, line: str) -> None:
        """Lombok's own helpers have a `$` in their names, and are not meant to be used."""
        head, bracket, rest = line.partition("(")
        if "$" not in head:
            self.members.add(head + _NOISE.sub("", bracket + rest.replace("...", "[]")))


def real_verdicts(jdk: Path, jar: Path, folders: Sequence[Path]) -> list[Verdict]:
    command = [jdk / "bin" / "java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", _JUDGE, jar, *folders]
    found: list[Verdict] = []
    for line in subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines():
        match line.split("\t"):
            case ["folder", _]:
                found.append(Verdict())
            case ["error", file, number]:
                found[-1].errors.add((file, int(number)))
            case ["member", member]:
                found[-1].add_member(member)
    return found


def our_verdict(folder: Path, jars: Sequence[Path] = ()) -> Verdict:
    verdict = Verdict()
    for file in folder.absolute().rglob("*.java"):
        text = file.read_text("utf-8")
        analysis = analyze(text, name=file.name, mode="file")
        for found in check_compilation(analysis, file=file, jars=jars).diagnostics:
            if found.severity == "error":
                verdict.errors.add((file.name, text.count("\n", 0, found.start) + 1))
        root = ast.view(analysis.tree)
        for symbol in Model(
            root, library_workspace(jars).environment(root, file), exact=True
        ).file.classes.values():
            for line in _members(symbol):
                verdict.add_member(line)
    return verdict


def _members(symbol: ClassSymbol) -> Iterator[str]:
    for name in symbol.member_names():
        yield from (_described(one, symbol) for one in (symbol.field(name), *symbol.methods(name)) if one)
    for nested in filter(None, map(symbol.member_class, symbol.member_class_names())):
        yield from _members(nested)


def _described(member: MethodSymbol | VariableSymbol, owner: ClassSymbol) -> str:
    words = [member.access] * (member.access != "package") + ["static"] * member.is_static
    head = " ".join([f"{owner.simple_name}:", *words, member.name])
    if isinstance(member, VariableSymbol):
        return head + " final" * member.is_final
    result = "void" if member.is_constructor else display(member.result)
    return f"{head}({', '.join(map(display, member.parameters))}) {result}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    folders = parser.parse_args().folders
    real = real_verdicts(Path(os.environ["JDK25_HOME"]), Path(os.environ["LOMBOK_JAR"]), folders)
    accepted = {folder: one for folder, one in zip(folders, real, strict=True) if not one.errors}
    flagged = missing = extra = 0
    for folder, theirs in accepted.items():
        ours = our_verdict(folder)
        lacking, added = sorted(theirs.members - ours.members), sorted(ours.members - theirs.members)
        flagged, missing, extra = flagged + bool(ours.errors), missing + len(lacking), extra + len(added)
        for label, differences in (("error", sorted(ours.errors)), ("missing", lacking), ("extra", added)):
            for difference in differences:
                print(f"{folder.name}: {label} {difference}")
    total = sum(len(one.members) for one in accepted.values())
    print(f"javac accepts {len(accepted)} of {len(folders)} projects, and we flag {flagged} of those")
    print(f"of their {total} members we miss {missing}, and we have {extra} more")


if __name__ == "__main__":
    main()
