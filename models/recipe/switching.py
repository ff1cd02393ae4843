"""Code-switching: English texts with words of another language put in, so that the two are learned alike.

The pairs need no dictionary. A word and its translation are neighbours in the base encoder's word table.
"""

import random

import torch
from torch.nn.functional import normalize

from recipe.vocabulary import Vocabulary
from sidecat.model.language import COMMON_LANGUAGES

_RAREST = 2e-6
_NEIGHBOURS = 3
_LEAST_MARGIN = 0.05
_SHARE_OF_WORDS = 0.75


class Switcher:
    def __init__(self, vocabulary: Vocabulary, table: torch.Tensor) -> None:
        tokenizer, usage = vocabulary.tokenizer, vocabulary.usage
        pieces = [str(tokenizer.id_to_token(number)) for number in range(len(table))]
        self._starts_word = [piece[0] in "▁<" for piece in pieces]
        words = torch.tensor([piece[0] == "▁" and piece[1:].isalpha() and len(piece) > 2 for piece in pieces])
        unspaced = torch.tensor([piece.lstrip("▁").isalpha() and piece[-1] >= "\u3000" for piece in pieces])
        english = (words & (usage["en"] > _RAREST)).nonzero()[:, 0]
        self.pairs: dict[str, dict[int, list[int]]] = {}
        for language in COMMON_LANGUAGES:
            own = (words | unspaced) & (usage[language] > _RAREST) & (usage[language] > usage["en"])
            self.pairs[language] = _pairs(table, english, own.nonzero()[:, 0])

    def switched(self, ids: list[int], chance: random.Random) -> list[int]:
        pairs = self.pairs[chance.choice(COMMON_LANGUAGES)]
        return [
            chance.choice(pairs[piece])
            if piece in pairs and self._starts_word[following] and chance.random() < _SHARE_OF_WORDS
            else piece
            for piece, following in zip(ids, [*ids[1:], 0], strict=True)
        ]


def _pairs(table: torch.Tensor, english: torch.Tensor, foreign: torch.Tensor) -> dict[int, list[int]]:
    """Neighbours by CSLS (Conneau et al. 2018), which marks down the pieces that are near everything."""
    ours, theirs = (normalize(table[rows] - table[rows].mean(0)) for rows in (english, foreign))
    cosines = ours @ theirs.T
    margins = 2 * cosines - cosines.topk(10, 1).values.mean(1, keepdim=True) - cosines.topk(10, 0).values.mean(0)
    best, columns = margins.topk(_NEIGHBOURS, 1)
    sure = (best > _LEAST_MARGIN) & (best > 0.6 * best[:, :1])
    found = zip(english.tolist(), foreign[columns], sure, strict=True)
    return {piece: neighbours[kept].tolist() for piece, neighbours, kept in found if kept.any()}
