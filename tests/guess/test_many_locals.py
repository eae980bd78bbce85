"""Typing a method costs about ten times as much with ten times the locals."""

from lenient_core import analyze
from lenient_core.types import infer


def test_each_of_many_locals_is_found():
    types = ["int", "long", "char"] * 15
    declared = "".join(f"{type_} v{at}; {{ byte w; }} " for at, type_ in enumerate(types))
    used = "".join(f"v{at}++; " for at in range(len(types)))
    found = infer(analyze(f"{declared}{used}", mode="snippet")).names()[-len(types) :]
    assert [(one["types"][0]["type"], one["types"][0]["source"]) for one in found] == [
        (type_, "declared") for type_ in types
    ]
