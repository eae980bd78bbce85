"""Give each row of a data set its record: verdict, diagnostics, repaired code, imports and wrapped unit.

Reads JSON Lines and Parquet, and writes Parquet parts. Run again after a kill, it does what is missing.
With - and no --out, it answers each JSON line on standard input with one on standard output.
"""

import argparse
import os
from pathlib import Path
from typing import Any

from lenient_core.records.record import DEFAULT_BUDGET, DEFAULT_FIELDS, RecordOptions
from lenient_server.cli import options
from lenient_server.cli.console import FAILED, InputError, warn
from lenient_server.cli.inputs.discovery import STDIN
from lenient_server.cli.interrupts import Interrupted, Interrupts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="a .jsonl, .jsonl.gz or .parquet file, a folder of them, or -",
    )
    add("--column", required=True, metavar="NAME", help="the column that holds the text")
    add("--out", type=Path, metavar="DIR", help="the folder for the parts")
    add(
        "--fields",
        type=lambda names: names.replace(",", " ").split(),
        default=list(DEFAULT_FIELDS),
        metavar="A,B",
        help=f"work out only these; `tree` is one more (default: {', '.join(DEFAULT_FIELDS)})",
    )
    options.add_block(parser)
    options.add_compile(parser)
    add(
        "--budget",
        type=options.positive,
        default=DEFAULT_BUDGET,
        metavar="STEPS",
        help="give up on a row after this much work (default: %(default)s, 10 to 20 s)",
    )
    add(
        "--timeout",
        type=options.positive,
        default=120,
        metavar="SECONDS",
        help="end a worker that is stuck on a row for so long (default: %(default)s)",
    )
    add(
        "--part-rows",
        type=options.positive,
        default=1000,
        metavar="N",
        help="rows in a part (default: %(default)s)",
    )
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster (default: on this machine)")
    options.add_reading_options(parser)
    options.add_type_options(parser)


def run(args: argparse.Namespace) -> int:
    from lenient_server.cli.batch.helpers import Order, close_helpers

    try:
        order = Order(_options(args), args.device, args.timeout)
        with Interrupts():
            if args.inputs == [STDIN] and not (args.out or args.scheduler):
                from lenient_server.cli.batch.dialogue import answer_lines

                return answer_lines(args.column, order)
            if STDIN in args.inputs:
                raise InputError("- goes alone, with no --out or --scheduler, since it cannot be read again")
            if not args.out:
                raise InputError("name a folder for the results with --out")
            from lenient_server.cli.batch.data_set import fill_folder

            return fill_folder(args, order)
    except Interrupted as interrupt:
        warn("stopped; the same command goes on from here" if args.out else "stopped")
        return interrupt.status
    except ModuleNotFoundError as error:
        extra = {"pyarrow": "data", "distributed": "cluster"}.get(error.name or "")
        if not extra:
            raise
        warn(
            f"this needs {error.name}, from lenient-java[{extra}], which the downloads do not include. "
            f"Run `pip install '.[{extra}]'` in a clone, and use the command that it installs"
        )
    except InputError as error:
        warn(str(error))
    finally:
        close_helpers()
    return FAILED


def _options(args: argparse.Namespace) -> dict[str, Any]:
    """`record`'s, as they can be sent to a worker and stored with the results."""
    chosen = {
        name: getattr(args, name)
        for name in "fields block compile release budget mode enterprise_namespace".split()
    }
    chosen["jars"] = [str(Path(jar).resolve()) for jar in args.jar]
    chosen["class_path"] = args.class_path and os.pathsep.join(map(str, args.class_path))
    chosen["models"] = args.models and str(Path(args.models).resolve())
    try:
        RecordOptions(**chosen)
    except ValueError as error:
        raise InputError(str(error)) from None
    return chosen
