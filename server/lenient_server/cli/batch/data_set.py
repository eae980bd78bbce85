"""Works through the parts that are missing, a few lots of rows ahead of the one that is being written."""

import argparse
import sys
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from lenient_core.models.devices import GPUS
from lenient_core.records.record import RecordOptions
from lenient_core.records.schema import arrow_schema
from lenient_server import __version__
from lenient_server.cli import workers
from lenient_server.cli.batch import executors, tables
from lenient_server.cli.batch.helpers import Order, table_of
from lenient_server.cli.batch.lines import kept_as
from lenient_server.cli.batch.parts import PartFolder
from lenient_server.cli.console import CLEAN, Progress, plural, warn
from lenient_server.visible import visible

# On a GPU a lot is a batch. Elsewhere it is about a second's work, so that no core idles long at the end.
_CPU_LOT, _GPU_LOT = 25, 128
_LOTS_AHEAD = 16


class _Lot(NamedTuple):
    """`ends` is the part that this is the last lot of, with its input."""

    records: Future[pa.Table]
    ends: tuple[Path, pa.Table] | None


def fill_folder(args: argparse.Namespace, order: Order) -> int:
    files = tables.data_files(args.inputs, args.column, args.out)
    given, added = tables.common_schema(files), arrow_schema(RecordOptions(**order.options).keys)
    schema = _output_schema(given, added)
    folder, size = PartFolder(args.out, _recipe(args, order, files)), args.part_rows
    missing = [
        [number for number in range(-(-file.count // size)) if not folder.part(at, number).exists()]
        for at, file in enumerate(files)
    ]
    total = sum(file.count for file in files)
    left = sum(
        min(size, file.count - n * size)
        for file, numbers in zip(files, missing, strict=True)
        for n in numbers
    )
    if not total:
        folder.write(folder.part(0, 0), schema.empty_table())
    parts = (
        (folder.part(at, number), rows)
        for at, file in enumerate(files)
        for number, rows in zip(missing[at], file.parts(size, args.column, missing[at]), strict=True)
    )
    jobs = args.jobs or workers.cores()
    progress, counts, first_error = Progress(left, "row"), Counter[str](), ""
    try:
        with executors.cluster_pool(args.scheduler) if args.scheduler else executors.local_pool(jobs) as pool:
            done: list[pa.Table] = []
            for lot in _in_order(parts, pool, order):
                done.append(lot.records.result())
                _count(done[-1], counts)
                first_error = first_error or next(filter(None, done[-1]["error"].to_pylist()), "")
                progress.show(counts.total())
                if lot.ends:
                    columns = [*tables.conformed(lot.ends[1], given), *pa.concat_tables(done).columns]
                    folder.write(lot.ends[0], pa.table(columns, schema=schema))
                    done.clear()
    finally:
        progress.clear()
    found = ", ".join(f"{count:,} {what}" for what, count in counts.most_common())
    earlier = f" {total - left:,} were there from an earlier run." if left < total else ""
    print(f"Wrote {plural(left, 'row')} to {args.out}{found and ': ' + found}.{earlier}", file=sys.stderr)
    if first_error:
        print(f"The first error: {visible(first_error)}", file=sys.stderr)
    return CLEAN


def _output_schema(given: pa.Schema, added: pa.Schema) -> pa.Schema:
    kept = [field.with_name(kept_as(field.name, given.names, added.names)) for field in given]
    for old, new in zip(given, kept, strict=True):
        if old.name != new.name:
            warn(f"the input's column `{old.name}` is kept as `{new.name}`")
    return pa.schema([*kept, *added])


def _recipe(args: argparse.Namespace, order: Order, files: Sequence[tables.DataFile]) -> dict[str, object]:
    """All that the parts depend on. Where and how fast they are made is no part of it."""
    options = {f"--{name.replace('_', '-')}": value for name, value in order.options.items()}
    used = [Path(path) for path in (*order.options["jars"], order.options["models"]) if path]
    used = [file for path in used for file in (sorted(path.iterdir()) if path.is_dir() else [path])]
    return {
        "the version": __version__,
        "the input": [file.digest for file in files],
        "--column": args.column,
        "--part-rows": args.part_rows,
        **options,
        "the jars or models": [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in used],
    }


def _in_order(
    parts: Iterable[tuple[Path, tables.Rows]], pool: executors.Pool, order: Order
) -> Iterator[_Lot]:
    """`Executor.map` would read the whole input at once."""
    size = _GPU_LOT if order.device in GPUS else _CPU_LOT
    pending: deque[_Lot] = deque()
    for path, (table, texts) in parts:
        most = pool.width() * _LOTS_AHEAD
        for start in range(0, len(texts), size):
            records = pool.executor.submit(table_of, texts[start : start + size], order)
            pending.append(_Lot(records, (path, table) if start + size >= len(texts) else None))
            while len(pending) > most or (pending and pending[0].records.done()):
                yield pending.popleft()
    yield from pending


def _count(records: pa.Table, counts: Counter[str]) -> None:
    verdicts = (
        records["verdict"].to_pylist() if "verdict" in records.column_names else ["read"] * len(records)
    )
    errors = records["error"].to_pylist()
    counts.update(
        "with an `error`" if error else verdict for error, verdict in zip(errors, verdicts, strict=True)
    )
