"""Maven judges our class paths, on a small build whose libraries are made here."""

import shutil
from zipfile import ZipFile

import pytest

from benchmarks.class_paths import ask_maven, differences
from lenient_core.classpath.files import Files
from lenient_core.classpath.project import project_of


def dependencies(text):
    """Each is `artifact:version:scope`, and may go on with `?` for optional, `-excluded` or `@type`."""
    found = ""
    for one in text.split():
        one, _, kind = one.partition("@")
        one, _, excluded = one.partition("-")
        parts = zip(("artifactId", "version", "scope"), one.rstrip("?").split(":"), strict=False)
        found += "<dependency><groupId>t</groupId>" + "".join(
            f"<{tag}>{part}</{tag}>" for tag, part in parts if part
        )
        found += "<optional>true</optional>" * one.endswith("?") + (kind and f"<type>{kind}</type>")
        exclusion = f"<exclusion><groupId>t</groupId><artifactId>{excluded}</artifactId></exclusion>"
        found += (excluded and f"<exclusions>{exclusion}</exclusions>") + "</dependency>"
    return f"<dependencies>{found}</dependencies>"


def pom(name, uses="", manages="", more=""):
    artifact, version = name.split(":")
    return f"""<project><modelVersion>4.0.0</modelVersion><groupId>t</groupId>
        <artifactId>{artifact}</artifactId><version>{version}</version>{dependencies(uses)}{more}
        <dependencyManagement>{dependencies(manages)}</dependencyManagement></project>"""


def profile(name, activation, uses):
    return f"<profile><id>{name}</id><activation>{activation}</activation>{dependencies(uses)}</profile>"


PARENT = "<parent><groupId>t</groupId><artifactId>all</artifactId><version>1</version></parent>"
BY_DEFAULT = "<activeByDefault>true</activeByDefault>"
LIBRARIES = {
    **dict.fromkeys(
        "log:1 log:2 log:3 text:1 text:2 extra:1 unwanted:1 driver:1 old:1 new:1 usual:1".split(), ()
    ),
    "web:1": ("deep:1 log:1 extra:1? unwanted:1 driver:1:runtime old:1:test",),
    "deep:1": ("log:2 text:1",),
    "check:1": ("deep:1 new:1",),
    "bom:1": ("", "text:2 log:3", "<packaging>pom</packaging>"),
    "moved:1": (
        "",
        "",
        "<distributionManagement><relocation>"
        "<artifactId>old</artifactId></relocation></distributionManagement>",
    ),
}
MODULES = {
    ".": pom(
        "all:1",
        "check:${v}:test",
        "web:1 log:1",
        "<packaging>pom</packaging><properties><v>1</v></properties>"
        "<modules><module>core</module><module>app</module><module>tool</module></modules>",
    ),
    "core": pom(
        "core:1",
        "web-unwanted moved:1:provided",
        more=f"{PARENT}<profiles>{profile('a', BY_DEFAULT, 'usual:1')}</profiles>",
    ),
    "app": pom("app:1", "core:${project.version} core:1:test@test-jar", "bom:1:import@pom", PARENT),
    "tool": pom(
        "tool:1",
        "deep:1:runtime text:[2]",
        more=f"""<profiles>{profile("a", BY_DEFAULT, "usual:1")}{profile("b", "<jdk>[11,)</jdk>", "new:1")}
            {profile("c", "<jdk>1.8</jdk>", "old:1")}</profiles>""",
    ),
}


@pytest.fixture
def repository(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    for name, parts in LIBRARIES.items():
        folder = tmp_path.joinpath(".m2/repository/t", *name.split(":"))
        folder.mkdir(parents=True)
        (folder / f"{name.replace(':', '-')}.pom").write_text(pom(name, *parts))
        ZipFile(folder / f"{name.replace(':', '-')}.jar", "w").close()
    versions = "<metadata><versioning><versions><version>2</version></versions></versioning></metadata>"
    (tmp_path / ".m2/repository/t/text/maven-metadata-local.xml").write_text(versions)
    for name, text in MODULES.items():
        (tmp_path / "shop" / name).mkdir(exist_ok=True)
        (tmp_path / "shop" / name / "pom.xml").write_text(text)
    return tmp_path / ".m2/repository"


@pytest.mark.parametrize(
    ("source_set", "jars"),
    [
        ("core/src/main", "web-1 deep-1 text-1 log-1 old-1 usual-1"),
        ("app/src/main", "web-1 log-1 usual-1 deep-1 text-2"),
        ("app/src/test", "web-1 log-1 driver-1 usual-1 check-1 deep-1 text-2 new-1"),
    ],
)
def test_the_class_path(repository, tmp_path, source_set, jars):
    project = project_of(tmp_path / "shop" / source_set / "java/A.java", "", Files())
    assert [one.path.stem for one in project.jars] == jars.split()
    assert project.has_whole_class_path


def test_maven_agrees(repository, tmp_path, need, monkeypatch):
    need(shutil.which("mvn"), "Maven")
    monkeypatch.setenv("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
    ask_maven(tmp_path / "shop", repository)
    assert [difference for _, difference in differences(tmp_path / "shop", repository)] == [""] * 8
