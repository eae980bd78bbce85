"""What the shipped index says of the JDK and of libraries."""

import math
import os
import pickle
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import PureWindowsPath
from urllib.parse import urlsplit

import pytest

from lenient_core.classpath.index import DATA, Index, connect, shipped_index
from lenient_core.classpath.javadoc import javadoc_link

INDEX = shipped_index()


def rows(text):
    return [line.split() for line in text.strip().splitlines()]


def member(text):
    """`java.lang.String#split/1` is the method with one parameter; without `/`, a field."""
    owner, _, rest = text.partition("#")
    name, _, count = rest.partition("/")
    wanted = int(count) if count else None
    overloads = INDEX.get(owner).members[name]
    return next(each for each in overloads if (None if each.params is None else len(each.params)) == wanted)


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("java.lang.String", {"exact": True, "final": True, "inner": False}),
        ("java.lang.AbstractStringBuilder", {"exact": True, "public": False}),
        ("javax.swing.JFrame.AccessibleJFrame", {"public": True, "inner": True}),
        ("jdk.net.UnixDomainPrincipal", {"kind": "record", "components": ("user", "group")}),
        ("java.lang.Compiler", {"exact": False, "library": "jdk/java.base"}),
        ("org.omg.CORBA.ORB", {"exact": False}),
        ("javax.xml.bind.JAXBContext", {"exact": False}),
        ("com.google.gson.Gson", {"exact": False, "final": True}),
    ],
)
def test_a_class(name, facts):
    assert {fact: getattr(INDEX.get(name), fact) for fact in facts} == facts


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("java.lang.String#substring/2", {"param_names": ("beginIndex", "endIndex")}),
        ("java.util.Map#computeIfAbsent/2", {"param_names": ("key", "mappingFunction"), "abstract": False}),
        ("java.util.Map.Entry#setValue/1", {"param_names": ("value",), "abstract": True}),
        ("java.time.DayOfWeek#valueOf/1", {"param_names": ("name",), "static": True}),
        ("java.lang.Object#clone/0", {"access": "protected"}),
        ("java.lang.Character#MAX_VALUE", {"constant": 0xFFFF, "final": True}),
        ("java.lang.Math#PI", {"constant": math.pi}),
        ("java.time.DayOfWeek#MONDAY", {"enum_constant": True}),
        ("java.lang.Thread#suspend/0", {"removed": True}),
        ("java.lang.Thread#start/0", {"removed": False}),
    ],
)
def test_a_member(name, facts):
    assert {fact: getattr(member(name), fact) for fact in facts} == facts


def test_what_was_only_a_preview_is_absent():
    assert INDEX.get("java.lang.IO").exact
    assert INDEX.get("java.io.IO") is INDEX.get("java.lang.StringTemplate.Processor") is None
    assert "isUnnamedClass" not in INDEX.get("java.lang.Class").members


def test_removed_classes_are_not_suggested():
    assert "org.omg.CORBA.ORB" not in INDEX.counts("class", "ORB")
    assert "java.lang.Compiler" not in INDEX.classes_in("java.lang")
    assert "omg" not in INDEX.packages_in("org")


def test_packages():
    assert all(map(INDEX.has_package, ("java", "java.util", "org.junit", "org.omg.CORBA")))
    assert not any(map(INDEX.has_package, ("java.ut", "java.utils", "java.util.Map")))
    assert [INDEX.jdk_package(name) for name in ("java.util", "java", "org.junit")] == [True, False, False]
    assert INDEX.classes_in("java.util")[0] == "java.util.List"
    assert "java.util.Map.Entry" not in INDEX.classes_in("java.util")
    assert INDEX.classes_in("java.util.Map") == ["java.util.Map.Entry"]
    assert {"java", "org"} <= set(INDEX.packages_in(""))
    assert INDEX.packages_in("java.util.concurrent") == ["atomic", "locks"]
    assert "StringBuilder" in INDEX.classes_starting("S")
    assert all(name.startswith("Scann") for name in INDEX.classes_starting("Scann"))


def test_modules():
    assert INDEX.module_of("java.awt") == "java.desktop"
    assert INDEX.module_of("jdk.internal.misc") is None
    assert {"java.sql", "java.util.logging"} <= set(INDEX.module_packages("java.sql"))
    assert "java.util" not in INDEX.module_packages("java.sql")
    assert "java.util" in INDEX.module_packages("java.se")
    assert INDEX.module_packages("com.acme") == []


def test_uses_follow_chains():
    assert next(iter(INDEX.counts("uses", "java.io.PrintStream"))) == "println"
    assert "collect" in list(INDEX.counts("uses", "java.util.stream.Stream"))[:3]


