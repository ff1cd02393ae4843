"""Vectors are the slow part of the recipe, so each is computed once."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
from tqdm import tqdm

from sidecat.files import written_whole

_SHARD = 512


def _key(text: str) -> str:
    return hashlib.sha1(text.encode()).hexdigest()[:20]


def cached_vectors(texts: list[str], folder: Path, encode: Callable[[list[str]], np.ndarray]) -> np.ndarray:
    """`encode` gets texts of about one length, some hundreds at a time."""
    folder.mkdir(parents=True, exist_ok=True)
    shards = (np.load(path) for path in sorted(folder.glob("*.npz")))
    known = {key: vector for shard in shards for key, vector in zip(shard["keys"], shard["vectors"], strict=True)}
    missing = sorted((text for text in dict.fromkeys(texts) if _key(text) not in known), key=len)
    for start in tqdm(range(0, len(missing), _SHARD), desc=folder.name, unit="shard"):
        shard = missing[start : start + _SHARD]
        keys, vectors = list(map(_key, shard)), encode(shard).astype(np.float16)
        with written_whole(folder / f"{keys[0]}.npz") as unfinished, unfinished.open("wb") as file:
            np.savez(file, keys=keys, vectors=vectors)
        known.update(zip(keys, vectors, strict=True))
    return np.stack([known[_key(text)] for text in texts]).astype(np.float32)
