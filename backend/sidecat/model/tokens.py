"""From a text to the numbers of its tokens."""

from array import array
from collections.abc import Callable
from typing import Any

import msgspec
from tokenizers import Tokenizer
from tokenizers.models import Unigram


def token_reader(tokenizer_json: str) -> Callable[[str], list[int]]:
    described = msgspec.json.decode(tokenizer_json)
    if described["model"]["type"] == "Unigram":
        return _LeanUnigram(described).ids_of
    tokenizer = Tokenizer.from_str(tokenizer_json)
    return lambda text: tokenizer.encode(text).ids


class _LeanUnigram:
    """The library's trie takes 76 MB for 90,000 pieces. So each text gets a model of just the pieces that it holds."""

    def __init__(self, described: dict[str, Any]) -> None:
        pieces, self._unknown = described["model"]["vocab"], described["model"]["unk_id"]
        self._numbers = {piece: number for number, (piece, _) in enumerate(pieces)}
        self._scores = array("d", (score for _, score in pieces))
        self._longest = max(map(len, self._numbers))
        # What an unknown character costs is reckoned from the lowest score, so that has to be there too.
        self._always = [(pieces[self._unknown][0], min(self._scores))]
        self._around = Tokenizer.from_str(
            msgspec.json.encode(described | {"model": {"type": "Unigram", "vocab": self._always, "unk_id": 0}}).decode()
        )
        self._first, self._last = self._around.encode("").ids
        self._most = described["truncation"]["max_length"] - 2

    def ids_of(self, text: str) -> list[int]:
        split = self._around.pre_tokenizer.pre_tokenize_str(self._around.normalizer.normalize_str(text))
        words = [word for word, _ in split[: self._most]]
        parts = {
            word[start:end]
            for word in words
            for start in range(len(word))
            for end in range(start + 1, min(start + self._longest, len(word)) + 1)
        }
        held = [(part, self._scores[self._numbers[part]]) for part in parts if part in self._numbers]
        model = Unigram(self._always + held, 0, False)
        ids = [self._numbers.get(token.value, self._unknown) for word in words for token in model.tokenize(word)]
        return [self._first, *ids[: self._most], self._last]
