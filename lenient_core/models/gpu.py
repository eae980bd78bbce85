"""Runs a model's weights through torch."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import torch
from torch.nn.utils.rnn import pad_sequence

from lenient_core.models import storage
from lenient_core.models.dispatch import DeviceError
from lenient_core.models.network import Shape, Tagger
from lenient_core.models.runtime import Ids, Logits, TrainedModel


def restore(path: Path) -> tuple[Tagger, dict[str, Any]]:
    """The network and metadata of an exported model."""
    parameters, metadata = storage.read(path)
    network = Tagger(Shape(**metadata["shape"]))
    network.load_state_dict({name: torch.from_numpy(array) for name, array in parameters.items()})
    return network.eval(), metadata


class Gpu:
    """`device` is torch's name for it. With `cpu`, all of this can be tested where there is no GPU."""

    def __init__(self, device: str) -> None:
        if not getattr(torch, device).is_available():
            raise RuntimeError(f"torch {torch.__version__} finds none on this machine")
        # A GPU that is there but is full fails now, and not in the middle of the work.
        self._device = torch.zeros(1, device=device).device
        self._networks: WeakKeyDictionary[TrainedModel, Tagger] = WeakKeyDictionary()
        # torch keeps a cuBLAS workspace for each thread that has ever multiplied, so one thread does it all.
        self._thread = ThreadPoolExecutor(1, "lenient-gpu")

    def __call__(self, model: TrainedModel, ids: Ids) -> Logits:
        return self.run(model, [ids])[0]

    def run(self, model: TrainedModel, inputs: Sequence[Ids]) -> list[Logits]:
        """One pass over inputs of any lengths. The network ignores the padding."""
        return self._thread.submit(self._forward, model, inputs).result()

    def _forward(self, model: TrainedModel, inputs: Sequence[Ids]) -> list[Logits]:
        windows = [torch.tensor(window, dtype=torch.int64) for ids in inputs for window in ids]
        try:
            if model not in self._networks:
                self._networks[model] = restore(model.path)[0].to(self._device)
            # cuDNN would convolve at a lower precision, and plan anew for each shape.
            with torch.inference_mode(), torch.backends.cudnn.flags(enabled=False):
                logits = self._networks[model](pad_sequence(windows, batch_first=True).to(self._device)).cpu()
        except (storage.ModelError, RuntimeError) as error:
            reason = str(error).partition("\n")[0]
            raise DeviceError(f"cannot run the model {model.path} on {self._device}: {reason}") from error
        shares = logits.split([len(ids) for ids in inputs])
        return [share[:, : ids.shape[1]].numpy() for share, ids in zip(shares, inputs, strict=True)]
