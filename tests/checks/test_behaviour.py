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
    *sample, wrong, left = (one.behaviour for one in trials([*programs[::21], *others], jdk25))
    assert set(sample) == {"prints the same"}
    assert (wrong, left) == ("prints something else", "does not compile")
