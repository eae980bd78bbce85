"""The index builder's readers, on small texts."""

import subprocess
from zipfile import ZipFile

import pytest

from lenient_core.classpath.index import Index, shipped_index
from lenient_core.classpath.signatures import ClassInfo, MemberInfo, Signature
from training.index.android import public_part
from training.index.counts import Tally
from training.index.libraries import Artifact, listed_artifacts
from training.index.merging import Catalog, split_versions
from training.index.parameters import declared_parameters
from training.index.usage import read_usage
from training.index.writing import replace_tables, write_index

SOURCE = """
/** Not {@link #this(int one)} */
public class Outer<T> {
    @Deprecated(since = "9")
    public <K> void put(final Map.Entry<K, List<T>> entry, int cells[], String... rest) {
        Runnable task = new Runnable() { void local(int hidden) {} };
    }
    interface Inner { void put(long size); }
    Outer(T first) {}
}
"""


def test_parameters_are_read_for_each_class():
    assert declared_parameters(SOURCE) == {
        ("Outer", "put", ("Entry", "int[]", "String[]")): ("entry", "cells", "rest"),
        ("Outer.Inner", "put", ("long",)): ("size",),
        ("Outer", "Outer", ("T",)): ("first",),
    }


def test_chains_pass_over_arguments():
    text = "List<A> xs; void f() { System.out.println(this.xs.stream()\n .map(a -> new B(1).c()).count()); }"
    assert read_usage("", text).chains == ["B.c#", "List.stream#.map#.count#", "System.out.println#"]


FILE = """
package shop;
import java.util.*;
import com.acme.Widget;
class Till {
    private Deque<String> zork;
    void ring(Order order) { Widget w = null; w.spin(); /* Fake f; */ zork.push("one"); zork.push("two"); }
}
"""


def test_an_index_gives_back_its_classes_and_counts(tmp_path):
    deque = shipped_index().get("java.util.Deque")
    tally = Tally({deque.name: deque})
    tally.add_repository("shop", [read_usage("", FILE)] * 9)
    classes = [deque, *tally.used_classes(), *(ClassInfo(f"p.C{number}", "class") for number in range(2000))]
    write_index(tmp_path / "api.sqlite", classes, tally.tables(classes))
    index = Index(tmp_path / "api.sqlite")
    assert index.get(deque.name).members == deque.members
    assert all(index.get(info.name).kind == info.kind for info in classes)
    assert list(index.get("com.acme.Widget").members) == ["spin"]
    assert [list(index.counts("class", name)) for name in ("Deque", "Order", "Fake")] == [
        [deque.name],
        [""],
        [],
    ]
    assert index.get("a") is index.get("p.C") is index.get("z") is None
    assert deque.name in index.counts("member", "push")
    assert deque.name in index.counts("declarers", "peekLast")
    replace_tables(tmp_path / "api.sqlite", Tally({}).tables([]))
    emptied = Index(tmp_path / "api.sqlite")
    assert emptied.get(deque.name) and not emptied.counts("member", "push")


RELEASES = {
    "2": {
        "a/Till": "public class Till extends a.internal.Base { public native long total(); int secret; }",
        "a/internal/Base": "public class Base { }",
        "a/internal/Helper": "public class Helper { }",
        "a/coins/Coin": "public class Coin { public enum Side { HEADS } }",
        "a/coins/Mint": "public class Mint { }",
    },
    "1": {
        "a/Till": "public abstract class Till { public abstract void open(); public native int total(); }",
        "a/Drawer": "public class Drawer { }",
    },
}


def test_a_library_is_read_from_the_jars_of_two_releases(jdk25, tmp_path):
    catalog = Catalog()
    for version, texts in RELEASES.items():
        for name, text in texts.items():
            path = tmp_path / version / f"{name}.java"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"package {name.rpartition('/')[0].replace('/', '.')}; {text}")
        subprocess.run([jdk25 / "bin/javac", *(tmp_path / version).rglob("*.java")], check=True)
        jar = ZipFile(tmp_path / f"{version}.jar", "w")
        for path in (tmp_path / version).rglob("*.class"):
            jar.write(path, path.relative_to(tmp_path / version))
        catalog.add_jar(Artifact("shop", "till", version, packages=("a", "a.internal")), jar)
    kept = catalog.worth_keeping({"a.coins.Coin": 3})
    assert sorted(kept) == ["a.Drawer", "a.Till", "a.coins.Coin", "a.coins.Coin.Side", "a.internal.Base"]
    members = [one for name, found in kept["a.Till"].members.items() for one in found if name != "<init>"]
    assert [(one.name, one.type.name, one.abstract) for one in members] == [
        ("total", "long", False),
        ("open", "void", False),
    ]
    assert split_versions(kept.values(), {"shop:till": "2"}) == {"shop:till": {"2": 1}, "a.Drawer": {"1": 1}}
    assert kept["a.Drawer"].library == "shop:till"


@pytest.mark.parametrize(("pattern", "taken"), [("*", 3), ("a.b.*", 2), ("a.b", 1), ("-", 0)])
def test_packages_that_are_taken_whole(pattern, taken):
    artifact = Artifact("g", "a", "1", packages=(pattern,))
    assert sum(map(artifact.takes_whole, ["a.b", "a.b.c", "a.bc"])) == taken


def test_each_release_is_listed_once():
    coordinates = [one.coordinate for one in listed_artifacts()]
    assert len(set(coordinates)) == len(coordinates) > 300


def test_android_is_cut_down_to_its_sdk():
    hidden, long, int_ = map(Signature, ("android.os.Hidden", "long", "int"))
    real = ClassInfo("android.os.Clock", "class", supers=(hidden,))
    stub = ClassInfo("android.os.Clock", "interface")
    stub.add(MemberInfo("now", int_, (int_,), param_names=("zone",)))
    for name, params in [("now", (int_,)), ("now", (hidden,)), ("now", ()), ("reset", ())]:
        real.add(MemberInfo(name, long, params))
    found = public_part(real, {stub.name: stub})
    assert (found.kind, found.supers) == ("class", ())
    assert found.members == {"now": [MemberInfo("now", long, (int_,), param_names=("zone",))]}
