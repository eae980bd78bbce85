"""Which libraries a project's folders and build files give its sources."""

import os
from zipfile import ZipFile

import pytest

from lenient_core.classpath.files import Files
from lenient_core.classpath.index import shipped_index
from lenient_core.classpath.jars import Jar
from lenient_core.classpath.project import project_of
from lenient_core.classpath.signatures import ClassInfo

SOURCE = "shop/app/src/main/java/p/A.java"
MAVEN, GRADLE = ".m2/repository", ".gradle/caches/modules-2/files-2.1"


@pytest.fixture
def libraries(tmp_path, monkeypatch):
    """Writes files into a home folder, and gives the libraries of a source file there."""
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.delenv("GRADLE_USER_HOME", raising=False)

    def find(files, source=SOURCE, package="p"):
        for name, text in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if text is None:
                ZipFile(path, "w").close()
            else:
                path.write_bytes(text.encode())
        return project_of(tmp_path / source, package, Files())

    return find


def coordinate(text):
    tags = ("groupId", "artifactId", "version", "scope")
    return "".join(f"<{tag}>{part}</{tag}>" for tag, part in zip(tags, text.split(":"), strict=False))


def pom(own, uses="", manages="", parent="", properties=""):
    def listed(texts):
        items = "".join(f"<dependency>{coordinate(text)}</dependency>" for text in texts.split())
        return f"<dependencies>{items}</dependencies>"

    return f"""<project xmlns="http://maven.apache.org/POM/4.0.0">
        {parent and f"<parent>{coordinate(parent)}</parent>"}{coordinate(own)}{listed(uses)}
        <properties>{properties}</properties>
        <dependencyManagement>{listed(manages)}</dependencyManagement>
        <build><plugins><plugin>{listed("not:ours:1")}</plugin></plugins></build></project>"""


def declared(found):
    return " ".join(":".join(filter(None, each)) for each in found.libraries.declared)


@pytest.mark.parametrize(
    ("source", "package", "jars"),
    [
        (SOURCE, "p", ["a.jar", "b.jar"]),
        ("loose/p/A.java", "p", ["c.jar"]),
        ("loose/other/A.java", "", []),
        ("src/A.java", "", []),
    ],
)
def test_jars_in_lib(libraries, source, package, jars):
    names = ["shop/app/lib/a.jar", "shop/app/lib/more/b.jar", "loose/lib/c.jar", "lib/d.jar"]
    assert [
        jar.path.name for jar in libraries(dict.fromkeys(names), source, package).jars if isinstance(jar, Jar)
    ] == jars


def test_versions_come_from_properties_parents_and_imports(libraries):
    uses = "a:own:${v} a:sibling:${project.version} a:managed a:imported a:range:[1,2) a:circle:${c} ..:x:1"
    found = libraries(
        {
            "shop/app/pom.xml": pom("s:app", uses, parent="s:shop:7", properties="<v>2</v><c>${c}${c}</c>"),
            "shop/pom.xml": pom("s:shop:7", "a:inherited:${v}", "a:bom:1:import", "o:base:1", "<v>1</v>"),
            f"{MAVEN}/o/base/1/base-1.pom": pom("o:base:1", manages="a:managed:3"),
            f"{GRADLE}/a/bom/1/f00d/bom-1.pom": pom(
                "a:bom:1", manages="a:imported:4 a:managed:9 a:bom:1:import"
            ),
        }
    )
    assert declared(found) == (
        "a:own:2 a:sibling:7 a:managed:3 a:imported:4 a:range a:circle a:inherited:2 s:shop:7 o:base:1"
    )


SCRIPT = """
plugins { id 'org.springframework.boot' version '2.7.0' }
def own = '2'
repositories { maven { url 'https://example.org/maven' } }
dependencies {
    implementation 'a:plain:1' // implementation 'a:remark:1'
    /* api 'a:old:1' */
    testImplementation("a:variable:$own") { exclude group: 'a', module: 'excluded' }
    api "a:property:${shared}", 'a:second:1.+'
    compileOnly group: 'a', name: 'named',
        version: own
    implementation(libs.some.thing)
    implementation libs.bundles.both
    implementation project(':core')
    classpath 'a:plugin:1'
}
"""
CATALOG = """
[versions]
v = "5"
[libraries]
some-thing = { module = "a:alias", version.ref = "v" }
other = "a:other:6"
[bundles]
both = ["some-thing", "other"]
"""


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", " \r\n")])
def test_a_gradle_script(libraries, saved):
    files = {
        "shop/app/build.gradle": SCRIPT,
        "shop/settings.gradle": "include 'app'",
        "shop/gradle.properties": "shared=3\n",
        "shop/gradle/libs.versions.toml": CATALOG,
    }
    assert declared(libraries({name: saved(text) for name, text in files.items()})) == (
        "a:plain:1 a:variable:2 a:property:3 a:second a:named:2 a:alias:5 a:other:6 "
        "org.springframework.boot:spring-boot-dependencies:2.7.0"
    )


