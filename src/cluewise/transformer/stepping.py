"""What makes a step of decoding fast on a CPU, where torch's kernels are tuned for long inputs."""

import copy
from typing import TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from cluewise.core.kernel import arithmetic
from cluewise.neural.packing import pack

M = TypeVar("M", bound=nn.Module)
Floats = NDArray[np.float32]


def packed(model: M, rows: int) -> M:
    """A copy for inference, its matrices laid out once for oneDNN, to take `rows` at a time."""
    twin = copy.deepcopy(model, {id(weight): weight for weight in model.parameters()})
    pack(twin, rows)
    return twin


def attend(qkv: Tensor, store: Tensor, positions: Tensor) -> Tensor:
    """Write the keys and values to `store` at `positions`, and attend to all up to there."""
    heard = torch.empty_like(qkv[:, :, 0], memory_format=torch.contiguous_format)
    _attend(qkv.numpy(), store.numpy(), positions.contiguous().numpy(), heard.numpy())
    return heard


@arithmetic
def _attend(
    qkv: Floats,  # [sequence, token, 3, head, channel]
    store: Floats,  # [2, sequence, head, position, channel]
    positions: NDArray[np.int64],  # [sequence, token]
    heard: Floats,  # [sequence, token, head, channel]
) -> None:
    width = heard.shape[3]
    weights, total = np.empty(store.shape[3], np.float32), np.empty(width, np.float32)
    scale = np.float32(width**-0.5)
    for sequence, token, head in np.ndindex(heard.shape[:3]):
        keys, values = store[0, sequence, head], store[1, sequence, head]
        query, last = qkv[sequence, token, 0, head], positions[sequence, token]
        for c in range(width):
            keys[last, c] = qkv[sequence, token, 1, head, c]
            values[last, c] = qkv[sequence, token, 2, head, c]
            total[c] = 0
        best = np.float32(-1e30)
        for position in range(last + 1):
            score = np.float32(0)
            for c in range(width):
                score += query[c] * keys[position, c]
            weights[position], best = score, max(best, score)
        mass = np.float32(0)
        for position in range(last + 1):
            weights[position] = np.exp((weights[position] - best) * scale)
            mass += weights[position]
        for position in range(last + 1):
            weight = weights[position]
            for c in range(width):
                total[c] += weight * values[position, c]
        for c in range(width):
            heard[sequence, token, head, c] = total[c] / mass
