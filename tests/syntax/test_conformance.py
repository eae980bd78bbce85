"""A sample of benchmarks/conformance.py, and javac's word on the case files."""

from pathlib import Path

from benchmarks import conformance

HERE = Path(__file__).parent


def test_javac_agrees_with_the_case_files(jdk25):
    valid, invalid = (conformance.read_cases(HERE / name) for name in ("valid.txt", "invalid.txt"))
    verdicts = conformance.javac_verdicts(jdk25, valid + invalid)
    assert [text for text, verdict in zip(valid + invalid, verdicts, strict=True) if verdict == "ok"] == valid


def test_jdk_sources_get_no_error_or_warning(jdk25):
    assert conformance.false_alarms(jdk25, sample=200) == (200, [])


def test_our_verdict_on_mutants_is_that_of_javac(jdk25):
    mutants = conformance.make_mutants(jdk25, 2000)
    verdicts = conformance.javac_verdicts(jdk25, [mutant.text for mutant in mutants])
    kinds = conformance.disagreements(mutants, verdicts)
    assert 200 < verdicts.count("ok") < 1000
    assert sum(map(len, kinds.values())) <= (1 - conformance.AGREEMENT_FLOOR) * len(mutants), kinds
