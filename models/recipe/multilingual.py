"""The encoder for other languages."""

import random
from itertools import chain
from pathlib import Path

import torch
from torch import nn
from transformers import AutoModel

from recipe.distillation import Example, Pupil, Targets, batches_of, distil, fit_maps
from recipe.graph import Graph
from recipe.optimising import checkpoint_for
from recipe.switching import Switcher
from recipe.vocabulary import BASE_ENCODER, MOST_TOKENS, Vocabulary

_FROZEN_LAYERS = 1
_LEARNING_RATE = 1e-4
_SHARE_SWITCHED = 0.7
_SHARE_OF_ENGLISH_ROWS = 0.4
_STEPS_IN_FIRST_ROUND = 400
_TIMES_A_TRANSLATION = 3


class Multilingual(Pupil):
    def __init__(self, vocabulary: Vocabulary, targets: Targets) -> None:
        base = AutoModel.from_pretrained(BASE_ENCODER, add_pooling_layer=False, dtype=torch.float32)
        super().__init__(base.config.hidden_size, targets.features.shape[1], targets.vectors.shape[1])
        self.embeddings, self.encoder = base.embeddings, base.encoder.layer
        self.embeddings.word_embeddings = nn.Embedding.from_pretrained(
            base.get_input_embeddings().weight[vocabulary.kept]
        )
        # The word table and the first layer are where the languages meet. Training, mostly in English, would part them.
        for frozen in (self.embeddings, self.encoder[:_FROZEN_LAYERS]):
            frozen.requires_grad_(False)
        self.eval()

    def pooled(self, ids: torch.Tensor) -> torch.Tensor:
        """The first token's state. The last layer computes no other."""
        states = self.embeddings(input_ids=ids)
        for layer in self.encoder[:-1]:
            states = through(layer, states, states)
        return through(self.encoder[-1], states[:, :1], states)[:, 0]

    def draw_pooled(self, graph: Graph) -> str:
        # RoBERTa's positions begin after its padding's number.
        first = self.embeddings.padding_idx + 1
        states = graph.embeddings(self.embeddings, slice(first, first + MOST_TOKENS))
        for layer in self.encoder[:-1]:
            states = graph.layer(states, layer)
        mixed = graph.attention(states, self.encoder[-1])
        states, mixed = (graph.op("Gather", each, torch.tensor(0), axis=1) for each in (states, mixed))
        return graph.after_attention(states, mixed, self.encoder[-1])


def through(layer: nn.Module, asking: torch.Tensor, states: torch.Tensor) -> torch.Tensor:
    """One layer of BERT, for the tokens that are `asking`."""
    attention = layer.attention.self
    queries, keys, values = (
        part.unflatten(2, (attention.num_attention_heads, -1)).transpose(1, 2)
        for part in (attention.query(asking), attention.key(states), attention.value(states))
    )
    weights = (queries @ keys.mT / keys.shape[-1] ** 0.5).softmax(-1)
    mixed = layer.attention.output((weights @ values).transpose(1, 2).flatten(2), asking)
    return layer.output(layer.intermediate(mixed), mixed)


def train_multilingual(
    vocabulary: Vocabulary, targets: Targets, english: list[int], translations: dict[str, int], cache: Path
) -> Multilingual:
    """Two rounds share the `english` rows, most of them code-switched. The second has the translations too."""
    chance, pupil = random.Random(0), Multilingual(vocabulary, targets)
    switcher = Switcher(vocabulary, pupil.embeddings.word_embeddings.weight)
    examples = []
    for row in chance.sample(english, len(english)):
        ids = vocabulary.tokenizer.encode(targets.rows[row].text).ids
        examples.append(Example(row, switcher.switched(ids, chance) if chance.random() < _SHARE_SWITCHED else ids))
    batches = batches_of(examples[: int(len(examples) * _SHARE_OF_ENGLISH_ROWS)], chance)
    first, second = batches[:_STEPS_IN_FIRST_ROUND], batches[_STEPS_IN_FIRST_ROUND:]
    checkpoint = checkpoint_for(cache, "multilingual-first", first)
    if not checkpoint.exists():
        fit_maps(pupil, targets, first)
    distil(pupil, targets, first, _LEARNING_RATE, checkpoint, falling=False)
    translated = [Example(row, vocabulary.tokenizer.encode(text).ids) for text, row in translations.items()]
    second = batches_of([*chain(*second), *translated * _TIMES_A_TRANSLATION], chance)
    distil(pupil, targets, second, _LEARNING_RATE, checkpoint_for(cache, "multilingual-second", first, second))
    return pupil
