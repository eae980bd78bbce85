"""The training loop that all the models share, and the writing of its result."""

import argparse
import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import torch
from torch import Tensor

from lenient_core.models import storage
from lenient_core.models.network import Shape, Tagger
from training.progress import counted

_CHECKPOINT_FORMAT = 1
_CHECKPOINT_EVERY = 250


@dataclass(frozen=True)
class Schedule:
    steps: int
    batch: int = 64
    rate: float = 3e-3
    seed: int = 0

    def rate_at(self, step: int) -> float:
        """A short warm-up, then a straight line down to nothing."""
        return self.rate * min((step + 1) / math.ceil(self.steps / 40), 1 - step / self.steps)


def add_options(parser: argparse.ArgumentParser, steps: int) -> None:
    """The options that every training command has."""
    parser.add_argument("--corpus", type=Path, required=True, help="the file that training.corpus wrote")
    parser.add_argument(
        "--run", type=Path, required=True, help="a folder for checkpoints; a run resumes from it"
    )
    parser.add_argument("--out", type=Path, required=True, help="the folder to write the model to")
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument("--seed", type=int, default=0)


def new_network(shape: Shape, seed: int) -> Tagger:
    torch.manual_seed(seed)
    return Tagger(shape)


@contextmanager
def _without_denormals() -> Iterator[None]:
    """They are slow. The switch must go back, since it also makes Python read `4.9e-324` as zero."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_without_denormals()
def train(
    network: Tagger,
    examples: int,
    loss_of: Callable[[np.ndarray, torch.device], Tensor],
    schedule: Schedule,
    checkpoint: Path,
    device: torch.device | None = None,
) -> None:
    """By default on a GPU, where there is one. `loss_of` gets the indices of a batch's examples.

    The order of examples depends only on the seed and the step, so a resumed run ends as a whole one does.
    """
    device = device or torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    network.to(device).train()
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    config = {"shape": asdict(network.shape), "schedule": asdict(schedule), "examples": examples}
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device, weights_only=True)
        if saved["format"] != _CHECKPOINT_FORMAT or saved["config"] != config:
            raise ValueError(f"{checkpoint} is from a run with other settings; use another --run folder")
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        first = saved["step"]
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    batches, order = max(1, examples // schedule.batch), None
    losses: deque[float] = deque(maxlen=100)
    for step in counted(
        range(first, schedule.steps), checkpoint.stem, note=lambda: f"(loss {fmean(losses):.3f})"
    ):
        epoch, index = divmod(step, batches)
        if order is None or not index:
            order = np.random.default_rng([schedule.seed, epoch]).permutation(examples)
        for group in optimizer.param_groups:
            group["lr"] = schedule.rate_at(step)
        loss = loss_of(order[index * schedule.batch : (index + 1) * schedule.batch], device)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        losses.append(loss.item())
        if (step + 1) % _CHECKPOINT_EVERY == 0 or step + 1 == schedule.steps:
            state = {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "step": step + 1}
            torch.save(
                {"format": _CHECKPOINT_FORMAT, "config": config} | state, checkpoint.with_suffix(".part")
            )
            checkpoint.with_suffix(".part").replace(checkpoint)
    network.cpu().eval()


def export(
    network: Tagger, path: Path, metadata: dict[str, Any], precision: storage.Precision = "float32"
) -> None:
    """Writes the weights with their `metadata`. `gpu.restore` reads them back."""
    parameters = {name: tensor.numpy() for name, tensor in network.cpu().eval().state_dict().items()}
    storage.write(path, parameters, metadata | {"shape": asdict(network.shape)}, precision)
