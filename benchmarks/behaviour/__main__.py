"""python -m benchmarks.behaviour [--misses] [NAME...], with a JDK 25 in JDK25_HOME."""

import argparse
import difflib
import os
from collections import Counter
from pathlib import Path
from typing import get_args

from benchmarks.behaviour import Behaviour, read_programs, trials


def main() -> None:
    parser = argparse.ArgumentParser(description="Runs beginners' programs after `fix --compile --all`.")
    parser.add_argument("names", nargs="*", help="only these programs")
    parser.add_argument(
        "--misses", action="store_true", help="show how each miss differs from what was meant"
    )
    options = parser.parse_args()
    programs = [one for one in read_programs() if not options.names or one.name in options.names]
    if "JDK25_HOME" not in os.environ or not programs:
        parser.error("set JDK25_HOME to a JDK 25" if programs else "there is no such program")
    found = trials(programs, Path(os.environ["JDK25_HOME"]))
    for program, text, behaviour in found if options.misses else ():
        if behaviour != "prints the same":
            lines = difflib.ndiff(
                *([line.strip() for line in one.splitlines()] for one in (program.right, text))
            )
            print(
                f"{program.name} {behaviour}",
                *(one for one in lines if one[0] in "+-" and one[2:]),
                sep="\n  ",
            )
    counts = Counter(one.behaviour for one in found)
    for behaviour in get_args(Behaviour):
        print(f"{behaviour:22} {counts[behaviour] / len(found):6.1%}  {counts[behaviour]} of {len(found)}")


if __name__ == "__main__":
    main()
