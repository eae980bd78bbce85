"""Where the models run. A model asks `dispatch` at each call, so the code between need not know.

Importing this module costs nothing. torch is imported only when a GPU is asked for, or has become worth it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal, TypeVar, get_args

from lenient_core.models import dispatch
from lenient_core.models.dispatch import DeviceError as DeviceError
from lenient_core.models.dispatch import runner

if TYPE_CHECKING:
    from lenient_core.models.gpu import Gpu
    from lenient_core.models.runtime import Ids, Logits, TrainedModel

Item = TypeVar("Item")
Result = TypeVar("Result")
Device = Literal["auto", "cpu", "cuda", "mps"]
DEVICES: tuple[Device, ...] = get_args(Device)
GPUS = ("cuda", "mps")
# About ten seconds of a core. Starting torch and a GPU takes several, and most runs end long before this.
_WORTH_A_GPU = 500_000

_auto_has_failed = False


def gpu_of(device: str) -> Gpu | None:
    """None for `auto` and `cpu`. Raises `DeviceError` where the device is not there."""
    if device not in DEVICES:
        raise DeviceError(f"the device must be one of {', '.join(DEVICES)}, not {device!r}")
    gpu = _open(device) if device in GPUS else None
    if isinstance(gpu, str):
        raise DeviceError(f"cannot use the device {device}: {gpu}")
    return gpu


@cache
def _open(device: str) -> Gpu | str:
    """Gives the reason for a failure, which is remembered too, so that no keystroke tries again."""
    if not find_spec("torch"):
        return "it needs torch, which lenient-java's `gpu` extra installs"
    try:
        from lenient_core.models.gpu import Gpu

        return Gpu(device)
    except Exception as error:  # A broken install of torch, or of a driver, can raise anything.
        return str(error).partition("\n")[0]


@contextmanager
def using(device: str) -> Iterator[None]:
    """For one text. That never repays a GPU's start, so `auto` leaves the models where they are."""
    gpu = gpu_of(device)
    token = runner.set(runner.get() if device == "auto" else gpu)
    try:
        yield
    finally:
        runner.reset(token)


def batched_map(work: Callable[[Item], Result], items: Sequence[Item], device: str) -> Iterator[Result]:
    """`map`, but on a GPU the items run side by side, and their calls of a model are made as one.

    How much a folder needs the models is not known beforehand, since valid files need none. So `auto` stays
    on the CPU until it has spent more there than moving would cost.
    """
    gpu = gpu_of(device)
    if device == "auto" and dispatch.elements_run >= _WORTH_A_GPU and not _auto_has_failed:
        gpu = next((found for found in map(_open, GPUS) if not isinstance(found, str)), None)
    if gpu is None:
        return map(work, items)
    from lenient_core.models.batching import side_by_side

    return iter(side_by_side(work, items, partial(_run_or_fall_back, gpu) if device == "auto" else gpu.run))


def _run_or_fall_back(gpu: Gpu, model: TrainedModel, inputs: Sequence[Ids]) -> list[Logits]:
    """Nobody asked for this GPU, so its failure costs no file. It is not tried again."""
    global _auto_has_failed
    if not _auto_has_failed:
        try:
            return gpu.run(model, inputs)
        except DeviceError as error:
            import logging

            _auto_has_failed = True
            logging.getLogger(__name__).warning("%s; the CPU is used instead", error)
    return [model.on_cpu(ids) for ids in inputs]
