"""The encoder for English: the student, with its tokens merged on the way."""

from copy import deepcopy

import torch
from torch import nn

from recipe.batches import mean_of_tokens
from recipe.graph import Graph
from recipe.merging import Merge
from recipe.pupil import Pupil, attended, fed_forward
from recipe.student import MOST_TOKENS, Student

# After the attention of each layer named, the most tokens that are left. A short text loses none.
_MOST_LEFT = {0: 24, 2: 16, 4: 12, 7: 10}


class English(Pupil):
    def __init__(self, student: Student) -> None:
        size = len(student.centre)
        super().__init__(student, size)
        self.centre.copy_(student.centre)
        nn.init.eye_(self.to_features.weight)
        nn.init.zeros_(self.to_features.bias)
        self.embeddings = deepcopy(student.encoder.embeddings).requires_grad_(False)
        self.layers = deepcopy(student.encoder.encoder.layer).requires_grad_(True)
        # It sees every token, so it is the dearest part to train.
        self.layers[0].attention.requires_grad_(False)
        self.merges = nn.ModuleDict({str(number): Merge(size, most) for number, most in _MOST_LEFT.items()})

    def pooled(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        states, sizes = self.embeddings(input_ids=ids), mask.float()
        for number, layer in enumerate(self.layers):
            states = attended(layer, states, states, sizes)
            if number in _MOST_LEFT:
                with torch.autocast(ids.device.type, enabled=False):
                    states, sizes = self.merges[str(number)](states, sizes)
            states = fed_forward(layer, states)
        return mean_of_tokens(states, sizes)

    def draw_pooled(self, graph: Graph) -> str:
        states, bias = graph.embeddings(self.embeddings, slice(MOST_TOKENS)), ""
        sizes = graph.op("Expand", torch.tensor(1.0), graph.op("Shape", "ids"))
        for number, layer in enumerate(self.layers):
            states = graph.attended(states, graph.attention(states, layer, bias), layer)
            if number in _MOST_LEFT:
                states, sizes = self.merges[str(number)].draw(graph, states, sizes)
                left = graph.op("Shape", sizes, start=1)
                square = graph.op("Concat", torch.tensor([1, 1]), left, left, axis=0)
                bias = graph.op("Expand", graph.op("Log", sizes), square)
            states = graph.fed_forward(states, layer)
        return graph.op("Flatten", graph.op("MatMul", graph.op("LpNormalization", sizes, p=1), states))
