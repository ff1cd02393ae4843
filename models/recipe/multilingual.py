"""The encoder for other languages. It gives the student's features, which the student's own heads then read."""

import torch
from torch import nn
from torch.nn.functional import normalize

from recipe.batches import low_precision
from recipe.graph import Graph
from recipe.student import Student, without_dropout

BASE_ENCODER = "ibm-granite/granite-embedding-107m-multilingual"
MOST_TOKENS = 64


class Multilingual(nn.Module):  # type: ignore[misc]
    def __init__(self, student: Student, pieces: torch.Tensor) -> None:
        """Only those `pieces` of the base's word table stay."""
        super().__init__()
        base = without_dropout(BASE_ENCODER)
        self.embeddings, self.layers = base.embeddings, base.encoder.layer
        self.embeddings.word_embeddings = nn.Embedding.from_pretrained(base.get_input_embeddings().weight[pieces])
        # The word table is where the languages meet, and most of its rows would hardly be seen in training.
        self.embeddings.requires_grad_(False)
        self.centre = nn.Buffer(torch.zeros(base.config.hidden_size))
        self.to_features = nn.Linear(base.config.hidden_size, len(student.centre))

    def pooled(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """The first token's state. The last layer computes no other."""
        with low_precision(ids.device):
            states = self.embeddings(input_ids=ids)
            for layer in self.layers[:-1]:
                states = _through(layer, states, states, mask)
            return _through(self.layers[-1], states[:, :1], states, mask)[:, 0].float()

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        return normalize(self.to_features(normalize(self.pooled(ids, mask) - self.centre)))

    def draw(self, graph: Graph) -> str:
        # RoBERTa's positions begin after its padding's number.
        first = self.embeddings.padding_idx + 1
        states = graph.embeddings(self.embeddings, slice(first, first + MOST_TOKENS))
        for layer in self.layers[:-1]:
            states = graph.layer(states, layer)
        mixed = graph.attention(states, self.layers[-1])
        states, mixed = (graph.op("Gather", each, torch.tensor(0), axis=1) for each in (states, mixed))
        pooled = graph.after_attention(states, mixed, self.layers[-1])
        return graph.linear(graph.op("LpNormalization", graph.op("Sub", pooled, self.centre)), self.to_features)


def _through(layer: nn.Module, asking: torch.Tensor, states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """One layer of BERT, for the tokens that are `asking`."""
    attention = layer.attention.self
    queries, keys, values = (
        part.unflatten(2, (attention.num_attention_heads, -1)).transpose(1, 2)
        for part in (attention.query(asking), attention.key(states), attention.value(states))
    )
    # On a processor and with texts this short, PyTorch's fused attention is several times slower.
    scores = (queries * attention.scaling) @ keys.mT
    weights = scores.masked_fill(~mask[:, None, None], -torch.inf).softmax(-1)
    mixed = layer.attention.output((weights @ values).transpose(1, 2).flatten(2), asking)
    return layer.output(layer.intermediate(mixed), mixed)
