"""Repair a course's submissions, and write a page for each student and one for the class.

EXPORT is the download of Canvas, Moodle, Blackboard or Brightspace, or a folder with a folder for each
student. It is never changed, and no code in it is run.
"""

import argparse
from pathlib import Path

from lenient_server.cli import options
from lenient_server.cli.console import FAILED, InputError, warn
from lenient_server.cli.interrupts import Interrupted, Interrupts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("export", type=Path, metavar="EXPORT", help="a folder or a zip archive")
    add("--out", type=Path, required=True, metavar="DIR", help="a new folder, or that of an earlier run")
    add("--tests", type=Path, metavar="FOLDER", help="your tests and starter code, which students must match")
    add(
        "--class-list", type=Path, metavar="CSV", help="the site's list of students, to show who sent nothing"
    )
    add("--single", action="store_true", help="read EXPORT as one student's submission")
    add("--hints", action="store_true", help="tell students where and what kind each mistake is, and no more")
    add("--stand-ins", action="store_true", help="give a body that throws to each method that stays broken")
    add("--errors-only", action="store_true", help="show warnings, but change no code that compiles")
    options.add_release(parser)
    options.add_disable(parser)
    options.add_jars(parser)
    options.add_encoding(parser)
    options.add_work_options(parser)


def run(args: argparse.Namespace) -> int:
    from lenient_core.models.devices import DeviceError, gpu_of
    from lenient_server.cli.course.marking import mark_course

    try:
        gpu_of(args.device)
        with Interrupts() as interrupts:
            return mark_course(args, interrupts)
    except Interrupted as interrupt:
        warn(f"stopped; {args.out} holds no part of an unfinished run")
        return interrupt.status
    except (DeviceError, InputError) as error:
        warn(str(error))
        return FAILED
