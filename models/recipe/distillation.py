"""Teaching another encoder the first student's features, so that they share heads and stored vectors."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import torch
from torch import nn
from torch.nn.functional import cosine_similarity, normalize
from tqdm import tqdm

from recipe.graph import Graph
from recipe.hierarchy import hierarchical_loss, labels
from recipe.optimising import optimise
from recipe.rows import Row

_TOKENS_A_BATCH = 768
_ROWS_FOR_FIRST_MAP = 3000
_TRUST_IN_LABEL = 0.25
_FEATURE_LOSS_WEIGHT, _VECTOR_LOSS_WEIGHT = 4, 5


class Example(NamedTuple):
    # The number of the row whose targets it is to give.
    row: int
    ids: list[int]


Batch = list[Example]


@dataclass
class Targets:
    """What the first student makes of some rows, and its topic head, which stays as it is."""

    rows: list[Row]
    features: torch.Tensor
    vectors: torch.Tensor
    head: Callable[[torch.Tensor], torch.Tensor]

    def loss(self, batch: Batch, features: torch.Tensor, vectors: torch.Tensor) -> torch.Tensor:
        numbers = [example.row for example in batch]
        topics = self.head(self.features[numbers]).softmax(1)
        if labelled := [place for place, number in enumerate(numbers) if self.rows[number].written]:
            given = labels([self.rows[numbers[place]] for place in labelled])
            topics[labelled] = topics[labelled].lerp(given, _TRUST_IN_LABEL)
        return (
            hierarchical_loss(self.head(features), topics)
            + _FEATURE_LOSS_WEIGHT * (1 - cosine_similarity(features, self.features[numbers]).mean())
            + _VECTOR_LOSS_WEIGHT * (1 - cosine_similarity(vectors, self.vectors[numbers]).mean())
        )


class Pupil(nn.Module):  # type: ignore[misc]
    """An encoder whose pooled states are mapped to the features, and those to the vector."""

    encoder: nn.Module

    def __init__(self, size: int, feature_size: int, vector_size: int) -> None:
        super().__init__()
        self.centre = nn.Buffer(torch.zeros(size))
        self.to_features = nn.Linear(size, feature_size)
        self.projection = nn.Linear(feature_size, vector_size)

    def pooled(self, ids: torch.Tensor) -> torch.Tensor:
        raise NotImplementedError

    def draw_pooled(self, graph: Graph) -> str:
        raise NotImplementedError

    def draw(self, graph: Graph) -> str:
        centred = graph.op("LpNormalization", graph.op("Sub", self.draw_pooled(graph), self.centre))
        return graph.linear(centred, self.to_features)

    def forward(self, ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        features = normalize(self.to_features(normalize(self.pooled(ids) - self.centre)))
        return features, self.projection(features)


def batches_of(examples: list[Example], chance: random.Random) -> list[Batch]:
    """The texts of a batch are equally long, so nothing is padded."""
    batches: list[Batch] = []
    for example in sorted(chance.sample(examples, len(examples)), key=lambda example: len(example.ids)):
        length = len(example.ids)
        if not batches or len(batches[-1][0].ids) != length or len(batches[-1]) * length >= _TOKENS_A_BATCH:
            batches.append([])
        batches[-1].append(example)
    return chance.sample(batches, len(batches))


def ids_of(batch: Batch) -> torch.Tensor:
    return torch.tensor([example.ids for example in batch])


def _fit_linear(layer: nn.Linear, inputs: torch.Tensor, outputs: torch.Tensor, decay: float) -> None:
    centred = inputs - inputs.mean(0)
    ridge = centred.T @ centred + decay * torch.eye(inputs.shape[1])
    layer.weight.copy_(torch.linalg.solve(ridge, centred.T @ outputs).T)
    layer.bias.copy_(outputs.mean(0) - layer.weight @ inputs.mean(0))


@torch.no_grad()  # type: ignore[untyped-decorator]
def fit_maps(pupil: Pupil, targets: Targets, schedule: list[Batch]) -> None:
    """Maps that already work keep the first steps from wrecking what the encoder knows."""
    batches = schedule[: _ROWS_FOR_FIRST_MAP * len(schedule) // sum(map(len, schedule))]
    pooled = torch.cat([pupil.pooled(ids_of(batch)) for batch in tqdm(batches, desc="first maps", unit="batch")])
    pupil.centre.copy_(pooled.mean(0))
    numbers = [example.row for batch in batches for example in batch]
    _fit_linear(pupil.to_features, normalize(pooled - pupil.centre), targets.features[numbers], decay=0.5)
    _fit_linear(pupil.projection, targets.features, targets.vectors, decay=0.01)


def distil(
    pupil: Pupil, targets: Targets, schedule: list[Batch], rate: float, checkpoint: Path, falling: bool = True
) -> None:
    groups = [(pupil.encoder, rate), (pupil.to_features, 8 * rate), (pupil.projection, rate)]
    optimise(pupil, groups, schedule, lambda batch: targets.loss(batch, *pupil(ids_of(batch))), checkpoint, falling)
