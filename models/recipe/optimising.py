"""The training loop. An interrupted run goes on from its last checkpoint."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch import nn
from tqdm import tqdm

_STEPS_A_CHECKPOINT = 100
_WARM_UP_STEPS = 60

Step = TypeVar("Step")


def checkpoint_for(cache: Path, name: str, *inputs: object) -> Path:
    """Other inputs get another file."""
    cache.mkdir(parents=True, exist_ok=True)
    return cache / f"{name}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]}.pt"


def optimise(
    model: nn.Module,
    groups: list[tuple[nn.Module, float]],
    schedule: Sequence[Step],
    loss_of: Callable[[Step], torch.Tensor],
    checkpoint: Path,
    falling: bool = True,
) -> None:
    """Each group of weights has its learning rate, which warms up and then, if `falling`, goes down to nothing."""
    weights = [
        {"params": [weight for weight in part.parameters() if weight.requires_grad], "peak": rate}
        for part, rate in groups
    ]
    optimiser = torch.optim.AdamW(weights, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    first, steps = 0, len(schedule)
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        first = saved["done"]
    progress = tqdm(range(first, steps), checkpoint.stem, steps, unit="step", initial=first, smoothing=0.02)
    for step in progress:
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min((step + 1) / _WARM_UP_STEPS, 1 - falling * step / steps)
        optimiser.zero_grad()
        loss = loss_of(schedule[step])
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        optimiser.step()
        progress.set_postfix(loss=f"{loss.item():.2f}", refresh=False)
        if (done := step + 1) % _STEPS_A_CHECKPOINT == 0 or done == steps:
            unfinished = checkpoint.with_suffix(".part")
            torch.save({"model": model.state_dict(), "optimiser": optimiser.state_dict(), "done": done}, unfinished)
            unfinished.replace(checkpoint)
