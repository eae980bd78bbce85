"""What a model's call and the choice of a device share. Importing this module costs nothing."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

# From a model and its inputs to its logits. None stands for numpy on the CPU.
runner: ContextVar[Callable[[Any, Any], Any] | None] = ContextVar("runner", default=None)
# How many elements this process has put through models on the CPU.
elements_run = 0


class DeviceError(ValueError):
    """The device that was asked for cannot be used."""
