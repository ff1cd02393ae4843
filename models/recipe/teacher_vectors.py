"""The teachers' sentence vectors."""

from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from recipe.batches import DEVICE, MOST_TOKENS, low_precision, mean_of_tokens, on_device, padded
from recipe.caching import cached_vectors

# Each with the prefix that it expects. The first knows more names; the second is better at telling senses apart.
TEACHERS = {"intfloat/e5-base-v2": "query: ", "sentence-transformers/all-mpnet-base-v2": ""}
_BATCH = 32


def teacher_vectors(texts: list[str], cache: Path, teacher: str) -> torch.Tensor:
    vectors = cached_vectors(texts, cache / teacher.split("/")[1], partial(_encode, teacher))
    return torch.nn.functional.normalize(torch.from_numpy(vectors))


@cache
def _loaded(teacher: str) -> tuple[Any, Any]:
    model = AutoModel.from_pretrained(teacher, dtype=torch.float32, attn_implementation="eager").to(DEVICE).eval()
    return AutoTokenizer.from_pretrained(teacher), model


def _encode(teacher: str, texts: list[str]) -> np.ndarray:
    (tokenizer, model), vectors = _loaded(teacher), []
    tokens = tokenizer([TEACHERS[teacher] + text for text in texts], truncation=True, max_length=MOST_TOKENS).input_ids
    with torch.inference_mode(), low_precision(DEVICE):
        for start in range(0, len(tokens), _BATCH):
            ids, mask = on_device(padded(tokens[start : start + _BATCH], tokenizer.pad_token_id))
            vectors.append(mean_of_tokens(model(input_ids=ids, attention_mask=mask)[0], mask))
    return np.asarray(torch.cat(vectors).cpu())