@pytest.mark.parametrize(
    ("build", "text", "file", "exact"),
    [
        ("pom.xml", pom("s:app", "a.b:c:1.9"), "c-1.9.jar", True),
        ("pom.xml", pom("s:app", "a.b:c:2"), "c-1.10.jar", False),
        ("pom.xml", pom("s:app", "a.b:c"), "c-1.10.jar", False),
        ("build.gradle.kts", 'dependencies { api("a.b:c:1.10") }', "c-1.10.jar", True),
        ("build.gradle.kts", 'dependencies { api("a.b:c:1.9") }', "c-1.9.jar", False),
    ],
)
def test_a_cached_jar_is_exact_only_in_the_version_that_the_build_uses(libraries, build, text, file, exact):
    cached = dict.fromkeys([f"{MAVEN}/a/b/c/1.9/c-1.9.jar", f"{GRADLE}/a.b/c/1.10/f00d/c-1.10.jar"])
    [jar] = libraries({f"shop/app/{build}": text} | cached).jars
    assert (jar.path.name, jar.library, jar.exact) == (file, "a.b:c", exact)


@pytest.mark.parametrize(
    ("uses", "namespace"),
    [
        ("javax.servlet:javax.servlet-api:4.0.1", "javax"),
        ("jakarta.persistence:jakarta.persistence-api:2.2.3", "javax"),
        ("org.springframework.boot:spring-boot:3.1.0 javax.xml.bind:jaxb-api:2.3.1", "jakarta"),
        ("jakarta.mail:jakarta.mail-api", "jakarta"),
        ("junit:junit:4.12", None),
    ],
)
def test_the_namespace(libraries, uses, namespace):
    assert libraries({"shop/app/pom.xml": pom("s:app", uses)}).libraries.namespace == namespace


def test_what_a_build_declares(libraries):
    uses = "junit:junit:4.12 org.apache.commons:commons-lang3:3.9 com.amazonaws:aws-java-sdk-s3:1.12.1"
    found = libraries({"shop/app/pom.xml": pom("s:app", uses)})
    names = {
        "org.junit.Test": True,
        "org.junit.jupiter.api.Test": False,
        "org.apache.commons.lang3.StringUtils": True,
        "org.apache.commons.text.WordUtils": False,
        "com.amazonaws.services.s3.model.S3Object": True,
        "software.amazon.awssdk.services.s3.model.S3Object": False,
    }
    assert {
        name: found.libraries.declares(shipped_index().get(name) or ClassInfo(name, "used")) for name in names
    } == names


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({"shop/app/pom.xml": "<project>"}, "pom.xml: it is not valid XML"),
        ({"shop/app/pom.xml": " " * 2_000_001}, "pom.xml: it is over 2 MB"),
        (
            {"shop/app/build.gradle": "", "shop/app/gradle/libs.versions.toml": "libraries = 1"},
            "version catalog",
        ),
        ({"shop/app/lib/bad.jar": "text"}, "bad.jar is not a jar"),
    ],
    ids=["xml", "size", "catalog", "jar"],
)
def test_what_cannot_be_read_is_named_and_the_rest_is_kept(libraries, files, problem):
    found = libraries(files | {"shop/app/lib/good.jar": None})
    assert [jar.path.name for jar in found.jars if isinstance(jar, Jar)] == ["good.jar"]
    assert [message[-len(problem) :] for message in found.notices] == [problem]


def test_a_changed_parent_is_read_again(libraries, tmp_path):
    before = libraries({"shop/app/pom.xml": pom("s:app", parent="s:shop:1"), "shop/pom.xml": pom("s:shop:1")})
    assert declared(before) == "s:shop:1"
    (tmp_path / "shop/pom.xml").write_text(pom("s:shop:1", "a:new:1"))
    os.utime(tmp_path / "shop/pom.xml", (1, 1))
    assert declared(libraries({})) == "a:new:1 s:shop:1"


