"""The lexicon that tells languages and splits words, from wordfreq's lists."""

import gzip
import math
from collections import defaultdict
from itertools import islice, product
from pathlib import Path

import msgspec
import numpy as np
from tqdm import tqdm
from wordfreq import get_frequency_dict
from wordfreq.util import data_path

from recipe.rows import MODELS, read_table
from sidecat.model.description import FORMAT
from sidecat.model.language import COMMON_LANGUAGES
from sidecat.model.lexicon import STEPS_A_NAT, key_of, spelling_of

_OTHERS = "bg ca cs da fa fi fil hu id is lt lv mk ms nb ro sh sk sl sv uk ur vi".split()  # noqa: SIM905
_ISO_CODES = {"fil": "tl", "nb": "no", "sh": "hr"}
_WORDS_OF_ENGLISH, _WORDS_OF_COMMON, _WORDS_OF_OTHERS = 60_000, 35_000, 12_000
_WORDS_FOR_SPELLING = 12_000
_BUCKETS = 1 << 14
_SHARE_OF_A_FUNCTION_WORD = 4e-3


def _is_traditional(character: str) -> bool:
    return bool(character.encode("big5", "ignore"))


def _with_traditional(shares: dict[str, float]) -> dict[str, float]:
    """wordfreq lists Chinese in simplified characters only."""
    simplified = msgspec.msgpack.decode(gzip.decompress(Path(data_path("_chinese_mapping.msgpack.gz")).read_bytes()))
    forms = defaultdict(list)
    for number, simple in simplified.items():
        if _is_traditional(chr(number)):
            forms[simple].append(chr(number))
    return {
        "".join(spelled): share
        for word, share in shares.items()
        for spelled in islice(product(*(forms[each] + [each] * _is_traditional(each) or [each] for each in word)), 6)
    } | shares


def _word_lists() -> dict[str, dict[str, float]]:
    sizes = {"en": _WORDS_OF_ENGLISH}
    sizes |= dict.fromkeys(COMMON_LANGUAGES, _WORDS_OF_COMMON) | dict.fromkeys(_OTHERS, _WORDS_OF_OTHERS)
    lists = {}
    for language, size in tqdm(sizes.items(), desc="lexicon", unit="language"):
        words = (pair for pair in get_frequency_dict(language).items() if pair[0].isalpha())
        lists[_ISO_CODES.get(language, language)] = dict(islice(words, size))
    lists["zh"] = _with_traditional(lists["zh"])
    for row in read_table(MODELS / "function-words.tsv"):
        lists[row["language"]] = dict.fromkeys(row["words"].split(), _SHARE_OF_A_FUNCTION_WORD)
    return lists


def _spelling_costs(words: list[str]) -> np.ndarray:
    runs = [bucket for word in words[:_WORDS_FOR_SPELLING] for bucket in spelling_of(word, _BUCKETS)]
    counts = np.bincount(runs, minlength=_BUCKETS) + 0.1
    costs: np.ndarray = -np.log(counts / counts.sum())
    return costs


def write_lexicon(folder: Path) -> None:
    lists = _word_lists()
    entries = [
        (key_of(word), column, round(-math.log(share) * STEPS_A_NAT / 2) * 2)
        for column, shares in enumerate(lists.values())
        for word, share in shares.items()
    ]
    keys, columns, costs = np.array(sorted(entries)).T
    spelling = np.stack([_spelling_costs(list(shares)) for shares in lists.values()], 1)
    # Not compressed, as every command that files a text would wait for it to be unpacked.
    np.savez(
        folder / "lexicon.npz",
        format=FORMAT,
        languages=list(lists),
        key_steps=np.diff(keys, prepend=0).astype(np.uint32),
        columns=columns.astype(np.uint8),
        costs=costs.astype(np.uint8),
        spelling_costs=(spelling * STEPS_A_NAT).round().astype(np.uint8),
    )
