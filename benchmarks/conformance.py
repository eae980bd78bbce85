"""Compares our verdict on Java with javac's: on the JDK's own sources, and on seeded mutants of them.

python -m benchmarks.conformance [jdk | mutants] [--sample N] [--mutants N] [--seed N]
"""

import argparse
import base64
import os
import random
import subprocess
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lenient_core import Cursor, analyze
from lenient_core.syntax import kinds as k
from lenient_core.syntax.builder import build_tree
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.parser import Failure, parse

AGREEMENT_FLOOR = 0.995
_JUDGE = Path(__file__).with_name("ConformanceJudge.java")
# The JDK seldom uses the newest or the oddest syntax, so a part of the mutants comes from the tests' cases.
_RARE_SYNTAX = Path(__file__).parent.parent / "tests" / "syntax" / "valid.txt"
_RARE_SHARE = 0.25
_MUTANTS_PER_FILE = 40
_SEED_LENGTH = 2500
_WORDS = sorted(
    k.KEYWORDS
    | k.OPERATORS
    | k.SEPARATORS
    | k.words("""var yield record sealed non-sealed permits when module x T 0 1.5 'c' "s" >> >>>= []""")
)
_CHARACTERS = "(){}[]<>;,.:?@=+-*/&|!\"'\\_$#` \n0189abefxLué“\u00a0"


class Mutant(NamedTuple):
    text: str
    place: int


def jdk_sources(jdk: Path, sample: int | None, seed: int) -> Iterator[tuple[str, str]]:
    with zipfile.ZipFile(jdk / "lib" / "src.zip") as archive:
        names = sorted(name for name in archive.namelist() if name.endswith(".java"))
        for name in random.Random(seed).sample(names, min(sample or len(names), len(names))):
            yield name, archive.read(name).decode()


def false_alarms(jdk: Path, sample: int | None, seed: int = 0) -> tuple[int, list[str]]:
    """The number of JDK files read, and each error or warning that they got."""
    files, alarms = 0, []
    for name, text in jdk_sources(jdk, sample, seed):
        files += 1
        for found in analyze(text, name=Path(name).name).diagnostics:
            if found.severity in ("error", "warning"):
                line = text.count("\n", 0, found.start) + 1
                alarms.append(f"{name}:{line}: {found.severity}: {found.message}")
    return files, alarms


def javac_verdicts(jdk: Path, texts: Sequence[str]) -> list[str]:
    """For each text, `ok` or the code of javac's first error."""
    judged = subprocess.run(
        [jdk / "bin" / "java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", _JUDGE],
        input=b"".join(base64.b64encode(text.encode()) + b"\n" for text in texts),
        stdout=subprocess.PIPE,
        check=True,
    )
    return judged.stdout.decode().split()


def our_verdict(text: str) -> str:
    parsed = parse(lex(text))
    return parsed.expected if isinstance(parsed, Failure) else "ok"


def read_cases(path: Path) -> list[str]:
    """The texts of a case file. Each line is one, and stands in the template of the last `==` line."""
    cases, template = [], ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("== "):
            template = line[3:]
        elif line and not line.startswith("## "):
            cases.append(template.replace("…", line).replace("⏎", "\n"))
    return cases


def seeds_of(text: str) -> list[str]:
    """Short valid texts cut from a file: the whole of it, or each member alone in its type."""
    tokens = lex(text)
    tokens.gaps[:] = [gap and ("\n" if "\n" in gap else " ") for gap in tokens.gaps]
    text, parsed = tokens.source(), parse(tokens)
    if len(text) <= _SEED_LENGTH or isinstance(parsed, Failure):
        return [text]
    seeds = []
    for declaration in Cursor(build_tree(parsed, tokens)).children:
        opener = next((part for part in declaration.children if part.node.text == "{"), None)
        if opener and declaration.kind == "TypeDeclaration":
            header = text[declaration.start : opener.end]
            seeds += [
                f"{header}{member.node.source()}\n}}"
                for member in declaration.children
                if member.start >= opener.end and member.children and member.node.width <= _SEED_LENGTH
            ]
    return seeds


def mutate(text: str, rng: random.Random) -> Mutant:
    """Deletes, inserts, replaces, doubles or swaps a token (three times in four) or a character."""
    if rng.random() < 0.25:
        pieces, new, glue = list(text), rng.choice(_CHARACTERS), ""
    else:
        tokens = lex(text)
        pieces = [tokens.source(at, at + 1) for at in range(len(tokens))]
        new, glue = rng.choice(rng.choice([_WORDS, tokens.texts])), " "
    at = rng.randrange(len(pieces))
    old, following = pieces[at], "".join(pieces[at + 1 : at + 2])
    changed = rng.choice(
        [[following], [new, old, following], [new, following], [old, old, following], [following, old]]
    )
    before = "".join(pieces[:at])
    return Mutant(glue.join([before, *changed]) + "".join(pieces[at + 2 :]), len(before))


def make_mutants(jdk: Path, count: int, seed: int = 0) -> list[Mutant]:
    rng, rare = random.Random(seed), read_cases(_RARE_SYNTAX)
    mutants = {mutate(rng.choice(rare), rng): None for _ in range(int(count * _RARE_SHARE))}
    for _, text in jdk_sources(jdk, None, seed):
        if len(mutants) >= count:
            break
        if seeds := seeds_of(text):
            mutants |= {mutate(rng.choice(seeds), rng): None for _ in range(_MUTANTS_PER_FILE)}
    return list(mutants)[:count]


def disagreements(mutants: Sequence[Mutant], verdicts: Sequence[str]) -> dict[str, list[Mutant]]:
    kinds = defaultdict(list)
    for mutant, theirs in zip(mutants, verdicts, strict=True):
        ours = our_verdict(mutant.text)
        if (ours == "ok") != (theirs == "ok"):
            kinds[f"only javac rejects: {theirs}" if ours == "ok" else f"only we reject: {ours}"].append(
                mutant
            )
    return kinds


def report_mutants(jdk: Path, count: int, seed: int) -> bool:
    mutants = make_mutants(jdk, count, seed)
    verdicts = javac_verdicts(jdk, [mutant.text for mutant in mutants])
    kinds = disagreements(mutants, verdicts)
    agreed = len(mutants) - sum(map(len, kinds.values()))
    print(f"mutants: {len(mutants)}, valid for javac: {verdicts.count('ok')}")
    print(f"same verdict: {agreed} ({agreed / len(mutants):.3%})")
    for kind, found in sorted(kinds.items(), key=lambda item: -len(item[1])):
        print(f"{len(found):5} {kind}")
        for text, place in found[:5]:
            print("        ", " ".join(text[max(place - 45, 0) : place + 45].split()))
    return agreed >= AGREEMENT_FLOOR * len(mutants)


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare our verdict on Java with javac's.")
    parser.add_argument("check", nargs="?", choices=["jdk", "mutants"], help="run only this check")
    parser.add_argument("--sample", type=int, metavar="N", help="read N of the JDK's files instead of all")
    parser.add_argument("--mutants", type=int, default=20_000, metavar="N")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    options = parser.parse_args()
    if "JDK25_HOME" not in os.environ:
        parser.error("set JDK25_HOME to a JDK 25 that has lib/src.zip")
    jdk, passed = Path(os.environ["JDK25_HOME"]), True
    if options.check != "mutants":
        files, alarms = false_alarms(jdk, options.sample, options.seed)
        print(f"JDK files: {files}, errors and warnings: {len(alarms)}", *alarms, sep="\n")
        passed = not alarms
    if options.check != "jdk":
        passed &= report_mutants(jdk, options.mutants, options.seed)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
