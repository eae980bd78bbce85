"""Which job goes first. The order is forced by events, never by the clock."""

from threading import Event

from lenient_core.text.checkpoints import checkpoint
from lenient_server.lsp import scheduler


def test_other_work_stands_aside_for_an_urgent_job(monkeypatch):
    monkeypatch.setattr(scheduler, "_YOUNG", 1000)
    jobs, done = scheduler.Scheduler(), []
    began, is_napping = Event(), Event()
    monkeypatch.setattr(scheduler.time, "sleep", lambda _: is_napping.set())

    def urgent():
        began.set()
        assert is_napping.wait(60)
        checkpoint()
        done.append("urgent")

    def other():
        began.wait()
        checkpoint()
        done.append("other")

    futures = jobs.submit("a", other, lambda: None), jobs.submit("b", urgent, lambda: None, urgent=True)
    for future in futures:
        future.result()
    assert done == ["urgent", "other"]
