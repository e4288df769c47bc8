"""The compact model: one token for each move, and one stream for each move that could come next.

The streams read the sequence through causal attention, then share one block, which is repeated
until some move is sure. Nothing but the tokens passes from one move to the next.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
import torch
from pydantic import NonNegativeInt, PositiveFloat, PositiveInt, model_validator
from torch import Tensor, nn
from torch.nn import functional as F

from cluewise.neural.logic import Activations, Logic, rivals, sudoku_groups
from cluewise.neural.settings import Settings
from cluewise.transformer import attention
from cluewise.transformer.attention import ClueAttention, Links, MoveAttention
from cluewise.transformer.causal import CausalModel
from cluewise.transformer.problem import ROW, VALUE, Example, Moves, Problem, Shape

_NO_MOVE = -1


class StreamSettings(Settings):
    family: Literal["streams"]
    width: PositiveInt
    heads: PositiveInt
    voices: PositiveInt  # the channels in which streams speak to one another
    passes: PositiveInt  # the most for one move
    sure: PositiveFloat  # a move with this logit ends the passes
    trained_passes: PositiveInt  # the passes of a step that carry a loss
    free_passes: NonNegativeInt  # the most that run before those, with no gradient
    hard_share: float  # of training positions, taken where singles stall

    @model_validator(mode="after")
    def _heads_divide_width(self) -> Self:
        if self.width % self.heads:
            raise ValueError(f"{self.heads} heads don't divide a width of {self.width}")
        return self


@dataclass(frozen=True)
class Thought:
    """The streams of some sequences, part way through the passes. Sequences come last."""

    state: Tensor
    read: Tensor
    clues: tuple[Tensor, ...]  # the links, then their weights and bias; none in a Sudoku

    def only(self, sequences: Tensor) -> "Thought":
        state, read, *clues = (
            part.index_select(-1, sequences) for part in (self.state, self.read, *self.clues)
        )
        return Thought(state, read, tuple(clues))

    def hear_zebra(self, said: Tensor) -> list[Tensor]:
        *links, weights, bias = self.clues
        through_clues = ClueAttention.hear(said, Links(*links), weights, bias)
        return [rivals(said, 3), rivals(said, 1), through_clues]


class Streams(CausalModel):
    settings: StreamSettings
    passes_per_move, beam_margin, batches_alike = 1, 6.0, True

    def __init__(self, kind: str, shapes: Sequence[Shape], settings: StreamSettings) -> None:
        super().__init__(kind, shapes, settings)
        relations = len(attention.relation_names(kind))
        self.moves = MoveAttention(relations, settings.heads, settings.width)
        self.logic = Logic(settings.width, settings.voices, groups=4 if kind == "sudoku" else 3)
        if kind == "zebra":
            self.clues = ClueAttention(settings.voices)
            self.ends = nn.Parameter(torch.randn(settings.width, 2) / 2)

    @property
    def vocabulary(self) -> list[str]:
        links = attention.link_names() if self.kind == "zebra" else []
        return attention.relation_names(self.kind) + links

    def counts(self, shape: Shape, moves: Tensor) -> Tensor:
        """The cache for `moves` [token, sequence], which are numbered as literals."""
        related = attention.relations(self.kind, shape, self.device)[moves].transpose(1, 2)
        counts = self.moves.counts(related, moves != _NO_MOVE)
        return counts.unflatten(1, (*shape, shape.values))

    def begin(self, counts: Tensor, links: Links) -> Thought:
        read, houses = self.moves(counts), counts.shape[1]
        if self.kind == "sudoku":
            return Thought(read, read, ())
        read = read + (self.ends @ attention.ends(houses, self.device))[..., None, None, None]
        return Thought(read, read, (*links, *self.clues.weights(links, houses)))

    def ponder(self, thought: Thought) -> Thought:
        """One pass."""
        hear = sudoku_groups if self.kind == "sudoku" else thought.hear_zebra
        return replace(thought, state=self.logic(thought.state, thought.read, hear))

    def forward(self, thought: Thought, allowed: Tensor) -> Tensor:
        """Each move's logit, from the first pass that is sure of an `allowed` one."""
        logits = torch.empty(allowed.shape, device=self.device)
        unsure = torch.arange(len(allowed), device=self.device)
        for _ in range(self.settings.passes):
            thought = self.ponder(thought)
            logits[unsure] = latest = self.logic.logits(thought.state)
            sure = ((latest >= self.settings.sure) & allowed[unsure]).flatten(1).any(1)
            if sure.all():
                break
            if sure.any():
                thought, unsure = thought.only((~sure).nonzero()[:, 0]), unsure[~sure]
        return logits

    def batch(self, examples: Sequence[Example], random: np.random.Generator) -> dict[str, Tensor]:
        """One position of each sequence. Its targets are all the true moves that are left."""
        shape, settings = examples[0].problem.shape, self.settings
        free = int(random.integers(settings.free_passes + 1)) * (random.random() < 0.5)
        prefixes, targets = [], np.zeros((len(examples), *shape, shape.values), np.float32)
        for row, (problem, moves, hard, _) in enumerate(examples):
            # Where there is a single, decoding never gets as far as the later passes.
            stalls = hard.any() and (free or random.random() < settings.hard_share)
            position = random.choice(np.flatnonzero(hard) if stalls else len(moves))
            prefixes.append(np.r_[problem.givens, moves[:position]])
            targets[row][tuple(moves[position:].T)] = 1
        return {
            "moves": _numbered(prefixes, shape),
            "targets": torch.tensor(targets),
            "free": torch.tensor(free),
            **Links.of([example.problem for example in examples])._asdict(),
        }

    def loss(self, batch: Mapping[str, Tensor]) -> Tensor:
        targets, links = batch["targets"], Links(*(batch[name] for name in Links._fields))
        thought = self.begin(self.counts(Shape(*targets.shape[1:3]), batch["moves"]), links)
        with torch.no_grad():
            for _ in range(int(batch["free"])):
                thought = self.ponder(thought)
        # Autocast keeps the copies of the weights that it made while gradients were off.
        torch.clear_autocast_cache()
        losses = []
        for _ in range(self.settings.trained_passes):
            thought = self.ponder(thought)
            logits = self.logic.logits(thought.state)
            each_move = F.binary_cross_entropy_with_logits(logits, targets) * targets.shape[-1]
            true = logits.masked_fill(targets == 0, -torch.inf).flatten(1).logsumexp(1)
            next_move = (logits.flatten(1).logsumexp(1) - true).mean()
            losses.append(each_move + next_move)
        return torch.stack(losses).mean()

    def hidden_matrices(self) -> list[Tensor]:
        return self.logic.hidden_matrices()

    def hot_modules(self) -> list[nn.Module]:
        """A Zebra's shapes change from batch to batch."""
        return [self.logic] if self.kind == "sudoku" else []

    def cursor(self, problems: Sequence[Problem]) -> "StreamCursor":
        return StreamCursor(self, problems)

    def activations(self, problem: Problem) -> Activations:
        states = list(self._states(problem))
        logits = torch.cat([self.logic.logits(state) for state in states])
        return Activations(logits, tuple(state[..., 0].movedim(0, -1) for state in states))

    def value_logits(self, problem: Problem) -> Tensor:
        allowed = torch.ones(1, *problem.shape, problem.shape.values, dtype=torch.bool)
        return self.forward(self._begin_one(problem), allowed.to(self.device))[0]

    def _begin_one(self, problem: Problem) -> Thought:
        moves = _numbered([problem.givens], problem.shape).to(self.device)
        links = Links(*(part.to(self.device) for part in Links.of([problem])))
        return self.begin(self.counts(problem.shape, moves), links)

    def _states(self, problem: Problem) -> Iterator[Tensor]:
        thought = self._begin_one(problem)
        for _ in range(self.settings.passes):
            thought = self.ponder(thought)
            yield thought.state


