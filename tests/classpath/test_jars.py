"""Classes as javac compiles them, read back from jars of each kind."""

import io
import pickle
import subprocess
from zipfile import ZipFile

import pytest

from lenient_core.classpath import jars
from lenient_core.classpath.encoding import decode, encode
from lenient_core.classpath.jars import open_jars

SOURCE = r"""
package com.acme;
import java.util.*;
public abstract sealed class Shop<T extends Number & Comparable<T>> implements Comparable<Shop<T>> {
    public static final boolean OPEN = true, SHUT = false;
    static final char MARK = 'é';
    protected static final long BIG = 1L << 40;
    private static final String TEXT = "a\0😀\ud800";
    public static final float HALF = .5f;
    public static final List<String> NAMES = new ArrayList<>();
    public int compareTo(Shop<T> other) { Runnable r = () -> {}; return 0; }
    protected <E extends Exception> void sell(long id, String... items) throws E, java.io.IOException {}
    abstract void close() throws InterruptedException;
    protected class Till { Till(int number) {} Till(List<T> coins, int number) {} }
    private static final class Stall extends Shop<Integer> { void close() {} }
    public enum Size { SMALL(1) {}; static final Size USUAL = SMALL; Size(int area) {} }
    public record Sale(int count, List<String> items) {}
    public interface Door { void open(); default void shut() {} }
}
class Hidden {}
"""


@pytest.fixture(scope="module")
def files(jdk25, tmp_path_factory):
    folder = tmp_path_factory.mktemp("classes")
    (folder / "Shop.java").write_text(SOURCE, encoding="utf-8")
    javac = [jdk25 / "bin" / "javac", "-J-XX:TieredStopAtLevel=1", "-g", "-d", ".", "Shop.java"]
    subprocess.run(javac, cwd=folder, check=True)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*.class")}


def packed(entries):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def opened(path, entries):
    path.write_bytes(packed(entries))
    return open_jars([path.parent])


@pytest.fixture
def jar(files, tmp_path):
    [jar], problems = opened(tmp_path / "shop.jar", files)
    assert not problems
    return jar


def test_a_class_is_as_its_source_has_it(jar):
    shop = jar.get("com.acme.Shop")
    assert (shop.exact, shop.kind, shop.permits) == (True, "abstract", ("com.acme.Shop.Stall",))
    assert str(shop.variables[0][1]) == "&<java.lang.Number, java.lang.Comparable<T>>"
    fields = {name: (m.access, m.constant) for name, [m] in shop.members.items() if m.params is None}
    assert fields == {
        "OPEN": ("public", True),
        "SHUT": ("public", False),
        "MARK": ("package", ord("é")),
        "BIG": ("protected", 1 << 40),
        "TEXT": ("private", "a\0😀\ud800"),
        "HALF": ("public", 0.5),
        "NAMES": ("public", None),
    }
    assert shop.members["SHUT"][0].constant is False
    assert shop.members.keys() - fields.keys() == {"<init>", "compareTo", "sell", "close"}
    [sell], [close] = shop.members["sell"], shop.members["close"]
    assert (sell.param_names, sell.varargs) == (("id", "items"), True)
    assert [*map(str, sell.throws + close.throws)] == [
        "E",
        "java.io.IOException",
        "java.lang.InterruptedException",
    ]


def test_nested_classes(jar):
    till, stall, size, sale, door = (
        jar.get(f"com.acme.Shop.{name}") for name in ("Till", "Stall", "Size", "Sale", "Door")
    )
    assert (till.public, till.inner) == (True, True)
    assert (stall.public, stall.inner, stall.final) == (False, False, True)
    constructors = till.members["<init>"] + size.members["<init>"]
    assert [[param.label for param in each.params] for each in constructors] == [
        ["int"],
        ["List", "int"],
        ["int"],
    ]
    assert [each.param_names for each in constructors] == [("number",), ("coins", "number"), ("area",)]
    assert [name for name, [member] in size.members.items() if member.enum_constant] == ["SMALL"]
    assert size.permits == ()
    assert (sale.kind, sale.components) == ("record", ("count", "items"))
    assert {name: member.abstract for name, [member] in door.members.items()} == {"open": True, "shut": False}


