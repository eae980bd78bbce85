"""The index builder's readers, on small texts."""

import pytest

from lenient_core.classpath.signatures import ClassInfo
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