@pytest.mark.parametrize(
    ("files", "jars"),
    [
        ({"work/+libs/a.jar": None, "work/b.jar": None}, ["a.jar", "b.jar"]),
        (
            {
                "work/.vscode/settings.json": "{ // Jars\n"
                '"java.project.referencedLibraries": ["kit/**/a*.jar",], }',
                "work/kit/deep/a.jar": None,
                "work/kit/b.jar": None,
            },
            ["a.jar"],
        ),
        (
            {
                "work/.classpath": '<classpath><classpathentry kind="src" path=""/>'
                '<classpathentry kind="lib" path="../kit/a.jar"/></classpath>',
                "kit/a.jar": None,
            },
            ["a.jar"],
        ),
        ({"work/build.gradle": "dependencies { api files('kit/a.jar') }", "work/kit/a.jar": None}, ["a.jar"]),
        (
            {"work/pom.xml": pom("s:app", "a:b:2"), "work/lib/b-1.jar": None, f"{MAVEN}/a/b/2/b-2.jar": None},
            ["b-2.jar", "b-1.jar"],
        ),
    ],
    ids=["bluej", "vscode", "eclipse", "gradle", "leftover"],
)
def test_where_jars_are_named(libraries, files, jars):
    assert [jar.path.name for jar in libraries(files, "work/A.java", "").jars if isinstance(jar, Jar)] == jars


def test_gradle_takes_the_newest_version_that_anything_asks_for(libraries):
    files = {
        "shop/app/build.gradle": "dependencies { api 'a:log:1'; api('a:web:1') { exclude module: 'old' } }",
        f"{GRADLE}/a/web/1/f00d/web-1.pom": pom("a:web:1", "a:log:2 a:old:1 a:driver:1:runtime"),
    }
    jars = [
        f"{GRADLE}/a/{one}/beef/{one.replace('/', '-')}.jar"
        for one in "web/1 log/1 log/2 old/1 driver/1".split()
    ]
    assert [jar.path.stem for jar in libraries(files | dict.fromkeys(jars)).jars] == ["log-2", "web-1"]


def compiler(settings):
    plugin = f"<artifactId>maven-compiler-plugin</artifactId><configuration>{settings}</configuration>"
    return f"<project><build><plugins><plugin>{plugin}</plugin></plugins></build></project>"


@pytest.mark.parametrize(
    ("name", "text", "release", "api"),
    [
        ("pom.xml", pom("s:app", properties="<maven.compiler.release>11</maven.compiler.release>"), 11, 11),
        ("pom.xml", compiler("<source>1.8</source>"), 8, None),
        (
            "pom.xml",
            compiler("<release>21</release><compilerArgs><arg>--enable-preview</arg></compilerArgs>"),
            None,
            None,
        ),
        (
            "pom.xml",
            pom(
                "s:app", parent="b:spring-boot-starter-parent:3", properties="<java.version>17</java.version>"
            ),
            17,
            None,
        ),
        ("build.gradle", "sourceCompatibility = 1.8", 8, None),
        ("build.gradle", "java { sourceCompatibility JavaVersion.VERSION_1_8 }", 8, None),
        ("build.gradle", "def level = 11\ntasks.withType(JavaCompile) { options.release = level }", 11, 11),
        ("build.gradle", "sourceCompatibility = chosen()", None, None),
        ("build.gradle.kts", "java.toolchain { languageVersion.set(JavaLanguageVersion.of(21)) }", 21, 21),
        (
            ".classpath",
            '<classpath><classpathentry kind="src" path="src/main/java"/>'
            '<classpathentry kind="con" path="JRE/JavaSE-17"/></classpath>',
            17,
            None,
        ),
        ("nbproject/project.properties", "javac.source=1.8\n", 8, None),
        ("build.xml", '<project><javac srcdir="src" release="11"/></project>', 11, None),
    ],
)
def test_the_release(libraries, name, text, release, api):
    project = libraries({f"shop/app/{name}": text})
    assert (project.release, project.api_release) == (release, api)


@pytest.mark.parametrize(
    ("text", "has_lombok"),
    [
        ("dependencies { compileOnly 'org.projectlombok:lombok:1.18.42' }", True),
        ("plugins { id 'io.freefair.lombok' version '8.6' }", True),
        ("dependencies { api 'junit:junit:4.13' }", False),
    ],
)
def test_lombok(libraries, text, has_lombok):
    setup = libraries({"shop/app/build.gradle": text}).setup
    names = [*setup.processors, *(one.artifact for one in setup.declared)]
    assert any("lombok" in name for name in names) == has_lombok
