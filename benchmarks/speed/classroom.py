"""Times `lenient-java course` on a made-up Canvas export, and exits with 1 if the goal is missed.

python -m benchmarks.speed.classroom --students 500
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil

from benchmarks.speed import tools

_EXAMPLE = tools.ROOT / "examples" / "course"
_GOAL_STUDENTS, _GOAL_SECONDS = 500, 120
_BROKEN_SHARE, _MOST_MISTAKES = 0.6, 4
_CLASSES = ("Section", "Roster", "Report", "Archive")
_CLASS = """import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class NAME {
    private final Map<String, Gradebook> books = new HashMap<>();
    private final String title;

    public NAME(String title) {
        this.title = title;
    }

    public void record(String student, int mark) {
        if (mark < 0 || mark > 100) {
            throw new IllegalArgumentException("Not a mark: " + mark);
        }
        if (!books.containsKey(student)) {
            books.put(student, new Gradebook());
        }
        books.get(student).add(mark);
    }

    public List<String> above(double limit) {
        List<String> found = new ArrayList<>();
        for (Map.Entry<String, Gradebook> entry : books.entrySet()) {
            if (entry.getValue().average() > limit) {
                found.add(entry.getKey());
            }
        }
        return found;
    }

    public String letter(String student) {
        double result = books.get(student).average();
        if (result >= Scale.A) {
            return "A";
        } else if (result >= Scale.B) {
            return "B";
        }
        return result >= Scale.PASS ? "C" : "F";
    }

    public void show() {
        System.out.println(title.toUpperCase());
        for (String student : books.keySet()) {
            System.out.printf("%-20s %s%n", student, letter(student));
        }
    }
}
"""
# What one mistake takes the place of, and what it leaves there.
_MISTAKES = [
    *[(";", "")] * 3,
    (r"\)", ""),
    (r"(?m)^ +}\n", ""),
    (r"import .*\n", ""),
    (r"\b(\w{2})(\w)(\w{3,})\b", r"\1\3"),
    (r"\breturn ", ""),
]


def write_export(path: Path, students: int, random: Random) -> int:
    """Gives the number of lines. No two students' files are the same, so that no cache can flatter."""
    gradebook, lines = next((_EXAMPLE / "export").glob("studenta_*")).read_text("utf-8"), 0
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for student in range(1000, 1000 + students):
            files = {"Gradebook": gradebook} | {name: _CLASS.replace("NAME", name) for name in _CLASSES}
            files = {
                name: re.sub(r"\b(marks|books)\b", rf"\g<1>{student}", one) for name, one in files.items()
            }
            for _ in range(random.randint(1, _MOST_MISTAKES) if random.random() < _BROKEN_SHARE else 0):
                name, (pattern, wrong) = random.choice(list(files)), random.choice(_MISTAKES)
                if places := list(re.finditer(pattern, files[name])):
                    at = random.choice(places)
                    files[name] = at.string[: at.start()] + at.expand(wrong) + at.string[at.end() :]
            for number, (name, text) in enumerate(files.items()):
                archive.writestr(f"student_{student}_{student}{number}_{name}.java", text)
                lines += text.count("\n")
    return lines


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.speed.classroom", description=__doc__.splitlines()[0]
    )
    parser.add_argument("--students", type=int, default=_GOAL_STUDENTS)
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory() as folder:
        export, out = Path(folder, "export.zip"), Path(folder, "out")
        lines = write_export(export, options.students, Random(options.seed))
        command = [*tools.LENIENT_JAVA, "course", export, "--tests", _EXAMPLE / "tests", "--out", out]
        began, memory = time.perf_counter(), []
        process = psutil.Popen(
            [*command, "--jobs", options.jobs], env=tools.environment(), stdout=subprocess.DEVNULL
        )
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                memory.append(tools.resident_bytes(process))
            time.sleep(0.2)
        seconds, spent = time.perf_counter() - began, psutil.Process().cpu_times()
        if process.returncode > 1:
            raise subprocess.CalledProcessError(process.returncode, command)
        states = Counter(one["state"] for one in json.loads((out / "results.json").read_bytes())["students"])
    is_missed = options.students == _GOAL_STUDENTS and seconds >= _GOAL_SECONDS
    print(f"{options.students:,} students, {lines:,} lines: {dict(states)}")
    print(
        f"{seconds:.1f} s, {spent.children_user + spent.children_system:.1f} s of processor time"
        + " MISSED" * is_missed
    )
    early, peak = max(memory[: len(memory) // 4 + 1]), max(memory)
    print(f"memory: {early / 1e6:.0f} MB in the first quarter, {peak / 1e6:.0f} MB at most")
    return int(is_missed)


if __name__ == "__main__":
    sys.exit(main())
