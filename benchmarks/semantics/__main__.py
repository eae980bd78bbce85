"""Measures the semantic layer against javac 25, which it finds in JDK25_HOME.

types        the types of the names in the JDK's sources
quiet        that the JDK's sources get no error; it also lists their warnings
javac-tests  the verdict on javac's own tests; FOLDER is test/langtools/tools/javac of the JDK's repository
mutants      the verdict on mutants of small programs, from a prepared corpus or else from the JDK;
             with a FOLDER or more, on --count mutants of each of these source roots, with its jars
"""

import argparse
import os
import random
import sys
from itertools import groupby, islice
from pathlib import Path

from benchmarks.conformance import jdk_sources
from benchmarks.quiet import Noise
from benchmarks.semantics import javac_tests, jdk, mutants, project_mutants
from benchmarks.semantics.verdicts import Tally
from lenient_core.classpath.files import Files
from lenient_server.cli.tuning import tune_process


def _types(home: Path, options: argparse.Namespace) -> bool:
    files = jdk.sample_of(jdk.unpack(home, options.work, options.modules), options.count, options.seed)
    tally = jdk.measure(files, jdk.javac_types(home, options.work, files))
    print(*tally.errors, *tally.wrong, *(tally.unknown if options.misses else ()), sep="\n")
    print(f"{tally.names} names: {tally.certain:.2%} certain, {tally.agreement:.3%} of those as in javac")
    return not tally.errors


def _quiet(home: Path, options: argparse.Namespace) -> bool:
    folder, noise = options.work.absolute(), Noise(with_lints=True)
    files = jdk.sample_of(jdk.unpack(home, folder, options.modules), options.count, options.seed)
    for module, paths in groupby(files, lambda file: file.relative_to(folder).parts[0]):
        noise.check(module, Files(), paths)
    return noise.report()


def _mutants(home: Path, options: argparse.Namespace) -> bool:
    count = options.count or 5000
    if options.folders:
        tally = Tally()
        for root in options.folders:
            project_mutants.measure(home, root, count, options.seed, tally)
        return _report(tally, options)
    if options.corpus:
        from training.corpus import Corpus

        corpus = Corpus(options.corpus)
        order = random.Random(options.seed).sample(range(len(corpus)), len(corpus))
        texts = (corpus[number].source() for number in order)
    else:
        texts = (text for _, text in jdk_sources(home, None, options.seed))
    programs = mutants.programs_among(home, texts, mutants.programs_needed(count))
    tally = mutants.measure(home, list(islice(mutants.mutants_of(programs, options.seed), count)))
    print(f"{len(programs)} programs")
    return _report(tally, options)


def _javac_tests(home: Path, options: argparse.Namespace) -> bool:
    if len(options.folders) != 1:
        sys.exit("javac-tests needs the folder of javac's tests")
    verdicts = javac_tests.verdicts_on(home, options.folders[0], options.work / "javac-tests.json")
    return _report(javac_tests.measure(options.folders[0], verdicts), options)


def _report(tally: Tally, options: argparse.Namespace) -> bool:
    print(*tally.false_errors, *(sorted(tally.missed) if options.misses else ()), sep="\n")
    for code, rejected in tally.rejected.most_common():
        print(f"{tally.found[code]:5} of {rejected:5}  {code}")
    print(f"we find {tally.found.total()} of {tally.rejected.total()} rejections")
    print(f"{len(tally.false_errors)} false errors on the {tally.accepted} that javac accepts")
    return not tally.false_errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    jobs = {"types": _types, "quiet": _quiet, "mutants": _mutants, "javac-tests": _javac_tests}
    parser.add_argument("job", choices=jobs)
    parser.add_argument("folders", type=Path, nargs="*", metavar="FOLDER")
    parser.add_argument("--count", type=int, help="how many files (default: all) or mutants (default: 5000)")
    parser.add_argument("--modules", nargs="+", default=[], help="which of the JDK's (default: all)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--work", type=Path, default=Path("build/jdk-sources"), help="where sources and verdicts are kept"
    )
    parser.add_argument("--corpus", type=Path, help="a file from training.corpus")
    parser.add_argument("--misses", action="store_true", help="also list what was left unknown or not found")
    options = parser.parse_args()
    if missing := [one for one in options.folders if not any(one.rglob("*.java"))]:
        parser.error(f"{missing[0]} has no Java files")
    tune_process()
    sys.exit(0 if jobs[options.job](Path(os.environ["JDK25_HOME"]), options) else 1)


if __name__ == "__main__":
    main()
