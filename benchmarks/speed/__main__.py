"""Measures speed and memory beside the peers, and exits with 1 if a goal is missed.

python -m benchmarks.speed [editing] [compiling] [projects] [throughput] [growth] [workspace]
    [repair] [course]
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from benchmarks.speed import batches, compiling, editing, tools, workspace

US = "lenient-java"
PEERS = ("jdtls", "tree-sitter", "javac")
# The field, its title, how to show it, and how many times better than jdtls it has to be.
Row = tuple[str, str, Callable[[float], str], int]
_EDITING_ROWS: list[Row] = [
    ("start", "start to first diagnostic", "{:.2f} s".format, 12),
    ("median", "keystroke, median", lambda time: f"{time * 1000:.1f} ms", 40),
    ("removing", "the removals alone, median", lambda time: f"{time * 1000:.1f} ms", 0),
    ("restoring", "the restorations alone", lambda time: f"{time * 1000:.1f} ms", 0),
    ("ninetieth", "keystroke, 90th percentile", lambda time: f"{time * 1000:.1f} ms", 20),
    ("memory", "memory after that", lambda size: f"{size / 1e6:,.0f} MB", 0),
    ("idle", "CPU when idle", "{:.1%}".format, 0),
]
_COMPILING_ROWS: list[Row] = [
    ("median", "keystroke to compile errors", lambda time: f"{time * 1000:.1f} ms", 10),
    ("memory", "memory after that", lambda size: f"{size / 1e6:,.0f} MB", 10),
]


class Run:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder, self.missed = options, folder, False
        self.launchers: dict[str, Callable[..., tools.Tool]] = {
            US: tools.lenient_java,
            "jdtls": lambda *rest: tools.jdtls(options.jdtls, Path(tempfile.mkdtemp(dir=folder)), *rest),
            "tree-sitter": tools.tree_sitter,
            "javac": partial(tools.Javac, options.jdk, folder),
        }
        for peer in set(options.without):
            del self.launchers[peer]
        if "javac" in self.launchers:
            tools.compile_judge(options.jdk, folder)

    def row(
        self, title: str, cells: Mapping[str, str], ratio: float = 0, least: float = 0, most: int = 0
    ) -> None:
        line = f"{title:28}" + ", ".join(f"{name} {cell}" for name, cell in cells.items())
        if ratio and (least or most):
            met = ratio >= least if least else ratio <= most
            goal = f"at least {least}" if least else f"at most {most}"
            line += f"; ratio {ratio:.1f}, goal {goal}{'' if met else ': MISSED'}"
            self.missed |= not met
        print(line, flush=True)

    def editing(self) -> None:
        options, text = self.options, editing.subject(self.options.jdk)
        places = editing.pick_places(text, options.places + 1, options.seed)
        measure = partial(
            editing.session, text=text, places=places, folder=self.folder, starts=options.starts
        )
        sessions = {
            name: measure(launch, warm_ups=10 if name == "javac" else 0)
            for name, launch in self.launchers.items()
        }
        self._beside_jdtls(sessions, _EDITING_ROWS)

    def compiling(self) -> None:
        options = self.options
        file = compiling.project(options.jdk, self.folder / "project")
        sessions = {
            name: compiling.session(self.launchers[name], file, options.places, options.seed)
            for name in (US, "jdtls")
            if name in self.launchers
        }
        self._beside_jdtls(sessions, _COMPILING_ROWS)

    def projects(self) -> None:
        options = self.options
        folders = compiling.submissions(options.clones, options.projects, options.seed, self.folder / "all")
        singles = [
            (compiling.check_time(one), compiling.javac_time(options.jdk, one))
            for one in folders[: options.rounds]
        ]
        ours, theirs = map(median, zip(*singles, strict=True))
        self.row("one project", {US: f"{ours:.2f} s", "javac": f"{theirs:.2f} s"}, theirs / ours, least=1)
        ours = compiling.check_time(self.folder / "all")
        theirs = sum(compiling.javac_time(options.jdk, one) for one in folders)
        cells = {US: f"{ours:.1f} s", "javac": f"{theirs:.1f} s"}
        self.row(f"{len(folders)} projects", cells, theirs / ours, least=5)

    def _beside_jdtls(self, sessions: Mapping[str, object], rows: list[Row]) -> None:
        for field, title, show, goal in rows:
            values = {name: getattr(session, field) for name, session in sessions.items()}
            ratio = goal and values.get("jdtls", 0) / values[US]
            self.row(title, {name: show(value) for name, value in values.items()}, ratio, least=goal)

    def throughput(self) -> None:
        files, tokens = batches.valid_files(self.options.jdk, self.options.tokens, self.options.seed)
        texts = list(files.values())
        ours, theirs = batches.race(files, self.folder / "valid", self.options.rounds)
        times = {US: ours, "javalang": theirs}
        if "tree-sitter" in self.launchers:
            times["tree-sitter"] = batches.tree_sitter_time(texts)
        if "javac" in self.launchers:
            times["javac"] = batches.warm_time(self.launchers["javac"], texts)
        cells = {name: f"{tokens / time:,.0f}" for name, time in times.items()}
        self.row(f"tokens/s, {len(texts)} valid files", cells, theirs / times[US], least=2.5)

    def growth(self) -> None:
        options = self.options

        def measured(copies: int) -> tuple[float, float, float]:
            files = [compiling.project(options.jdk, self.folder / f"growth{copies}-{n}") for n in range(3)]
            return editing.growth(files, copies, options.places, options.seed)

        short, long = measured(1), measured(10)
        titles = ("open", "remove a token", "restore it")
        for title, once, tenfold, goal in zip(titles, short, long, (12, 3, 3), strict=True):
            cells = {"the file": f"{once * 1000:.1f} ms", "ten times as long": f"{tenfold * 1000:.1f} ms"}
            self.row(title, cells, tenfold / once, most=goal)

    def workspace(self) -> None:
        options = self.options
        checkouts = {US: tools.ROOT} | ({"the other checkout": options.against} if options.against else {})
        for measure in workspace.MEASURES:
            found = {
                name: measure(
                    workspace.Setup(
                        checkout,
                        options.jdk,
                        Path(tempfile.mkdtemp(dir=self.folder)),
                        options.places,
                        options.seed,
                    )
                )
                for name, checkout in checkouts.items()
            }
            for title in found[US]:
                self.row(f"{title} ", {name: f"{figures[title]:,.1f}" for name, figures in found.items()})

    def repair(self) -> None:
        times = batches.repairs(batches.broken_files(self.options.broken))
        figures = {"median": median(times), "90th percentile": quantiles(times, n=10)[-1], "most": max(times)}
        self.row(f"repair, {len(times)} files", {name: f"{t * 1000:.0f} ms" for name, t in figures.items()})

    def course(self) -> None:
        options = self.options
        found = batches.course(
            options.jdk, options.files, options.seed, self.folder / "course", options.device
        )
        early = found.memory[: len(found.memory) // 4 + 1]
        cells = {
            "tokens": f"{found.tokens:,}",
            "broken files": f"{found.broken:,}",
            "time": f"{found.seconds:.1f} s",
            "peak memory": f"{max(found.memory) / 1e6:.0f} MB",
            "in the first quarter": f"{max(early) / 1e6:.0f} MB",
        }
        self.row(f"course, {options.files:,} files", cells)


def main(arguments: list[str] | None = None) -> int:
    parts = ("editing", "compiling", "throughput", "projects", "growth", "workspace", "repair", "course")
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)} (default: the first three)")
    add("--without", nargs="+", choices=PEERS, default=[], metavar="PEER", help=", ".join(PEERS))
    add("--jdk", type=Path, default=os.environ.get("JDK25_HOME"), help="a JDK 25 (default: $JDK25_HOME)")
    add("--jdtls", type=Path, default=os.environ.get("JDTLS_HOME"), help="its conda prefix ($JDTLS_HOME)")
    add("--against", type=Path, help="for the workspace: another checkout, measured in the same run")
    add("--broken", type=Path, help="a folder of broken files, or a file of mined pairs")
    add("--clones", type=Path, help="the corpus's clones, for the projects")
    add("--projects", type=int, default=200, help="projects to compile (default: %(default)s)")
    add("--starts", type=int, default=3, help="times to start each tool (default: %(default)s)")
    add("--places", type=int, default=24, help="tokens to remove and restore (default: %(default)s)")
    add("--tokens", type=int, default=800_000, help="tokens of valid files (default: %(default)s)")
    add("--rounds", type=int, default=5, help="turns on the valid files (default: %(default)s)")
    add("--files", type=int, default=10_000, help="files in the course (default: %(default)s)")
    add("--device", default="auto", help="for the course: as for `check`")
    add("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    chosen = options.parts or parts[:3]
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part {min(unknown)!r}")
    if not options.jdk:
        parser.error("name a JDK 25 that has lib/src.zip, with --jdk or JDK25_HOME")
    if {"editing", "compiling"} & set(chosen) and "jdtls" not in options.without and not options.jdtls:
        parser.error("name jdtls's conda prefix, with --jdtls or JDTLS_HOME, or pass --without jdtls")
    if "projects" in chosen and not options.clones:
        parser.error("projects needs --clones")
    if "repair" in chosen and not options.broken:
        parser.error("repair needs --broken")
    with tempfile.TemporaryDirectory() as folder:
        run = Run(options, Path(folder))
        for part in chosen:
            getattr(run, part)()
    return int(run.missed)


if __name__ == "__main__":
    sys.exit(main())
