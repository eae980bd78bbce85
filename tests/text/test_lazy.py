import threading
from concurrent.futures import ThreadPoolExecutor

from lenient_core.text.lazy import cached_property


class Slow:
    def __init__(self, pause=lambda: None):
        self.pause = pause

    @cached_property
    def value(self):
        self.pause()
        return object()


def test_a_paused_computation_holds_up_nobody_and_all_get_one_value():
    began, go_on = threading.Event(), threading.Event()
    shared = Slow(lambda: (began.set(), go_on.wait(60)))
    with ThreadPoolExecutor(2) as pool:
        paused = pool.submit(lambda: shared.value)
        began.wait(60)
        shared.pause = lambda: None
        try:
            other, first = pool.submit(lambda: (Slow().value, shared.value)).result(30)
        finally:
            go_on.set()
        assert paused.result() is first is shared.value is not other
