"""What the two shipped encoders have in common. Each can be run by PyTorch, and drawn as an ONNX graph."""

import torch
from torch import nn
from torch.nn.functional import normalize

from recipe.batches import low_precision
from recipe.graph import Graph
from recipe.student import Student


class Pupil(nn.Module):  # type: ignore[misc]
    """It learns to give the student's features, which the student's own heads then read."""

    def __init__(self, student: Student, size: int) -> None:
        super().__init__()
        self.centre = nn.Buffer(torch.zeros(size))
        self.to_features = nn.Linear(size, len(student.centre))

    def pooled(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        raise NotImplementedError

    def draw_pooled(self, graph: Graph) -> str:
        raise NotImplementedError

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        with low_precision(ids.device):
            pooled = self.pooled(ids, mask)
        return normalize(self.to_features(normalize(pooled.float() - self.centre)))

    def draw(self, graph: Graph) -> str:
        centred = graph.op("LpNormalization", graph.op("Sub", self.draw_pooled(graph), self.centre))
        return graph.linear(centred, self.to_features)


def attended(layer: nn.Module, asking: torch.Tensor, states: torch.Tensor, sizes: torch.Tensor) -> torch.Tensor:
    """The first half of a layer of BERT, for the tokens that are `asking`. Each state counts `sizes` times."""
    attention = layer.attention.self
    queries, keys, values = (
        part.unflatten(2, (attention.num_attention_heads, -1)).transpose(1, 2)
        for part in (attention.query(asking), attention.key(states), attention.value(states))
    )
    # On a processor and with texts this short, PyTorch's fused attention is several times slower.
    scores = (queries * attention.scaling) @ keys.mT + sizes.float().clamp_min(1e-30).log()[:, None, None]
    return asking + layer.attention.output.dense((scores.softmax(-1) @ values).transpose(1, 2).flatten(2))


def fed_forward(layer: nn.Module, states: torch.Tensor) -> torch.Tensor:
    """The second half."""
    states = layer.attention.output.LayerNorm(states)
    return layer.output(layer.intermediate(states), states)
