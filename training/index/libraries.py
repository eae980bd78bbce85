"""The libraries that the index describes, and their jars, which Maven fetches by coordinate.

A row of `libraries.tsv` has a group, a version (with `:aar`, or `:jar:CLASSIFIER`, where that is needed),
artifacts, and the packages to take whole: `a.b` is one package, `a.b.*` also those below it, `*` all and `-`
none. From the other packages only what the corpus imports is taken. Of two releases, the newer comes first.
"""

import csv
import io
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

LISTING = Path(__file__).with_name("libraries.tsv")
_POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>index</groupId><artifactId>jars</artifactId><version>1</version>
  <build><plugins><plugin>
    <artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version>
    <configuration><artifactItems>{}</artifactItems></configuration>
  </plugin></plugins></build>
</project>"""


class Artifact(NamedTuple):
    group: str
    name: str
    version: str
    type: str = "jar"
    classifier: str = ""
    packages: tuple[str, ...] = ("*",)

    @property
    def coordinate(self) -> str:
        return f"{self.group}:{self.name}:{self.version}"

    def path(self, folder: Path) -> Path:
        stem = "-".join(filter(None, (self.name, self.version, self.classifier)))
        return folder / self.group / f"{stem}.{self.type}"

    def open(self, folder: Path) -> ZipFile:
        archive = ZipFile(self.path(folder))
        return ZipFile(io.BytesIO(archive.read("classes.jar"))) if self.type == "aar" else archive

    def takes_whole(self, package: str) -> bool:
        return any(
            f"{package}.".startswith(one[:-1]) if one.endswith("*") else package == one
            for one in self.packages
        )


def listed_artifacts(listing: Path = LISTING) -> Iterator[Artifact]:
    with listing.open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            version, type_, classifier = (*row["version"].split(":"), "", "")[:3]
            packages = tuple(row["packages"].split())
            for name in row["artifacts"].split():
                yield Artifact(row["group"], name, version, type_ or "jar", classifier, packages)


def fetch(artifacts: Iterable[Artifact], folder: Path) -> None:
    """Brings those that `folder` lacks. Maven keeps its local repository beside that."""
    items = [
        f"<artifactItem><groupId>{one.group}</groupId><artifactId>{one.name}</artifactId>"
        f"<version>{one.version}</version><type>{one.type}</type><classifier>{one.classifier}</classifier>"
        f"<outputDirectory>{one.group}</outputDirectory></artifactItem>"
        for one in artifacts
        if not one.path(folder).exists()
    ]
    if items:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "pom.xml").write_text(_POM.format("".join(items)), encoding="utf-8")
        repository = f"-Dmaven.repo.local={folder.resolve().with_name('repository')}"
        subprocess.run(["mvn", "-B", "-q", repository, "dependency:copy"], cwd=folder, check=True)
