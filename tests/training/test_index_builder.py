"""The index builder's readers, on small texts."""

import pytest

from lenient_core.classpath.index import Index, shipped_index, write_index
from lenient_core.classpath.signatures import ClassInfo
from training.index.counts import Tally
from training.index.declared import declared_classes
from training.index.merging import merged, split_versions
from training.index.parameters import declared_parameters
from training.index.usage import read_usage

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


@pytest.mark.parametrize("order", [1, -1])
def test_a_class_belongs_to_its_own_jar_and_not_to_a_bundle(order):
    jars = ["io.netty:netty-all:4.1", "io.netty:netty-buffer:4.1-SNAPSHOT"][::order]
    [info] = merged(ClassInfo("io.netty.buffer.ByteBuf", "class", library=jar) for jar in jars).values()
    assert split_versions([info]) == {"io.netty:netty-buffer": {"4.1": 1}}
    assert info.library == "io.netty:netty-buffer"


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


def test_a_library_is_read_from_its_sources():
    texts = {
        "a.Till": """package a; import b.*; import java.util.List;
            public abstract class Till<T extends Coin> {
                protected List<T> take(Coin... coins) throws java.io.IOException { not Java }
                private int secret;
                public enum State { OPEN }
            }""",
        "b.Coin": "package b; public class Coin {}",
    }
    (_, till), (file, state) = declared_classes(texts, ["a.Till"], shipped_index())
    [take] = till.members["take"]
    assert (till.kind, str(till.variables[0][1]), sorted(till.members)) == (
        "abstract",
        "b.Coin",
        ["<init>", "take"],
    )
    assert [*map(str, (take.type, *take.params, *take.throws))] == [
        "java.util.List<T>",
        "b.Coin[]",
        "java.io.IOException",
    ]
    assert (file, state.name, sorted(state.members)) == (
        "a.Till",
        "a.Till.State",
        ["OPEN", "valueOf", "values"],
    )
