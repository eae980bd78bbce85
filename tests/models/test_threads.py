"""The library's products run on one thread, whatever its caller has set."""

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from lenient_core import analyze
from lenient_core.models import cpu, threads


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


@pytest.fixture
def caller_with_two_threads(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    threads._blas.cache_clear()
    with threadpool_limits(2, "blas"):
        yield
    threads._blas.cache_clear()


def test_the_callers_setting_is_back_afterwards(caller_with_two_threads, monkeypatch):
    seen, relu = set(), cpu._relu
    monkeypatch.setattr(cpu, "_relu", lambda rows: seen.update(blas_threads()) or relu(rows))
    analyze("class A { int n = 1 }")
    assert (seen, blas_threads()) == ({1}, {2})
