"""Turning texts into padded batches, and token states into one vector a text."""

import torch

MOST_TOKENS = 64
# Few distinct shapes keep the matrix library's kernel cache warm.
_PAD_TO_MULTIPLE = 8


def padded(rows: list[list[int]], pad_id: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Token ids and their mask."""
    width = -(-max(map(len, rows)) // _PAD_TO_MULTIPLE) * _PAD_TO_MULTIPLE
    ids = torch.tensor([row + [pad_id] * (width - len(row)) for row in rows])
    return ids, torch.arange(width) < torch.tensor([len(row) for row in rows])[:, None]


def mean_of_tokens(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    return (states.float() * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
