"""Samples of benchmarks/semantics."""

from itertools import islice

from benchmarks.conformance import jdk_sources
from benchmarks.semantics import jdk, mutants


def test_names_in_the_jdk_have_javacs_types_and_no_problem(jdk25, tmp_path):
    sources = jdk.unpack(jdk25, tmp_path, ["java.base"])
    files = jdk.sample_of([one for one in sources if one.stat().st_size < 60_000], 50, seed=0)
    tally = jdk.measure(files, jdk.javac_types(jdk25, tmp_path, files))
    assert tally.errors == tally.warnings == []
    assert tally.names > 5000
    assert tally.certain >= 0.98, tally.unknown
    assert tally.agreement >= 0.9995, tally.wrong


def test_no_mutant_that_javac_accepts_is_rejected(jdk25):
    programs = mutants.programs_among(jdk25, (text for _, text in jdk_sources(jdk25, None, 0)), 15)
    tally = mutants.measure(jdk25, list(islice(mutants.mutants_of(programs, seed=0), 150)))
    assert tally.false_errors == []
    assert tally.accepted > 20
    assert tally.found.total() >= 0.9 * tally.rejected.total() > 50
