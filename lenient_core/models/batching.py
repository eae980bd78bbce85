"""Makes batches from code that calls a model on one window at a time.

Each piece of work gets a thread, which waits at each call. When all are waiting, their windows run together.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Condition
from typing import TypeVar

from lenient_core.models.dispatch import runner
from lenient_core.models.runtime import Ids, Logits, TrainedModel

Item = TypeVar("Item")
Result = TypeVar("Result")
RunBatch = Callable[[TrainedModel, Sequence[Ids]], list[Logits]]
# In seconds. A thread that is slow to come, or stuck behind a lock that a waiting one holds, is left behind.
_PATIENCE = 0.25


def side_by_side(work: Callable[[Item], Result], items: Sequence[Item], run: RunBatch) -> list[Result]:
    gatherer = _Gatherer(run, len(items))

    def attend(item: Item) -> Result:
        runner.set(gatherer)
        try:
            return work(item)
        finally:
            gatherer.leave()

    with ThreadPoolExecutor(len(items) or 1) as pool:
        return list(pool.map(attend, items))


class _Gatherer:
    def __init__(self, run: RunBatch, callers: int) -> None:
        self._run, self._callers = run, callers
        self._waiting: dict[TrainedModel, dict[Future[Logits], Ids]] = defaultdict(dict)
        self._changed = Condition()

    def __call__(self, model: TrainedModel, ids: Ids) -> Logits:
        answer: Future[Logits] = Future()
        with self._changed:
            self._waiting[model][answer] = ids
            self._changed.wait_for(lambda: answer.done() or self._all_wait(), _PATIENCE)
            if not answer.done():
                self._run_waiting()
        return answer.result()

    def leave(self) -> None:
        with self._changed:
            self._callers -= 1
            if self._all_wait():
                self._run_waiting()

    def _all_wait(self) -> bool:
        return sum(map(len, self._waiting.values())) == self._callers

    def _run_waiting(self) -> None:
        while self._waiting:
            model, calls = self._waiting.popitem()
            try:
                results = self._run(model, list(calls.values()))
            except Exception as error:
                for answer in calls:
                    answer.set_exception(error)
            else:
                for answer, logits in zip(calls, results, strict=True):
                    answer.set_result(logits)
        self._changed.notify_all()
