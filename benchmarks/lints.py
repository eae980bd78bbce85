"""Lists the warnings on a folder of valid Java, and what looking for them adds to lexing and parsing.

python -m benchmarks.lints FOLDER [--every N]
"""

import argparse
from pathlib import Path
from time import thread_time

from lenient_core.checks.lints.syntactic import with_warnings
from lenient_core.repair.engine import Repair
from lenient_core.syntax.lexer import lex
from lenient_core.syntax.parser import Parse, parse


def measure(path: Path) -> tuple[float, float, int]:
    """The seconds to lex and parse a file, the seconds to find its lints, and their number."""
    text = path.read_text("utf-8", errors="replace")
    start = thread_time()
    tokens = lex(text)
    parsed = parse(tokens)
    middle = thread_time()
    valid = isinstance(parsed, Parse)
    found = with_warnings(Repair(tokens, tokens, parsed), path.stem).diagnostics if valid else ()
    end = thread_time()
    for warning in found:
        print(f"{path}: {warning.message}")
    return middle - start, end - middle, len(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth file")
    options = parser.parse_args()
    paths = sorted(options.folder.rglob("*.java"))[:: options.every]
    if not paths:
        parser.error(f"there is no Java file in {options.folder}")
    reading, looking, warnings = map(sum, zip(*map(measure, paths), strict=True))
    print(f"{len(paths)} files, {warnings} warnings, {looking / reading:.1%} more time")


if __name__ == "__main__":
    main()