@pytest.mark.parametrize("name", ["Shop", "Shop.Till", "Shop.Size", "Shop.Sale", "Hidden"])
def test_the_index_would_keep_everything(jar, name):
    info = jar.get(f"com.acme.{name}")
    assert repr(decode(info.name, encode(info))) == repr(info)


def test_packages_and_names(jar):
    assert [jar.has_package(name) for name in ("com", "com.acme", "com.ac")] == [True, True, False]
    assert jar.classes_in("com.acme") == ["com.acme.Shop"]
    assert sorted(jar.classes_in("com.acme.Shop")) == [
        f"com.acme.Shop.{n}" for n in ("Door", "Sale", "Size", "Till")
    ]
    assert (jar.packages_in(""), jar.packages_in("com")) == (["com"], ["acme"])
    assert (jar.named("Sale"), jar.named("Hidden")) == (["com.acme.Shop.Sale"], [])
    assert jar.classes_starting("Sh") == ["Shop"]


def test_a_jar_pickles_as_its_path(jar):
    assert len(data := pickle.dumps(jar)) < 1000
    assert pickle.loads(data).classes_in("com.acme") == jar.classes_in("com.acme")


def test_a_jar_that_goes_leaves_names_only(jar):
    jar.path.unlink()
    info = jar.get("com.acme.Shop")
    assert (info.kind, info.exact) == ("used", False)


def test_spring_boot_and_android_archives(files, tmp_path):
    (tmp_path / "a.aar").write_bytes(packed({"classes.jar": packed(files)}))
    entries = {f"BOOT-INF/classes/{name}": data for name, data in files.items()} | {"BOOT-INF/lib/x.jar": b""}
    found, problems = opened(tmp_path / "boot.JAR", entries)
    assert [jar.get("com.acme.Shop").exact for jar in found] == [True, True]
    assert not problems


def test_a_jar_of_jars_gets_a_message(files, tmp_path):
    _, [problem] = opened(tmp_path / "all.jar", {"lib/shop.jar": packed(files)})
    assert "holds only other jars" in problem


def test_limits(files, tmp_path, monkeypatch):
    monkeypatch.setattr(jars, "MAX_CLASS_BYTES", 300)
    [jar], _ = opened(tmp_path / "a.jar", files)
    assert [jar.get(f"com.acme.{name}").exact for name in ("Shop", "Hidden")] == [False, True]
    monkeypatch.setattr(jars, "MAX_CLASSES", 2)
    (tmp_path / "other").mkdir()
    _, [problem] = opened(tmp_path / "other/b.jar", files)
    assert problem.endswith("b.jar is not read, since it has over 2 classes")


def test_a_manifest_names_more_jars(files, tmp_path):
    (tmp_path / "more jars").mkdir()
    (tmp_path / "more jars/shop.jar").write_bytes(packed(files))
    manifest = "Class-Path: gone.jar app.jar more%20ja\r\n rs/shop.jar\r\n\r\n"
    (tmp_path / "app.jar").write_bytes(packed({"META-INF/MANIFEST.MF": manifest}))
    found, problems = open_jars([tmp_path / "app.jar"])
    assert ([one.path.name for one in found], problems) == (["app.jar", "shop.jar"], [])


@pytest.mark.parametrize(
    ("manifest", "release", "is_there"), [("true", 17, True), ("true", 11, False), ("no", 17, False)]
)
def test_a_multi_release_jar(files, tmp_path, manifest, release, is_there):
    entries = {f"META-INF/versions/17/{name}": data for name, data in files.items()}
    (tmp_path / "a.jar").write_bytes(
        packed(entries | {"META-INF/MANIFEST.MF": f"Multi-Release: {manifest}\n"})
    )
    assert bool(jars.Jar(tmp_path / "a.jar", release=release).get("com.acme.Shop")) == is_there


def test_a_folder_of_classes_gives_what_its_jar_does(files, jar, tmp_path):
    (tmp_path / "out/com/acme").mkdir(parents=True)
    for name, data in files.items():
        (tmp_path / "out" / name).write_bytes(data)
    [folder], _ = open_jars([tmp_path / "out"])
    assert folder.get("com.acme.Shop.Till").members == jar.get("com.acme.Shop.Till").members
    assert (folder.classes_in("com.acme"), folder.named("Sale")) == (
        ["com.acme.Shop"],
        ["com.acme.Shop.Sale"],
    )
    assert (folder.has_package("com"), folder.has_package("org")) == (True, False)
