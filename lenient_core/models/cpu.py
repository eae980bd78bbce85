"""The forward pass of `network.Tagger`, in numpy.

A window is so small that the number of numpy calls sets the time. So whatever does not depend on the input
is worked out once: transposes, the gains of the layer norms, and the scale of the queries.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from lenient_core.models.storage import Floats
from lenient_core.models.threads import one_thread

_EPSILON = 1e-5
_MASKED = np.float32(-1e4)


class _Linear(NamedTuple):
    weight: Floats
    bias: Floats

    def __call__(self, rows: Floats) -> Floats:
        result = rows @ self.weight
        result += self.bias
        return result


def _linear(parameters: Mapping[str, Floats], name: str, norm: str | None = None) -> _Linear:
    """The layer `name`, with the gain and bias of the layer norm before it folded in."""
    weight, bias = parameters[f"{name}.weight"], parameters[f"{name}.bias"]
    if norm:
        bias = bias + np.einsum("ij,j->i", weight, parameters[f"{norm}.bias"])
        weight = weight * parameters[f"{norm}.weight"]
    return _Linear(np.ascontiguousarray(weight.T), bias)


def _normalized(rows: Floats) -> Floats:
    width = rows.shape[1]
    centred: Floats = rows - (np.einsum("ij->i", rows) / width)[:, None]
    centred *= ((np.einsum("ij,ij->i", centred, centred) / width + _EPSILON) ** -0.5)[:, None]
    return centred


def _relu(rows: Floats) -> Floats:
    return np.maximum(rows, 0, out=rows)


class _NumpyLayer:
    def __init__(self, parameters: Mapping[str, Floats], name: str) -> None:
        self._distance_bias = parameters[f"{name}.distance_bias"]
        self._project = _linear(parameters, f"{name}.project", f"{name}.attention_norm")
        self._combine = _linear(parameters, f"{name}.combine")
        self._widen = _linear(parameters, f"{name}.feed.1", f"{name}.feed.0")
        self._narrow = _linear(parameters, f"{name}.feed.3")
        width, heads = len(self._project.weight), len(self._distance_bias)
        for part in self._project:
            part[..., :width] *= (width / heads) ** -0.5

    def __call__(self, state: Floats, length: int, padding: Floats | None) -> None:
        """Updates `state`, which has a row for each element of each window."""
        heads = len(self._distance_bias)
        projected = self._project(_normalized(state)).reshape(len(state) // length, length, 3, heads, -1)
        query, key, value = projected.transpose(2, 0, 3, 1, 4)
        # Keys down and queries across, since numpy reduces over rows much faster than within them.
        scores = key @ query.swapaxes(2, 3)
        scores += self._bias(length)
        if padding is not None:
            scores += padding
        scores -= scores.max(2, keepdims=True)
        np.exp(scores, out=scores)
        attended = scores.swapaxes(2, 3) @ value
        attended /= scores.sum(2)[..., None]
        state += self._combine(attended.swapaxes(1, 2).reshape(state.shape))
        state += self._narrow(_relu(self._widen(_normalized(state))))

    def _bias(self, length: int) -> Floats:
        """Of shape `[heads, keys, queries]`. Each row is the one above, moved along by one."""
        reach = self._distance_bias.shape[1] // 2
        distances = np.arange(reach + length - 1, reach - length, -1)
        line = self._distance_bias.take(distances, axis=1, mode="clip")
        return sliding_window_view(line, length, axis=1)[:, ::-1]


class Network:
    def __init__(self, parameters: Mapping[str, Floats], shape: Mapping[str, Any]) -> None:
        self._embedding = parameters["embedding.weight"]
        kernel = parameters["neighbours.weight"]
        self._span = kernel.shape[2]
        flat = np.ascontiguousarray(kernel.T).reshape(-1, len(kernel))
        self._neighbours = _Linear(flat, parameters["neighbours.bias"])
        self._layers = [_NumpyLayer(parameters, f"layers.{number}") for number in range(shape["layers"])]
        self._head = _linear(parameters, "head.1", "head.0")

    def __call__(self, ids: NDArray[np.integer]) -> Floats:
        """Maps ids `[batch, length, fields]` to logits `[batch, length, labels]`."""
        batch, length, _ = ids.shape
        embedded = self._embedding.take(ids.transpose(2, 0, 1), axis=0).sum(0)
        absent, padding = ids[:, :, 0] == 0, None
        if absent.any():
            embedded[absent] = 0
            padding = np.where(absent, _MASKED, np.float32(0))[:, None, :, None]
        # The program that calls us may have asked numpy to raise on underflow, which softmax relies on.
        with np.errstate(under="ignore"), one_thread():
            state = _relu(self._neighbours(self._neighbourhoods(embedded)))
            state += embedded.reshape(state.shape)
            for layer in self._layers:
                layer(state, length, padding)
            return self._head(_normalized(state)).reshape(batch, length, -1)

    def _neighbourhoods(self, embedded: Floats) -> Floats:
        """Each element's row beside its neighbours', which makes the convolution one product."""
        batch, length, width = embedded.shape
        padded = np.zeros((batch, length + self._span - 1, width), np.float32)
        padded[:, self._span // 2 :][:, :length] = embedded
        shifted = [padded[:, shift : shift + length] for shift in range(self._span)]
        return np.concatenate(shifted, axis=2).reshape(batch * length, -1)
