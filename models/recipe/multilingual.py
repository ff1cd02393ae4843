"""The encoder for other languages."""

import torch
from torch import nn

from recipe.graph import Graph
from recipe.pupil import Pupil, attended, fed_forward
from recipe.student import Student, without_dropout

BASE_ENCODER = "ibm-granite/granite-embedding-107m-multilingual"
MOST_TOKENS = 64


class Multilingual(Pupil):
    def __init__(self, student: Student, pieces: torch.Tensor) -> None:
        """Only those `pieces` of the base's word table stay."""
        base = without_dropout(BASE_ENCODER)
        super().__init__(student, base.config.hidden_size)
        self.embeddings, self.layers = base.embeddings, base.encoder.layer
        self.embeddings.word_embeddings = nn.Embedding.from_pretrained(base.get_input_embeddings().weight[pieces])
        # The word table is where the languages meet, and most of its rows would hardly be seen in training.
        self.embeddings.requires_grad_(False)

    def pooled(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """The first token's state. The last layer computes no other."""
        states = self.embeddings(input_ids=ids)
        for layer in self.layers[:-1]:
            states = fed_forward(layer, attended(layer, states, states, mask))
        return fed_forward(self.layers[-1], attended(self.layers[-1], states[:, :1], states, mask))[:, 0]

    def draw_pooled(self, graph: Graph) -> str:
        # RoBERTa's positions begin after its padding's number.
        first = self.embeddings.padding_idx + 1
        states = graph.embeddings(self.embeddings, slice(first, first + MOST_TOKENS))
        for layer in self.layers[:-1]:
            states = graph.layer(states, layer)
        mixed = graph.attention(states, self.layers[-1])
        states, mixed = (graph.op("Gather", each, torch.tensor(0), axis=1) for each in (states, mixed))
        return graph.fed_forward(graph.attended(states, mixed, self.layers[-1]), self.layers[-1])
