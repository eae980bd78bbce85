"""Class files and build files with random damage are read or refused, and the check goes on."""

import random
import subprocess
from contextlib import suppress

import pytest

from lenient_core import analyze, check_compilation
from lenient_core.classpath.classfile import read_class
from lenient_core.classpath.files import Files
from lenient_core.classpath.project import project_of

SOURCE = """import java.util.*;
public class Shop<T extends Number & Comparable<T>> extends ArrayList<T> {
    public static final long BIG = 1L << 40;
    public Map<String, ? super T[]> stock;
    public <E extends Exception> List<? extends T> sell(long id, String... items) throws E { return null; }
}"""
USE = "class Main { Object all(Shop<Integer> s) { s.stock.clear(); return s.sell(Shop.BIG).get(0); } }"
BUILD_FILES = {
    "pom.xml": """<project><parent><groupId>a</groupId><artifactId>b</artifactId><version>1</version>
<relativePath>../pom.xml</relativePath></parent><artifactId>app</artifactId>
<modules><module>.</module></modules>
<properties><v>${w}</v><w>[1,2)</w><maven.compiler.release>11</maven.compiler.release></properties>
<dependencies><dependency><groupId>a</groupId><artifactId>c</artifactId><version>${v}</version>
<scope>system</scope>
<systemPath>${basedir}/c.jar</systemPath></dependency></dependencies>
<build><sourceDirectory>src</sourceDirectory></build>
<profiles><profile><activation><jdk>[9,)</jdk>
<file><exists>x</exists></file>
</activation></profile></profiles></project>""",
    "build.gradle": """plugins { id 'java' }
apply from: "$rootDir/build.gradle"
ext.v = '1'
sourceSets.main.java.srcDirs = ['src', "$buildDir/made"]
java { toolchain.languageVersion = JavaLanguageVersion.of(17) }
dependencies { api("a:b:${v}") { exclude group: 'c' };
api project(':x'), libs.one; api fileTree(dir: 'libs') }""",
    "settings.gradle": """include ':x', 'y:z'\nproject(':x').projectDir = file("$rootDir/src")""",
    "gradle/libs.versions.toml": """[versions]\nv = { strictly = "1" }\n[libraries]
one = { module = "a:b", version.ref = "v" }\n[bundles]\nall = ["one"]
[plugins]
p = { id = "q", version = "2" }""",
    ".classpath": """<classpath><classpathentry kind="src" path="src"/>
<classpathentry kind="src" path="/other"/>
<classpathentry kind="lib" path="lib/a.jar"/><classpathentry kind="con" path="x/JavaSE-1.8"/></classpath>""",
    ".vscode/settings.json": """{"java.project.referencedLibraries":
{"include": ["lib/**/*.jar", "/a.jar"]}}""",
}
PIECES = [*"{}()[]<>\"'$/\\.:*=,;\n\0", "${", "..", "", "é"]


@pytest.fixture(scope="module")
def compiled(jdk25, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    (folder / "Shop.java").write_text(SOURCE)
    subprocess.run(
        [jdk25 / "bin/javac", "-J-XX:TieredStopAtLevel=1", "-g", "Shop.java"], cwd=folder, check=True
    )
    return (folder / "Shop.class").read_bytes()


def damaged(whole, pieces, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(whole))
        whole = whole[:at] + chance.choice(pieces) + whole[at + chance.choice((1, 1, 1, 1, 0, 9)) :]
    return whole


def errors_with(folder, data):
    (folder / "Shop.class").write_bytes(data)
    return [one.code for one in check_compilation(analyze(USE), file=folder / "Main.java").diagnostics]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"<E:Ljava/lang/Exception;>", b"<E:Ljava/lang/Exception;;"),
        (b"java/util/Map", b"java/u\0il/Map"),
        (b"", b""),
    ],
    ids=["signature without its end", "NUL in a name", "whole"],
)
def test_a_damaged_class_is_known_by_its_name(compiled, tmp_path, old, new):
    assert old in compiled
    assert errors_with(tmp_path, compiled.replace(old, new)) == []


def test_class_files(compiled, tmp_path):
    chance, read = random.Random(0), []
    pieces = [bytes([byte]) for byte in b"<>:;.[()*+-^TL\0\1\xff"]
    for _ in range(1500):
        with suppress(ValueError):
            read_class(data := damaged(compiled, pieces, chance))
            read.append(data)
    assert 100 < len(read) < 1400
    for data in read[:15]:
        errors_with(tmp_path, data)


@pytest.mark.parametrize("name", BUILD_FILES)
def test_build_files(tmp_path, name, rounds=60):
    chance, file = random.Random(0), tmp_path / "src/p/A.java"
    others = {one: text for one, text in BUILD_FILES.items() if "gradle" in one and "gradle" in name}
    for _ in range(rounds):
        texts = others | {name: damaged(BUILD_FILES[name], PIECES, chance), ".git/HEAD": ""}
        files = Files({tmp_path / one: text for one, text in texts.items()} | {file: "package p;"})
        project = project_of(file, "p", files)
        assert project.file_named("p", "A") == file
        assert all(isinstance(one, str) for one in project.notices)
        assert project in project.users()
