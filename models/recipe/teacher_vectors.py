"""The teachers' sentence vectors. They are the slow part of the recipe, so each is computed once and cached."""

import hashlib
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from recipe.batches import MOST_TOKENS, mean_of_tokens, padded

# Each with the prefix that it expects. The first knows more names; the second is better at telling senses apart.
TEACHERS = {"intfloat/e5-base-v2": "query: ", "sentence-transformers/all-mpnet-base-v2": ""}
_SHARD, _BATCH = 2048, 32


def _key(text: str) -> str:
    return hashlib.sha1(text.encode()).hexdigest()[:20]


def teacher_vectors(texts: list[str], cache: Path, teacher: str) -> torch.Tensor:
    folder = cache / teacher.split("/")[1]
    folder.mkdir(parents=True, exist_ok=True)
    known = _cached(folder)
    if missing := [text for text in dict.fromkeys(texts) if _key(text) not in known]:
        _encode(missing, folder, teacher)
        known = _cached(folder)
    return torch.nn.functional.normalize(torch.from_numpy(np.stack([known[_key(text)] for text in texts])).float())


def _cached(folder: Path) -> dict[str, np.ndarray]:
    shards = (np.load(path) for path in sorted(folder.glob("*.npz")))
    return {key: vector for shard in shards for key, vector in zip(shard["keys"], shard["vectors"], strict=True)}


def _encode(texts: list[str], folder: Path, teacher: str) -> None:
    tokenizer = AutoTokenizer.from_pretrained(teacher)
    model = AutoModel.from_pretrained(teacher, dtype=torch.bfloat16, attn_implementation="eager").eval()
    tokens = tokenizer([TEACHERS[teacher] + text for text in texts], truncation=True, max_length=MOST_TOKENS)[
        "input_ids"
    ]
    by_length = sorted(range(len(texts)), key=lambda row: len(tokens[row]))
    with tqdm(total=len(texts), desc=teacher, unit="text") as progress, torch.inference_mode():
        for start in range(0, len(texts), _SHARD):
            shard, vectors = by_length[start : start + _SHARD], []
            for first in range(0, len(shard), _BATCH):
                ids, mask = padded([tokens[row] for row in shard[first : first + _BATCH]], tokenizer.pad_token_id)
                vectors.append(mean_of_tokens(model(input_ids=ids, attention_mask=mask)[0], mask))
                progress.update(len(ids))
            keys = [_key(texts[row]) for row in shard]
            unfinished = folder / f"{keys[0]}.part"
            with unfinished.open("wb") as file:
                np.savez(file, keys=keys, vectors=torch.cat(vectors).half().numpy())
            unfinished.replace(unfinished.with_suffix(".npz"))
