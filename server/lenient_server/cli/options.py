"""The options that several commands share."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from lenient_core.models.devices import DEVICES
from lenient_core.records.record import BLOCKS
from lenient_core.text.limits import RELEASES
from lenient_server.visible import visible


def add_paths(parser: argparse.ArgumentParser, formats: Sequence[str] = ("text", "json")) -> None:
    add = parser.add_argument
    add(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a file, a folder or zip archive of Java files, or - for standard input",
    )
    add("--format", choices=formats, default=formats[0], help="the form of the output (default: %(default)s)")
    add_encoding(parser)
    add("--stdin-filename", metavar="PATH", help="read standard input as this file, in its project")
    add_reading_options(parser)


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", type=_encoding, metavar="NAME", help="such as cp1252 (default: detected for each input)"
    )


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    """Those that `batch` has too."""
    modes = parser.add_mutually_exclusive_group()
    for mode, about in (("snippet", "a snippet"), ("file", "a whole compilation unit")):
        about = f"read each input as {about} (default: its name and text decide)"
        modes.add_argument(f"--{mode}", dest="mode", action="store_const", const=mode, help=about)
    parser.set_defaults(mode="auto", compile=False, release=None, class_path=None)
    add_work_options(parser)


def add_work_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--models", type=_folder, metavar="DIR", help="prefer the models in DIR to the shipped ones")
    add(
        "--device", choices=DEVICES, default="auto", help="where the models run (default: a GPU once it pays)"
    )
    add("--jobs", type=positive, metavar="N", help="use at most N processes (default: one a core)")


def add_compile(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--compile",
        action="store_true",
        help="also take in what javac would reject beyond syntax, reading each file's project",
    )
    add_release(parser)


def add_release(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--release",
        type=int,
        choices=RELEASES,
        metavar="N",
        help="judge the code as Java N, from 8 to 25 (default: as the build file says, or 25)",
    )


def add_disable(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--disable",
        action="extend",
        type=lambda codes: codes.split(","),
        default=[],
        metavar="CODE",
        help="pass over diagnostics with this code; repeat it, or list codes with commas",
    )


def add_jars(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jar",
        action="append",
        type=_jar,
        default=[],
        metavar="PATH",
        help="also know the classes of this jar, or of a folder of jars; may be repeated",
    )
    parser.add_argument(
        "--class-path",
        type=_class_path,
        metavar="PATH",
        help="the exact class path, or a file that holds it, in place of the libraries that the build names",
    )


def add_type_options(parser: argparse.ArgumentParser) -> None:
    add_jars(parser)
    parser.add_argument(
        "--enterprise-namespace",
        choices=("auto", "javax", "jakarta"),
        default="auto",
        help="where to import Java EE classes from (default: as the text does, else jakarta)",
    )


def add_block(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--block",
        choices=BLOCKS,
        default="final",
        help="which of an answer's fenced blocks to read; `all` also gives each its own result "
        "(default: those that no later one replaces)",
    )


def _encoding(name: str) -> str:
    try:
        "x".encode(name)
    except (LookupError, UnicodeError):
        raise argparse.ArgumentTypeError(f"{name!r} is not a text encoding") from None
    return name


def _folder(path: str) -> str:
    if not Path(path).is_dir():
        raise argparse.ArgumentTypeError(f"{path!r} is not a folder")
    return path


def positive(number: str) -> int:
    if not number.isdecimal() or int(number) < 1:
        raise argparse.ArgumentTypeError(f"{number!r} is not a positive whole number")
    return int(number)


def _jar(path: str) -> str:
    from lenient_core.classpath.jars import open_jars

    for problem in open_jars([path])[1]:
        raise argparse.ArgumentTypeError(visible(problem))
    return path


def _class_path(text: str) -> tuple[Path, ...]:
    from lenient_core.classpath.jars import class_path_entries

    return class_path_entries(text, Path.cwd())