class StreamCursor:
    """Names the surest cell outright, so beams branch on its values.

    Beams that branched on cells would fill up with the same moves in other orders.
    """

    def __init__(self, model: Streams, problems: Sequence[Problem]) -> None:
        self._model, self._shape, device = model, problems[0].shape, model.device
        givens = _numbered([problem.givens for problem in problems], self._shape).to(device)
        self._links = Links(*(part.to(device) for part in Links.of(problems)))
        self._counts = model.counts(self._shape, givens)
        self._moves = F.pad(givens, (0, 0, 0, self._shape.cells - len(givens)), value=_NO_MOVE)
        self._lengths = (givens != _NO_MOVE).sum(0)
        self._cell, self._values = torch.zeros_like(self._lengths), torch.zeros(len(problems))
        self._part = ROW

    def scores(self, allowed: Tensor) -> Tensor:
        if self._part == ROW:
            logits = self._model(self._model.begin(self._counts, self._links), allowed)
            surest = logits.masked_fill(~allowed, -torch.inf).flatten(1).argmax(1)
            self._cell = surest // self._shape.values
            self._values = logits.flatten(1, 2).take_along_dim(self._cell[:, None, None], 1)[:, 0]
        if self._part == VALUE:
            # Not a softmax, so that every value of a cell can look bad. But no value is likelier
            # than the doubt that the favourite leaves.
            best, favourite = self._values.max(1, keepdim=True)
            return F.logsigmoid(self._values.minimum(-best).scatter(1, favourite, best))
        named = torch.unravel_index(self._cell, self._shape)[self._part]
        return F.one_hot(named, self._shape[self._part]).float().log()

    def push(self, choices: Tensor) -> None:
        if self._part == VALUE:
            move = (self._cell * self._shape.values + choices)[None]
            self._counts = self._counts + self._model.counts(self._shape, move)
            self._moves.scatter_(0, self._lengths[None], move)
            self._lengths = self._lengths + 1
        self._part = ROW if self._part == VALUE else self._part + 1

    def select(self, sequences: Tensor) -> None:
        self._links = Links(*(part[:, sequences] for part in self._links))
        self._counts, self._moves = self._counts[..., sequences], self._moves[:, sequences]
        self._lengths, self._cell = self._lengths[sequences], self._cell[sequences]
        self._values = self._values.to(sequences.device)[sequences]

    def take_back(self, counts: Tensor) -> None:
        self._lengths = self._lengths - counts
        later = torch.arange(len(self._moves), device=counts.device)[:, None] >= self._lengths
        undone = self._moves.masked_fill(~later, _NO_MOVE)
        undone = undone[(undone != _NO_MOVE).any(1)]
        self._counts = self._counts - self._model.counts(self._shape, undone)
        self._moves = self._moves.masked_fill(later, _NO_MOVE)


def _numbered(sequences: Sequence[Moves], shape: Shape) -> Tensor:
    """Each move as a literal's number: [token, sequence]."""
    moves = np.full((max(map(len, sequences)), len(sequences)), _NO_MOVE)
    for index, own in enumerate(sequences):
        moves[: len(own), index] = np.ravel_multi_index(tuple(own.T), (*shape, shape.values))
    return torch.tensor(moves)
