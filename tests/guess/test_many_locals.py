"""Typing a method costs about ten times as much with ten times the locals."""

import cProfile
import pstats

from lenient_core import analyze
from lenient_core.types import Options, infer

LINE = "List<String> v{0} = null; for (int i = 0; i < v0.size(); i++) v{0}.add(name);\n"


def calls(count):
    analysis = analyze("".join(map(LINE.format, range(count))), mode="snippet")
    with cProfile.Profile() as profile:
        infer(analysis, Options(use_model=False)).names()
    return pstats.Stats(profile).total_calls


def test_the_work_follows_the_number_of_locals():
    calls(1)
    assert calls(400) < 11 * calls(40)


def test_each_of_many_locals_is_found():
    types = ["int", "long", "char"] * 15
    declared = "".join(f"{type_} v{at}; {{ byte w; }} " for at, type_ in enumerate(types))
    used = "".join(f"v{at}++; " for at in range(len(types)))
    found = infer(analyze(f"{declared}{used}", mode="snippet")).names()[-len(types) :]
    assert [(one["types"][0]["type"], one["types"][0]["source"]) for one in found] == [
        (type_, "declared") for type_ in types
    ]
