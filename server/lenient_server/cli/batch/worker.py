"""A helper process. For each line of texts on standard input, it writes a line for each text's record."""

import faulthandler
import json
import os
import signal
import sys
from functools import partial

from lenient_core import record
from lenient_core.models.devices import DeviceError, batched_map
from lenient_server.cli.tuning import collect_garbage, tune_process


def serve() -> None:
    tune_process()
    # Ctrl-C is for the parent to handle. This process ends when its pipes are closed.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What a library prints must not pass for an answer.
    answers = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with os.fdopen(answers, "w", buffering=1) as out, open(os.devnull, "w") as nowhere:  # noqa: PTH123
        # This watchdog needs no interpreter lock, so it also ends a loop inside a regular expression.
        watch = partial(faulthandler.dump_traceback_later, exit=True, file=nowhere)
        for line in sys.stdin.buffer:
            (options, device, timeout), texts = json.loads(line)
            try:
                watch(timeout)
                for found in batched_map(partial(record, **options), texts, device):
                    faulthandler.cancel_dump_traceback_later()
                    out.write(json.dumps(found) + "\n")
                    collect_garbage()
                    watch(timeout)
            except DeviceError as error:
                out.write(json.dumps(str(error)) + "\n")
            faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    try:
        serve()
    except BrokenPipeError:
        os._exit(1)