COORDINATES = """
    org.openqa.selenium.WebDriver org.seleniumhq.selenium:selenium-api:4.53.0
    org.openqa.selenium.chrome.ChromeDriver org.seleniumhq.selenium:selenium-chrome-driver:4.53.0
    org.jetbrains.annotations.NotNull org.jetbrains:annotations:26.1.0
    javax.validation.constraints.NotNull javax.validation:validation-api:2.0.1.Final
    org.junit.platform.suite.api.Suite org.junit.platform:junit-platform-suite-api:6.1.3
    org.apache.http.entity.mime.MultipartEntityBuilder org.apache.httpcomponents:httpmime:4.5.14
    javax.ws.rs.GET javax.ws.rs:javax.ws.rs-api:2.1.1
    jakarta.ws.rs.GET jakarta.ws.rs:jakarta.ws.rs-api:4.0.0
    org.apache.commons.logging.Log commons-logging:commons-logging:1.4.0
    org.springframework.web.client.RestTemplate org.springframework:spring-web:7.1.0
    org.hibernate.Criteria org.hibernate:hibernate-core:5.6.15.Final
    org.mockito.Matchers org.mockito:mockito-core:1.10.19
"""


@pytest.mark.parametrize(("name", "coordinate"), rows(COORDINATES))
def test_a_coordinate(name, coordinate):
    library = INDEX.get(name).library
    assert f"{library}:{INDEX.version_of(library, name)}" == coordinate


LINKS = """
    java.util.Map.Entry /25/docs/api/java.base/java/util/Map.Entry.html
    java.util.List#addAll/2 /java/util/List.html#addAll%28int,java.util.Collection%29
    java.util.Arrays#asList/1 /Arrays.html#asList%28T...%29
    java.lang.Object#<init>/0 /Object.html#%3Cinit%3E%28%29
    java.lang.Math#PI /Math.html#PI
    java.lang.Thread#suspend/0 /javase/8/docs/api/java/lang/Thread.html#suspend--
    com.google.gson.Gson /com.google.code.gson/gson/2.15.0/com.google.gson/com/google/gson/Gson.html
    org.junit.jupiter.api.Test /api/org.junit.jupiter.api/org/junit/jupiter/api/Test.html
    org.junit.Test javadoc.io/doc/junit/junit/4.13.2/org/junit/Test.html
    javafx.scene.control.Button /javafx.controls/javafx/scene/control/Button.html
    android.view.View#setPadding/4 /reference/android/view/View#setPadding%28int,%20int,%20int,%20int%29
"""


@pytest.mark.parametrize(("name", "end"), rows(LINKS))
def test_a_link(name, end):
    link = javadoc_link(INDEX.get(name.partition("#")[0]), member(name) if "#" in name else None)
    assert link.startswith("https://")
    assert link.endswith(end)


def test_a_hidden_class_has_no_link():
    assert javadoc_link(INDEX.get("java.lang.AbstractStringBuilder")) == ""


def test_threads_share_an_index():
    names = [name for package in INDEX.module_packages("java.se") for name in INDEX.classes_in(package)[:2]]
    index = Index(DATA / "api.sqlite")
    with ThreadPoolExecutor(8) as pool:
        assert [info.name for info in pool.map(index.get, names)] == names


def test_an_index_pickles_as_its_path():
    assert pickle.loads(pickle.dumps(INDEX)) is INDEX


def test_another_format_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "api.sqlite")) as database:
        database.execute("PRAGMA user_version = 1")
    with pytest.raises(ValueError, match="not an API index of format 2"):
        Index(tmp_path / "api.sqlite")


@pytest.mark.skipif(os.name == "nt", reason="needs a system that reads `//tmp/a` as `/tmp/a`")
def test_a_database_opens_from_a_network_share(tmp_path):
    file = tmp_path / "Java 100% #1?.sqlite"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 7")
    on_share = PureWindowsPath(f"/{file}")
    assert urlsplit(on_share.as_uri()).netloc
    with closing(connect(on_share)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (7,)


@pytest.mark.parametrize(
    ("text", "type_"),
    [("android.view.View#getDrawingTime/0", "long"), ("android.location.Location#getLatitude/0", "double")],
)
def test_android_has_its_own_signatures(text, type_):
    assert str(member(text).type) == type_


def test_android_has_only_its_sdk():
    assert INDEX.get("android.os.ServiceManager") is None
    assert "getActivityToken" not in INDEX.get("android.app.Activity").members
