"""The small encoder that ships, with its two heads, and its tokenizer."""

import torch
from tokenizers import Regex, Tokenizer, normalizers
from torch import nn
from transformers import AutoModel

from recipe.batches import mean_of_tokens
from recipe.graph import Graph
from recipe.hierarchy import NodeClassifiers
from recipe.teacher import VECTOR_SIZE

BASE_ENCODER = "intfloat/e5-small-v2"
MOST_TOKENS = 48
# Time goes by the token, and a quarter of a result's tokens are punctuation or words like these that tell nothing.
_NOT_WORTH_A_TOKEN = r"\.com\b|'s\b|[^\p{L}\p{N}\s$+#?]|\b(?:the|and)\b"


def student_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer.from_pretrained(BASE_ENCODER)
    dropping = normalizers.Replace(Regex(_NOT_WORTH_A_TOKEN), " ")
    tokenizer.normalizer = normalizers.Sequence([tokenizer.normalizer, dropping])
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    return tokenizer


class Student(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        # On a CPU, dropout and fused attention each cost more than they give.
        self.encoder = AutoModel.from_pretrained(
            BASE_ENCODER,
            add_pooling_layer=False,
            attn_implementation="eager",
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        size = self.encoder.config.hidden_size
        # The base encoder's vectors all point much the same way; the heads see what is left without that.
        self.centre = nn.Buffer(torch.zeros(size))
        self.classifiers = NodeClassifiers(size)
        self.projection = nn.Linear(size, VECTOR_SIZE)

    def pooled(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu.get_capabilities().get("avx512_bf16", False)):
            states = self.encoder(input_ids=ids, attention_mask=mask)[0]
        return mean_of_tokens(states, mask)

    def features(self, pooled: torch.Tensor) -> torch.Tensor:
        return nn.functional.normalize(pooled - self.centre)

    def draw(self, graph: Graph) -> str:
        states = graph.embeddings(self.encoder.embeddings, slice(MOST_TOKENS))
        for layer in self.encoder.encoder.layer:
            states = graph.layer(states, layer)
        return graph.op("Sub", graph.op("ReduceMean", states, torch.tensor([1]), keepdims=0), self.centre)
