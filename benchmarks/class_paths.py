"""Compares each Maven module's class path with the one that Maven itself resolves.

python -m benchmarks.class_paths PROJECT... --home FOLDER [--reuse]

Maven loads a project's build extensions, so name only projects that you trust. It fills a repository in the
given home folder, and writes `target/compile.classpath` and `target/test.classpath` into each module.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from lenient_core.classpath.builds import maven
from lenient_core.classpath.builds.description import SourceSet
from lenient_core.classpath.builds.pom import POM, read_pom
from lenient_core.classpath.files import Files

_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath"


def installed_jars(project: Path, repository: Path) -> dict[Path, SourceSet]:
    """Where `mvn install` would put the classes of each source set."""
    files, found = Files(), {}
    for module in maven.modules(files, project):
        group, artifact, version = read_pom(files, module / POM).coordinate
        folder = repository.joinpath(*group.split("."), artifact, version)
        for source_set, ending in zip(maven.source_sets(files, module), (".jar", "-tests.jar"), strict=True):
            found[folder / f"{artifact}-{version}{ending}"] = source_set
    return found


def ask_maven(project: Path, repository: Path) -> None:
    """Empty jars stand for the modules, which then need not be built."""
    for path in installed_jars(project, repository):
        path.parent.mkdir(parents=True, exist_ok=True)
        ZipFile(path, "a").close()
    for scope in ("compile", "test"):
        command = [
            "mvn",
            "--batch-mode",
            "--quiet",
            "--fail-never",
            f"-Dmaven.repo.local={repository}",
        ]
        command += [_GOAL, f"-DincludeScope={scope}", f"-Dmdep.outputFile=target/{scope}.classpath"]
        subprocess.run(command, cwd=project, check=False)


def differences(project: Path, repository: Path) -> Iterator[tuple[SourceSet, str]]:
    """For each source set that Maven resolved, how its jars, their order or its modules differ from ours."""
    files, own = Files(), installed_jars(project, repository)
    for source_set in own.values():
        answer = source_set.module / f"target/{'test' if source_set.is_test else 'compile'}.classpath"
        if not answer.exists():
            continue
        paths = [
            Path(one) for one in answer.read_text("utf-8").split(os.pathsep) if one.endswith((".jar", ".aar"))
        ]
        # A module's own jar lies in its folder, if it has been built.
        by_name = {path.name: one for path, one in own.items()}
        modules = {by_name[one.name] for one in paths if one.name in by_name}
        jars = [one for one in paths if one.name not in by_name]
        setup = maven.setup(files, source_set)
        ours = [one.path for one in setup.artifacts]
        seen = {one for one in setup.sees if one.module != source_set.module}
        found = [f"lacks {one.name}" for one in jars if one not in ours]
        found += [f"adds {one.name}" for one in ours if one not in jars]
        found += [f"differs on {one.module.name}" for one in seen ^ modules]
        found += [f"misses {one.library}" for one in setup.missing]
        yield source_set, ", ".join(found) or ("" if jars == ours else "has another order")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", type=Path, nargs="+", help="folders with a pom.xml")
    parser.add_argument("--home", type=Path, required=True, help="a folder to stand for the home folder")
    parser.add_argument("--reuse", action="store_true", help="keep Maven's answers from the last run")
    options = parser.parse_args()
    home = options.home.resolve()
    os.environ.update(HOME=str(home), USERPROFILE=str(home))
    repository, results = home / ".m2/repository", []
    for project in map(Path.resolve, options.projects):
        if not options.reuse:
            ask_maven(project, repository)
        found = list(differences(project, repository))
        results += found
        print(f"{project.name}: {sum(not one for _, one in found)} of {len(found)} class paths are Maven's")
        for source_set, difference in found:
            if difference:
                print(f"  {source_set.module.name}/{source_set.name} {difference}")
    sys.exit(1 if not results or any(one for _, one in results) else 0)


if __name__ == "__main__":
    main()
