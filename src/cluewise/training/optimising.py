"""Optimisers and their schedule."""

import math
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

from cluewise.neural.hardware import has_bf16
from cluewise.training.recipe import Optimiser
from cluewise.training.trainee import Trainee

_LONGEST_WARMUP = 0.05  # of the run, so that a short one gets past it
_MOMENTUM = 0.9
_QUINTIC = (3.4445, -4.7750, 2.0315)  # Jordan et al.'s Newton-Schulz coefficients


class Muon(torch.optim.Optimizer):
    """Nesterov momentum, orthogonalised. torch's own insists on bf16, even where that is slow."""

    def __init__(self, matrices: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})
        native = has_bf16(self.param_groups[0]["params"][0].device)
        self._dtype = torch.bfloat16 if native else torch.float32

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for shape in {matrix.shape for matrix in group["params"]}:
                alike = [matrix for matrix in group["params"] if matrix.shape == shape]
                self._step_alike(alike, group["lr"], group["weight_decay"])

    def _step_alike(self, matrices: list[Tensor], rate: float, decay: float) -> None:
        """All at once, or a GPU would spend the step waiting for its next small product."""
        for matrix in matrices:
            if not self.state[matrix]:
                self.state[matrix]["momentum"] = torch.zeros_like(matrix)
        momenta = [self.state[matrix]["momentum"] for matrix in matrices]
        gradients: list[Any] = [matrix.grad for matrix in matrices]
        torch._foreach_lerp_(momenta, gradients, 1 - _MOMENTUM)
        ahead = torch.stack(torch._foreach_lerp(gradients, momenta, _MOMENTUM))
        updates = _orthogonal(ahead.to(self._dtype)).to(ahead.dtype).contiguous()
        tallness = max(1, ahead.shape[1] / ahead.shape[2])
        torch._foreach_mul_(matrices, 1 - rate * decay)
        torch._foreach_sub_(matrices, updates.unbind(), alpha=rate * tallness**0.5)


def _orthogonal(stack: Tensor) -> Tensor:
    if stack.shape[1] > stack.shape[2]:
        return _orthogonal(stack.mT).mT
    a, b, c = _QUINTIC
    stack = stack / (stack.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = stack @ stack.mT
        stack = stack.baddbmm(gram.baddbmm(gram, gram, beta=b, alpha=c), stack, beta=a)
    return stack


def optimisers(trainee: Trainee, settings: Optimiser) -> list[torch.optim.Optimizer]:
    """Each group keeps its full rate as `peak`."""
    matrices = trainee.hidden_matrices() if settings.name == "muon" else []
    rest = [p for p in trainee.parameters() if not any(p is matrix for matrix in matrices)]
    adam = torch.optim.Adam if settings.name == "adam" else torch.optim.AdamW
    decay = 0.0 if matrices else settings.weight_decay
    chosen: list[torch.optim.Optimizer] = [
        adam(rest, settings.rate, settings.betas, weight_decay=decay, fused=rest[0].is_cuda)
    ]
    if matrices:
        chosen.append(Muon(matrices, settings.muon_rate, settings.weight_decay))
    for optimiser in chosen:
        optimiser.param_groups[0]["peak"] = optimiser.param_groups[0]["lr"]
    return chosen


def share_of_rate(settings: Optimiser, step: int, progress: float) -> float:
    warmth = max((step + 1) / max(1, settings.warmup), progress / _LONGEST_WARMUP)
    left = (1 + math.cos(math.pi * progress)) / 2 if settings.decay == "cosine" else 1 - progress
    return min(1, warmth) * (settings.final + (1 - settings.final) * left)
