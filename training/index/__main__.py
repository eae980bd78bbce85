"""Builds the API index. It needs a JDK 25, `apt-get` with Debian's packages, `pip`, `npm` and the corpus.

python -m training.index --jdk JDK --clones CLONES --work WORK --out lenient_core/classpath/data/api.sqlite
"""

import argparse
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from subprocess import CalledProcessError

from lenient_core.classpath.encoding import decode, encode
from lenient_core.classpath.index import FORMAT, Index, write_index
from lenient_core.classpath.signatures import ClassInfo, package_of
from training.index import android, binaries, jdk, libraries
from training.index.contents import module_tables, package_table
from training.index.counts import Tally
from training.index.merging import merged, split_versions, worth_keeping
from training.index.usage import Usage, usages
from training.progress import counted
from training.sources import Source, is_held_out, listed_sources


def cached(path: Path, lines: Callable[[], Iterable[str]]) -> list[str]:
    if not path.exists():
        path.write_text("".join(line + "\n" for line in lines()), encoding="utf-8")
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def described(work: Path, name: str, read: Callable[[], Iterable[ClassInfo]]) -> list[ClassInfo]:
    path = work / (re.sub("[:/]", "-", name) + ".tsv")
    lines = cached(path, lambda: (f"{info.name}\t{encode(info)}" for info in read()))
    return [decode(*line.split("\t")) for line in lines]


def library_classes(
    sources: list[Source], platform: Index, work: Path, downloads: Path
) -> Iterator[ClassInfo]:
    """The newest description of a class comes first."""
    readers: dict[str, Callable[[], Iterable[ClassInfo]]] = {
        source.name: partial(libraries.sources_api, source, platform)
        for source in sources
        if source.name in libraries.REPOSITORIES
    }
    readers |= {package: partial(binaries.debian, package, downloads) for package in binaries.DEBIAN}
    readers |= {library: partial(android.stubs, library, downloads) for library in android.LIBRARIES}
    readers["selenium"] = partial(binaries.selenium, downloads)
    for name, read in counted(readers.items(), "APIs"):
        yield from described(work, name, read)


def count_usage(classes: dict[str, ClassInfo], sources: list[Source], work: Path) -> Tally:
    tally = Tally(classes)
    for source in counted(sources, "usage"):
        if not is_held_out(source.name):
            path = work / (source.name.replace("/", "-") + ".jsonl")
            lines = cached(path, partial(map, json.dumps, usages(source)))
            tally.add_repository(source.name, [Usage(*json.loads(line)) for line in lines])
    return tally


def build(home: Path, sources: list[Source], folder: Path, out: Path) -> None:
    work = folder / f"format{FORMAT}"
    work.mkdir(parents=True, exist_ok=True)
    modules = module_tables(jdk.modules(home))
    platform = described(work, "jdk", partial(jdk.classes, home))
    current = [info for info in platform if info.exact]
    write_index(work / "jdk.sqlite", current, {})
    others = library_classes(sources, Index(work / "jdk.sqlite"), work, folder / "downloads")
    classes = merged(chain(current, others))
    tally = count_usage(classes, sources, work)
    popularity = tally.popularity()
    # In the JDK's packages, what it does not describe is a preview that is gone, or a mistake.
    used = [info for info in tally.used_classes() if package_of(info.name) not in modules["module"]]
    kept = {info.name: info for info in (*worth_keeping(classes, popularity), *used)}
    tables = tally.tables(sorted(kept.values(), key=lambda info: info.name)) | modules
    # What the JDK no longer exports comes in after the counts, which would make guesses of it.
    kept |= {info.name: info for info in platform if info.name not in classes}
    tables["version"] = split_versions(kept.values())
    tables["contents"] = package_table(kept, popularity)
    write_index(out, kept.values(), tables)
    print(f"{len(kept)} classes, {sum(info.kind == 'used' for info in kept.values())} known only from use")


def main() -> None:
    parser = argparse.ArgumentParser(prog="training.index", description="Builds the API index.")
    parser.add_argument("--jdk", type=Path, required=True, help="the home of a JDK 25")
    parser.add_argument("--clones", type=Path, required=True, help="a folder of OWNER+NAME clones")
    parser.add_argument("--work", type=Path, required=True, help="a folder for what is read, to resume from")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    try:
        build(options.jdk, listed_sources(options.clones), options.work, options.out)
    except (OSError, CalledProcessError) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
