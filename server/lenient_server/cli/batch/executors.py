"""Where lots of rows run: on this machine's cores, or on a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from lenient_server import __version__
from lenient_server.cli.batch.helpers import close_helpers
from lenient_server.cli.console import InputError, warn


class Pool(NamedTuple):
    """`width` gives the number of lots that it can run at once."""

    executor: Executor
    width: Callable[[], int]


@contextmanager
def local_pool(jobs: int) -> Iterator[Pool]:
    executor = ThreadPoolExecutor(jobs)
    try:
        yield Pool(executor, lambda: jobs)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        close_helpers()


@contextmanager
def cluster_pool(address: str) -> Iterator[Pool]:
    """The workers get texts and give back columns, so they need not see the files."""
    from distributed import Client, KilledWorker

    try:
        client: Any = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach the scheduler at {address}: {error}") from error
    with client:
        _check_versions(client)
        try:
            yield Pool(client.get_executor(pure=False), lambda: sum(client.nthreads().values()) or 1)
        except KilledWorker as error:
            raise InputError(
                "the cluster's workers keep dying; the same command goes on from here"
            ) from error
        finally:
            with suppress(OSError):
                client.run(close_helpers, busy_too=False, on_error="ignore")


def _check_versions(client: Any) -> None:
    if not client.nthreads():
        warn("the cluster has no workers yet; waiting for one")
        client.wait_for_workers(1)
    # A lambda is sent as code, so it also runs where this package is missing.
    versions = client.run(lambda: __import__("lenient_server").__version__, on_error="return")
    for worker, version in versions.items():
        if version != __version__:
            raise InputError(
                f"the worker {worker} needs lenient-java {__version__}. "
                "Run `pip install '.[cluster]'` there, in a clone of that version"
            )
