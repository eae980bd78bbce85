"""Builds the API index. It needs a JDK 25, Maven, `pip` and the corpus.

python -m training.index --jdk JDK --clones CLONES --work WORK --out lenient_core/classpath/data/api.sqlite

It also leaves `WORK/practice.sqlite`, the index that `training.typefix.weigh` fits the weights with.
"""

import argparse
import gc
import json
import re
import shutil
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from subprocess import CalledProcessError

from lenient_core.classpath.encoding import decode, encode
from lenient_core.classpath.index import FORMAT
from lenient_core.classpath.signatures import ClassInfo, package_of
from training.index import android, jdk
from training.index.contents import module_tables, package_table
from training.index.counts import Tally
from training.index.libraries import Artifact, fetch, listed_artifacts
from training.index.merging import Catalog, split_versions
from training.index.split import sources
from training.index.usage import Usage, usages
from training.index.writing import replace_tables, write_index
from training.progress import counted
from training.sources import Source


def cached(path: Path, lines: Callable[[], Iterable[str]]) -> list[str]:
    if not path.exists():
        path.write_text("".join(line + "\n" for line in lines()), encoding="utf-8")
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def described(work: Path, name: str, read: Callable[[], Iterable[ClassInfo]]) -> list[ClassInfo]:
    path = work / (re.sub("[:/]", "-", name) + ".tsv")
    lines = cached(path, lambda: (f"{info.name}\t{encode(info)}" for info in read()))
    return [decode(*line.split("\t")) for line in lines]


def add_libraries(catalog: Catalog, artifacts: list[Artifact], folder: Path, work: Path) -> None:
    jars, downloads = folder / "jars", folder / "downloads"
    fetch([*artifacts, android.PLATFORM, android.OLD_PLATFORM], jars)
    for artifact in counted(artifacts, "jars"):
        catalog.add_jar(artifact, artifact.open(jars))
    catalog.add_classes(described(work, "android", partial(android.platform, jars, downloads)))
    catalog.add_jar(android.OLD_PLATFORM, android.OLD_PLATFORM.open(jars), "android")
    for library in android.LIBRARIES:
        catalog.add_classes(described(work, library, partial(android.stubs, library, downloads)))


def count_usage(tally: Tally, corpus: list[Source], work: Path) -> None:
    for source in counted(corpus, "usage"):
        path = work / (source.name.replace("/", "-") + ".jsonl")
        lines = cached(path, partial(map, json.dumps, usages(source)))
        tally.add_repository(source.name, [Usage(*json.loads(line)) for line in lines])


def build(home: Path, clones: Path, folder: Path, out: Path) -> None:
    work = folder / f"format{FORMAT}"
    work.mkdir(parents=True, exist_ok=True)
    modules = module_tables(jdk.modules(home))
    platform = described(work, "jdk", partial(jdk.classes, home))
    catalog, artifacts = Catalog(), list(listed_artifacts())
    catalog.add_classes(info for info in platform if info.exact)
    add_libraries(catalog, artifacts, folder, work)
    tally = Tally(catalog)
    count_usage(tally, sources(clones, "train"), work)
    practice = tally.copy()
    count_usage(tally, sources(clones, "weigh"), work)
    popularity = tally.popularity()
    kept = catalog.worth_keeping(popularity)
    typed = list(kept.values())
    # In the JDK's packages, what it does not describe is a preview that is gone, or a mistake.
    kept |= {one.name: one for one in tally.used_classes() if package_of(one.name) not in modules["module"]}
    tables = tally.tables(typed) | modules
    # What the JDK no longer exports comes in after the counts, which would make guesses of it.
    kept |= {info.name: info for info in platform if info.name not in catalog}
    tables["described"] = {package_of(name): {"": 1} for name in catalog.whole}
    newest = {f"{one.group}:{one.name}": one.version for one in reversed(artifacts)}
    tables["version"] = split_versions(kept.values(), newest)
    tables["contents"] = package_table(kept, popularity)
    write_index(out, kept.values(), tables)
    replace_tables(shutil.copyfile(out, folder / "practice.sqlite"), practice.tables(typed))
    print(f"{len(kept)} classes, {sum(info.kind == 'used' for info in kept.values())} known only from use")


def main() -> None:
    parser = argparse.ArgumentParser(prog="training.index", description="Builds the API index.")
    parser.add_argument("--jdk", type=Path, required=True, help="the home of a JDK 25")
    parser.add_argument("--clones", type=Path, required=True, help="a folder of OWNER+NAME clones")
    parser.add_argument("--work", type=Path, required=True, help="a folder for what is read, to resume from")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    # Nearly all that is read is kept, so looking for garbage would only double the time.
    gc.disable()
    try:
        build(options.jdk, options.clones, options.work, options.out)
    except (OSError, CalledProcessError) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
