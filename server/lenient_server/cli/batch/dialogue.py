"""`batch -`: a line of JSON for each line of JSON, at once, for a harness that starts us only once."""

import json
import sys

from lenient_core.records.record import RecordOptions
from lenient_server.cli.batch.helpers import Order, Unreadable, records_of
from lenient_server.cli.batch.lines import kept_as, row_of, text_of
from lenient_server.cli.console import CLEAN


def answer_lines(column: str, order: Order) -> int:
    """Even an empty line gets its answer, since its sender may be waiting for one."""
    keys = RecordOptions(**order.options).keys
    for line in sys.stdin.buffer:
        row = row_of(line.decode(errors="surrogateescape"))
        given, text = ({}, row) if isinstance(row, Unreadable) else (row, text_of(row.get(column), column))
        [found] = records_of([text], order)
        print(
            json.dumps({kept_as(name, given, keys): value for name, value in given.items()} | found),
            flush=True,
        )
    return CLEAN
