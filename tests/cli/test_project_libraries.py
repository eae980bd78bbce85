"""A project's jars and build file reach the user of the commands."""

import json
import os
import shutil
import subprocess
from zipfile import ZipFile

import pytest

POM = """<project><groupId>me</groupId><artifactId>app</artifactId><dependencies>
<dependency><groupId>com.acme</groupId><artifactId>till</artifactId><version>1.0</version></dependency>
<dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13</version></dependency>
<dependency><groupId>javax.servlet</groupId><artifactId>servlet-api</artifactId></dependency>
</dependencies></project>"""
CACHED = "home/.m2/repository/com/acme/till/1.0/till-1.0.jar"
SOURCE = "app/src/main/java/p/A.java"


@pytest.fixture(scope="module")
def jar(jdk25, tmp_path_factory):
    folder = tmp_path_factory.mktemp("till")
    (folder / "Till.java").write_text("package com.acme; public class Till { public long total; }")
    (folder / "Logger.java").write_text(
        "package com.acme; public class Logger { public void info(String s) {} }"
    )
    javac = [jdk25 / "bin" / "javac", "-J-XX:TieredStopAtLevel=1", "-d", ".", "Till.java", "Logger.java"]
    subprocess.run(javac, cwd=folder, check=True)
    with ZipFile(folder / "till.jar", "w") as archive:
        for file in folder.rglob("*.class"):
            archive.write(file, file.relative_to(folder))
    return folder / "till.jar"


@pytest.fixture
def run(cli, tmp_path):
    """Writes texts and copies jars into a project, and runs a command on its one source."""

    def run(files, *command):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content) if isinstance(content, str) else shutil.copy(content, path)
        home = dict.fromkeys(("HOME", "USERPROFILE", "GRADLE_USER_HOME"), str(tmp_path / "home"))
        done = cli(*command, "--format", "json", SOURCE, env=os.environ | home)
        return json.loads(done.stdout)[0], done.stderr

    return run


@pytest.mark.parametrize("place", ["app/lib/till.jar", CACHED])
def test_a_jar_counts_as_known(run, jar, place):
    text = "package p; import com.acme.Till; class A { long n = new Till().total; }"
    files = {"app/pom.xml": POM, place: jar, SOURCE: text}
    [total] = [name for name in run(files, "types")[0]["names"] if name["text"] == "total"]
    assert total["types"] == [{"type": "long", "confidence": 1, "source": "index"}]


def test_the_build_file_steers_the_imports(run, jar):
    text = "package p; class A { Till t; Logger l = LoggerFactory.getLogger(A.class);"
    text += " @Test void f(HttpServlet s) {} }"
    record, _ = run({"app/pom.xml": POM, CACHED: jar, SOURCE: text}, "types")
    assert record["imports"] == [
        "com.acme.Till",
        "javax.servlet.http.HttpServlet",
        "org.junit.Test",
        "org.slf4j.Logger",
        "org.slf4j.LoggerFactory",
    ]


@pytest.mark.parametrize("arguments", [["types"], ["check", "--imports"], ["check", "--compile"]])
def test_what_cannot_be_read_is_named(run, arguments):
    files = {"app/pom.xml": "<project>", "app/lib/bad.aar": "text", SOURCE: "package p; class A {}"}
    _, messages = run(files, *arguments)
    assert "bad.aar is not a jar" in messages
    assert "pom.xml" in messages


USES_TILL = "package p; import com.acme.Till; class A { long n = new Till().totl; }"


def codes(record):
    return [one["code"] for one in record["diagnostics"]]


def test_what_went_unchecked_is_counted_with_its_remedy(run, cli):
    record, _ = run({"app/pom.xml": POM, SOURCE: USES_TILL}, "check", "--compile")
    remedy = "run `mvn dependency:resolve`"
    assert record["unchecked"] == [
        {"kind": "library", "subject": "com.acme:till", "remedy": remedy, "uses": 1}
    ]
    assert cli("check", "--compile", "app").stderr.splitlines()[1:] == [
        "Not checked: 1 use of a class that cannot be seen.",
        "  1 not on this machine: com.acme:till. Run `mvn dependency:resolve`.",
    ]


@pytest.mark.parametrize("given", ["kit/till.jar", "kit/*", "app/class-path.txt"])
def test_an_exact_class_path_overrules_the_build(run, jar, given):
    text = f"{USES_TILL} class B {{ org.absent.Thing thing; }}"
    files = {
        "app/pom.xml": POM,
        "kit/till.jar": jar,
        "app/class-path.txt": "../kit/till.jar\r\n",
        SOURCE: text,
    }
    record, _ = run(files, "check", "--compile", "--class-path", given)
    assert (len(codes(record)), record["unchecked"]) == (2, [])


def test_the_folder_that_is_checked_holds_the_other_source_roots(cli, tmp_path):
    for name, text in {"app/p/A.java": "class A { B b; }", "common/p/B.java": "class B { }"}.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(f"package p; {text}")
    assert cli("check", "--compile", ".").stderr == "Checked 2 files: no errors.\n"
