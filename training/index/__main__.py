"""Builds the API index. It needs a JDK 25, `apt-get` with Debian's packages, `pip`, `npm` and the corpus.

python -m training.index --jdk JDK --clones CLONES --work WORK --out lenient_core/classpath/data/api.sqlite
"""

import argparse
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from subprocess import CalledProcessError

from tqdm import tqdm

from lenient_core.classpath.encoding import decode, encode
from lenient_core.classpath.index import Index, write_index
from lenient_core.classpath.signatures import ClassInfo, Member, package_of
from lenient_core.guess.namespaces import in_namespace, namespace_of
from training.index import android, binaries, libraries
from training.index.counts import Tally
from training.index.jdk import classes as jdk_classes
from training.index.usage import Usage, usages
from training.sources import Source, is_held_out, listed_sources

_INTERNAL = re.compile(
    r"\b(?:internal|shaded|thirdparty|repackaged|devtools|aspectj\.(?!lang)|lombok\.[a-df-z])"
)


def cached(path: Path, lines: Callable[[], Iterable[str]]) -> list[str]:
    if not path.exists():
        path.write_text("".join(line + "\n" for line in lines()), encoding="utf-8")
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def described(work: Path, name: str, read: Callable[[], Iterable[ClassInfo]]) -> list[ClassInfo]:
    path = work / (re.sub("[:/]", "-", name) + ".tsv")
    lines = cached(path, lambda: (f"{info.name}\t{encode(info)}" for info in read()))
    return [decode(*line.split("\t")) for line in lines]


def all_described(jdk: Path, sources: list[Source], work: Path) -> Iterator[ClassInfo]:
    """The newest description of a class comes first."""
    platform = described(work, "jdk", partial(jdk_classes, jdk))
    yield from platform
    write_index(work / "jdk.sqlite", platform, {})
    readers: dict[str, Callable[[], Iterable[ClassInfo]]] = {
        source.name: partial(libraries.sources_api, source, Index(work / "jdk.sqlite"))
        for source in sources
        if source.name in libraries.REPOSITORIES
    }
    readers |= {package: partial(binaries.debian, package) for package in binaries.DEBIAN}
    readers |= {library: partial(android.stubs, library) for library in android.LIBRARIES}
    readers["selenium"] = binaries.selenium
    for name, read in tqdm(readers.items(), "APIs"):
        yield from described(work, name, read)


def merged(descriptions: Iterable[ClassInfo]) -> dict[str, ClassInfo]:
    """Pasted code may be of any age, so a class keeps the members that its older versions had."""
    classes: dict[str, ClassInfo] = {}
    for info in descriptions:
        first = classes.setdefault(info.name, info)
        if first is not info and not first.library.startswith("jdk/"):
            for name, overloads in info.members.items():
                known = set(map(_erased, first.members.get(name, ())))
                for member in overloads:
                    if _erased(member) not in known:
                        first.add(member._replace(abstract=False))
    for info in list(classes.values()):
        for namespace in (
            ("javax", "jakarta") if namespace_of(info.name) == info.name.partition(".")[0] else ()
        ):
            name = in_namespace(info.name, namespace)
            if name not in classes:
                classes[name] = decode(name, in_namespace(encode(info), namespace))
                classes[name].library = ""
    return classes


def _erased(member: Member) -> tuple[str, ...] | None:
    return None if member.params is None else tuple(param.label for param in member.params)


def worth_keeping(classes: dict[str, ClassInfo], popularity: dict[str, float]) -> list[ClassInfo]:
    """What the corpus uses, the rest of what is not internal, and all their supertypes."""
    kept = {
        name: info
        for name, info in classes.items()
        if info.public and package_of(name) and (name in popularity or not _INTERNAL.search(package_of(name)))
    }
    queue = list(kept.values())
    for info in queue:
        for parent in info.supers:
            if parent.name in classes and parent.name not in kept:
                kept[parent.name] = classes[parent.name]
                queue.append(classes[parent.name])
    return queue


def build(jdk: Path, sources: list[Source], work: Path, out: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    classes = merged(all_described(jdk, sources, work))
    tally = Tally(classes)
    for source in tqdm(sources, "usage"):
        if not is_held_out(source.name):
            path = work / (source.name.replace("/", "-") + ".jsonl")
            lines = cached(path, partial(map, json.dumps, usages(source)))
            tally.add_repository(source.name, [Usage(*json.loads(line)) for line in lines])
    kept = [*worth_keeping(classes, tally.popularity()), *tally.used_classes()]
    kept.sort(key=lambda info: info.name)
    write_index(out, kept, tally.tables(kept))
    print(f"{len(kept)} classes, {sum(info.kind == 'used' for info in kept)} of them known only from use")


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
