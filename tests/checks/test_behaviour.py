"""A sample of the benchmark of behaviour, which runs what `--all` makes of beginners' programs."""

from benchmarks.behaviour import Program, read_programs, trials


def program(name, broken, right):
    main = "public class Main {{ public static void main(String[] args) {{ {} }} }}"
    return Program(name, main.format(broken), main.format(right), "")


def test_programs_print_what_they_did(jdk25):
    programs = read_programs()
    assert len({one.name for one in programs}) >= 200
    others = [
        program("wrong sum", "System.out.println(1);", "System.out.println(2);"),
        program("no value", "System.out.println(wage);", "System.out.println(2);"),
    ]
    found = trials([*programs[::21], *others], jdk25)
    assert {one.program.name: one.behaviour for one in found if one.behaviour != "prints the same"} == {
        "not-written-yet": "does not compile",
        "wrong sum": "prints something else",
        "no value": "does not compile",
    }
