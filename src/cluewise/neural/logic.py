"""One layer of soft logic over literals ("this cell holds this value").

Every literal has a state, and all share the weights, so the layer has the puzzle's symmetries and
no size. States are laid out [channel, row, column, value, puzzle]: with so few channels, putting
the puzzles last makes the sums over groups run along memory.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import torch
from torch import Tensor, nn

from cluewise.sudoku.puzzle import BOX_SHAPES

# From what every literal says, to what each hears from each kind of group that it is in.
Hearing: TypeAlias = Callable[[Tensor], Sequence[Tensor]]

FAINT = 0.01  # keeps the logarithm of silence finite


class Activations(NamedTuple):
    """What `load_model(...).inspect` gives. Each model's page has the shapes."""

    logits: Tensor
    hidden: tuple[Tensor, ...]


class Channels(nn.Linear):
    """A linear layer over the first dimension."""

    def forward(self, input: Tensor) -> Tensor:
        mixed = torch.addmm(self.bias[:, None], self.weight, input.flatten(1))
        return mixed.unflatten(1, input.shape[1:])


class Logic(nn.Module):
    def __init__(self, width: int, voices: int, groups: int) -> None:
        super().__init__()
        self.say = Channels(width, voices)
        self.up = Channels(width + groups * voices, 2 * width)
        self.down = Channels(2 * width, width)
        self.keep = nn.Parameter(torch.ones(width, 1, 1, 1, 1))
        self.verdict = Channels(width, 1)
        for layer, gain in ((self.say, 1), (self.up, 1), (self.down, 0.3), (self.verdict, 0.1)):
            nn.init.normal_(layer.weight, std=gain / layer.in_features**0.5)
            nn.init.zeros_(layer.bias)
        nn.init.constant_(self.say.bias, -1.0)  # most literals are false

    def forward(self, state: Tensor, given: Tensor, hear: Hearing) -> Tensor:
        heard = hear(torch.sigmoid(2 * self.say(state)))
        change = self.down(self.up(torch.cat([state, *heard])).relu())
        state = state * self.keep.to(state.dtype) + given + change
        # CUDA's autocast gives roots and logarithms in fp32, which would double what is stored.
        return (state * torch.rsqrt((state * state).mean(0) + 1e-5)).to(state.dtype)

    def hidden_matrices(self) -> list[Tensor]:
        return [self.say.weight, self.up.weight, self.down.weight]

    def logits(self, state: Tensor) -> Tensor:
        """How true each literal is: [puzzle, row, column, value]."""
        return 4 * self.verdict(state)[0].float().movedim(-1, 0)


def rivals(said: Tensor, *dims: int) -> Tensor:
    """What the other literals of a group say. In logarithms, "none of them" stands out."""
    return torch.log((said.sum(dims, keepdim=True) - said).clamp(min=0) + FAINT).to(said.dtype)


def latin_groups(said: Tensor) -> list[Tensor]:
    """A cell holds one value, and a value stands once in a row and once in a column."""
    return [rivals(said, 3), rivals(said, 2), rivals(said, 1)]


def sudoku_groups(said: Tensor) -> list[Tensor]:
    height, width = BOX_SHAPES[said.shape[1]]
    boxed = said.unflatten(2, (-1, width)).unflatten(1, (-1, height))
    return [*latin_groups(said), rivals(boxed, 2, 4).reshape(said.shape)]
