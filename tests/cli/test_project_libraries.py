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
