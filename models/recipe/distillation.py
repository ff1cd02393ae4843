"""Teaching the multilingual encoder, the pupil, the student's features, so that both share heads and stored vectors."""

import random
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch.nn.functional import cosine_similarity, normalize

from recipe.batches import DEVICE, Tokens, on_device, padded
from recipe.hierarchy import hierarchical_loss, labels
from recipe.lessons import Lesson, Lessons
from recipe.multilingual import Multilingual
from recipe.optimising import optimise
from recipe.rows import Row
from recipe.student import Student, english_tokenizer

# A processor does best with small batches of one length, and a graphics card with a large one.
_TEXTS_A_BLOCK = 512
_STEPS_A_BLOCK = 1 if DEVICE.type == "cuda" else 8
_TEXTS_A_STEP = _TEXTS_A_BLOCK // _STEPS_A_BLOCK
_STEPS_FOR_FIRST_MAP = 8 * _STEPS_A_BLOCK
_TRUST_IN_LABEL = 0.25
_FEATURE_LOSS_WEIGHT, _VECTOR_LOSS_WEIGHT = 8, 6


class Batch(NamedTuple):
    english: Tokens
    shown: Tokens
    # Each text's own label; all zeros where it has none to trust.
    topics: torch.Tensor


class Course:
    """Its batches are made when they are asked for, each from its own seed."""

    def __init__(self, lessons: Lessons, tokenizer: Tokenizer, pad_id: int, texts: int) -> None:
        self._lessons, self._tokenizer, self._pad_id, self._texts = lessons, tokenizer, pad_id, texts
        self._english = english_tokenizer()
        self._block = lru_cache(1)(self._new_block)

    def __len__(self) -> int:
        return self._texts // _TEXTS_A_STEP

    def __getitem__(self, step: int) -> Batch:
        block, place = divmod(step, _STEPS_A_BLOCK)
        return self._block(block)[place]

    def sample(self) -> Tokens:
        return padded(_ids(self._tokenizer, [lesson.shown for lesson in self._drawn(-1)]), self._pad_id)

    def _drawn(self, block: int) -> list[Lesson]:
        chance = random.Random(block)
        return [self._lessons(chance) for _ in range(_TEXTS_A_BLOCK)]

    def _new_block(self, block: int) -> list[Batch]:
        english, shown = map(list, zip(*self._drawn(block), strict=True))
        theirs, ours = _ids(self._english, english), _ids(self._tokenizer, shown)
        topics = labels(english) * torch.tensor([[row.written] for row in english])
        by_length = torch.tensor(list(map(len, ours))).argsort(stable=True)
        batches = [
            Batch(padded([theirs[n] for n in rows], 0), padded([ours[n] for n in rows], self._pad_id), topics[rows])
            for rows in by_length.view(_STEPS_A_BLOCK, -1).tolist()
        ]
        return random.Random(block).sample(batches, len(batches))


def _ids(tokenizer: Tokenizer, rows: list[Row]) -> list[list[int]]:
    return [each.ids for each in tokenizer.encode_batch_fast([row.text for row in rows])]


@torch.no_grad()  # type: ignore[untyped-decorator]
def _wanted(student: Student, batch: Batch) -> torch.Tensor:
    return student.features(student.pooled(*on_device(batch.english)))


def _loss(pupil: Multilingual, student: Student, batch: Batch) -> torch.Tensor:
    wanted, features = _wanted(student, batch), pupil(*on_device(batch.shown))
    given = batch.topics.to(DEVICE, non_blocking=True)
    topics = student.classifiers(wanted).softmax(1).lerp(given, _TRUST_IN_LABEL * given.sum(1, keepdim=True))
    return (
        hierarchical_loss(student.classifiers(features), topics)
        + _FEATURE_LOSS_WEIGHT * (1 - cosine_similarity(features, wanted).mean())
        + _VECTOR_LOSS_WEIGHT * (1 - cosine_similarity(student.projection(features), student.projection(wanted)).mean())
    )


@torch.no_grad()  # type: ignore[untyped-decorator]
def _fit_map(pupil: Multilingual, student: Student, batches: list[Batch]) -> None:
    """A map to the features that already works keeps the first steps from wrecking what the encoder knows."""
    pooled = torch.cat([pupil.pooled(*on_device(batch.shown)) for batch in batches])
    pupil.centre.copy_(pooled.mean(0))
    inputs, wanted = normalize(pooled - pupil.centre), torch.cat([_wanted(student, batch) for batch in batches])
    ridge = inputs.T @ inputs + 0.5 * torch.eye(inputs.shape[1], device=DEVICE)
    pupil.to_features.weight.copy_(torch.linalg.solve(ridge, inputs.T @ (wanted - wanted.mean(0))).T)
    pupil.to_features.bias.copy_(wanted.mean(0))


def distil(pupil: Multilingual, student: Student, course: Course, rate: float, checkpoint: Path) -> None:
    pupil.to(DEVICE)
    student.to(DEVICE).requires_grad_(False)
    if not checkpoint.exists():
        _fit_map(pupil, student, [course[step] for step in range(_STEPS_FOR_FIRST_MAP)])
    optimise(pupil, [(pupil, rate)], course, lambda batch: _loss(pupil, student, batch), checkpoint)
    pupil.cpu()
    student.cpu()
