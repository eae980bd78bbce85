"""The one network that all the models share: a small transformer encoder that labels each element.

Only training and the GPU runtime import this module, because it needs torch. `cpu.py` has the same
forward pass in numpy.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

_REACH = 16


@dataclass(frozen=True)
class Shape:
    """`features` is the size of the one table that all input ids index; id 0 is padding."""

    features: int
    labels: int
    width: int = 96
    layers: int = 3
    heads: int = 4


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.attention_norm = nn.LayerNorm(shape.width)
        self.project = nn.Linear(shape.width, 3 * shape.width)
        self.combine = nn.Linear(shape.width, shape.width)
        # Each head starts with a liking for near elements, to a different degree.
        distance = torch.arange(-_REACH, _REACH + 1).abs()
        self.distance_bias = nn.Parameter(-distance * 0.5 ** (1.0 + 2 * torch.arange(shape.heads)[:, None]))
        self.feed = nn.Sequential(
            nn.LayerNorm(shape.width),
            nn.Linear(shape.width, 2 * shape.width),
            nn.ReLU(),
            nn.Linear(2 * shape.width, shape.width),
        )

    def forward(self, state: Tensor, distances: Tensor, padding: Tensor) -> Tensor:
        batch, length, width = state.shape
        projected = self.project(self.attention_norm(state)).reshape(batch, length, 3, self.heads, -1)
        query, key, value = projected.permute(2, 0, 3, 1, 4).unbind()
        scores = (query * (width / self.heads) ** -0.5) @ key.transpose(2, 3)
        attended = (scores + self.distance_bias[:, distances] + padding).softmax(-1) @ value
        state = state + self.combine(attended.transpose(1, 2).reshape(batch, length, width))
        result: Tensor = state + self.feed(state)
        return result


class Tagger(nn.Module):
    """Maps ids `[batch, length, fields]` to logits `[batch, length, labels]`.

    An element is the sum of its fields' embeddings, and is padding where its first field is 0. Positions are
    relative, so any length works.
    """

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.embedding = nn.Embedding(shape.features, shape.width, padding_idx=0)
        self.embedding.weight.data *= 0.2
        self.neighbours = nn.Conv1d(shape.width, shape.width, 5, padding=2)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))
        self.head = nn.Sequential(nn.LayerNorm(shape.width), nn.Linear(shape.width, shape.labels))

    def forward(self, ids: Tensor) -> Tensor:
        present = (ids[:, :, :1] != 0).float()
        if self.training:
            # The same sum, with a much cheaper backward pass.
            bags = functional.embedding_bag(
                ids.flatten(0, 1), self.embedding.weight, mode="sum", padding_idx=0
            )
            state = bags.reshape(*ids.shape[:2], -1) * present
        else:
            state = self.embedding(ids).sum(2) * present
        state = state + self.neighbours(state.transpose(1, 2)).transpose(1, 2).relu()
        places = torch.arange(ids.shape[1], device=ids.device)
        distances = (places[None, :] - places[:, None]).clamp(-_REACH, _REACH) + _REACH
        padding = (present.transpose(1, 2)[:, None] - 1) * 1e4
        for layer in self.layers:
            state = layer(state, distances, padding)
        logits: Tensor = self.head(state)
        return logits
