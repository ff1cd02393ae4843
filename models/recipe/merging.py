"""Merging a text's like tokens, so that the later layers have fewer to work on (after Bolya et al. 2023).

The tokens that weigh most and are least like any before them stay. Every token is then shared out among those that it
is like. What is alike, and what weighs much, is learned.
"""

import torch
from torch import nn
from torch.nn.functional import normalize

from recipe.batches import mean_of_tokens
from recipe.graph import Graph

# Of the softmax that shares a token out.
_SHARPNESS = 12.0


class Merge(nn.Module):  # type: ignore[misc]
    def __init__(self, size: int, most: int) -> None:
        super().__init__()
        self.most = most
        self.likeness = nn.Parameter(torch.eye(size))
        # Give the logs of a token's weight in the mean, and of the size that it adds.
        self.weighing = nn.Parameter(torch.zeros(2, size))

    def forward(self, states: torch.Tensor, sizes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """`sizes` says how many of the text's tokens each state stands for, and is 0 for padding."""
        present, (weights, growth) = sizes > 0, (states @ self.weighing.T).exp().unbind(2)
        unit = normalize((states - mean_of_tokens(states, present)[:, None]) @ self.likeness, dim=2)
        cosines = unit @ unit.mT
        novelty = 3 - (cosines + 2).tril(-1).amax(2)
        kept = (novelty * weights * sizes.sqrt()).topk(min(self.most, sizes.shape[1])).indices
        is_real = present.gather(1, kept)[..., None]
        shares = (_SHARPNESS * cosines.take_along_dim(kept[..., None], 1)).masked_fill(~is_real, -torch.inf).softmax(1)
        merged = normalize(shares * (sizes * weights)[:, None], p=1, dim=2) @ states
        return merged, (shares * (sizes * growth)[:, None]).sum(2)

    def draw(self, graph: Graph, states: str, sizes: str) -> tuple[str, str]:
        """The same for one text."""
        op, constant = graph.op, torch.tensor
        rows = op("Flatten", states, axis=2)
        weights, growth = graph.ops("Split", 2, op("Exp", op("Gemm", self.weighing, rows, transB=1)), num_outputs=2)
        unit = op(
            "LpNormalization", op("MatMul", op("Sub", rows, op("ReduceMean", rows, constant([0]))), self.likeness)
        )
        cosines = op("Gemm", unit, unit, transB=1)
        earlier = op("Trilu", op("Add", cosines, constant(2.0)), constant(-1), upper=0)
        novelty = op("Sub", constant(3.0), op("ReduceMax", earlier, constant([1]), keepdims=0))
        worth = op("Squeeze", op("Mul", op("Mul", novelty, weights), op("Sqrt", sizes)), constant([0]))
        _, kept = graph.ops("TopK", 2, worth, op("Min", constant([self.most]), op("Shape", worth)))
        shares = op("Softmax", op("Mul", op("Gather", cosines, kept), constant(_SHARPNESS)), axis=0)
        merged = op("MatMul", op("LpNormalization", op("Mul", shares, op("Mul", sizes, weights)), p=1), states)
        return merged, op("Gemm", op("Mul", sizes, growth), shares, transB=1)
