import gc
import threading

import pytest

from lenient_server.lsp import garbage
from lenient_server.lsp.scheduler import Scheduler


@pytest.fixture
def collected(monkeypatch):
    event = threading.Event()
    monkeypatch.setattr(gc, "get_count", lambda: (500_000, 0, 0))
    monkeypatch.setattr(gc, "collect", lambda generation=2: event.set())
    return event


def test_garbage_is_collected_once_all_work_has_ended(collected, monkeypatch):
    monkeypatch.setattr(garbage, "_QUIET_SECONDS", 0)
    scheduler, may_end = Scheduler(), threading.Event()
    long = scheduler.submit("long", may_end.wait, lambda: None)
    scheduler.submit("short", lambda: None, lambda: None).result()
    was_early = collected.is_set()
    may_end.set()
    long.result()
    assert not was_early
    assert collected.wait(60)


def test_garbage_is_collected_though_work_never_rests(collected, monkeypatch):
    monkeypatch.setattr(garbage, "_QUIET_SECONDS", 3600)
    collector = garbage.Collector()
    for _ in range(100):
        collector.work_ended()
        collector.work_began()
    assert collected.wait(60)
