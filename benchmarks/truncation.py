"""How often a real file that is cut at a random token is called `truncated`, and a whole one is.

python -m benchmarks.truncation FOLDER... [--files N]
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from lenient_core import analyze
from lenient_core.syntax.lexer import lex
from lenient_core.text.decoding import decode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--files", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    chance = random.Random(args.seed)
    paths = sorted(path for folder in args.folders for path in folder.rglob("*.java"))
    paths = chance.sample(paths, min(args.files, len(paths)))
    truncated = Counter[str]()
    for path in paths:
        text = decode(path.read_bytes()).text
        cut = text[: chance.choice(lex(text).ends[:-2] or [0])]
        for label, name in (("with its name", path.name), ("with no name", None)):
            for what, version in (("whole", text), ("cut", cut)):
                verdict = analyze(version, name=name).verdict
                truncated[f"{what}, {label}"] += verdict == "truncated"
                if (verdict == "truncated") != (what == "cut"):
                    print(f"{path.name}, {what}, {label}: {verdict}, ending in {version[-60:]!r}")
    for what, count in sorted(truncated.items()):
        print(f"{what}: {count} of {len(paths)} are called truncated")


if __name__ == "__main__":
    main()
