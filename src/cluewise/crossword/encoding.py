"""Trains the encoder: each clue must pick its answer from others of the same length."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cluewise.core.kernel import kernel
from cluewise.crossword.cache import Array, Named
from cluewise.crossword.encoder import ENCODER, answer_tokens, clue_tokens
from cluewise.crossword.lexicon import Library
from cluewise.crossword.matching import LEVELS
from cluewise.crossword.meaning import WIDTH, packed
from cluewise.crossword.spelling import terms

_EPOCHS, _BATCH = 3, 768
_RATE = 0.2  # the length of a token's first step
_SHARPNESS = 16.0  # what a cosine is worth in log odds
_CLUE_DROPOUT, _ANSWER_DROPOUT = 0.15, 0.15
_CAUTION = 0.02  # keeps a token that is already right from a full first step
_LEAST_USES = 3  # of a token that is neither a word nor an answer
_MOST_TOKENS = 600_000


class Bags(NamedTuple):
    """Bag i is the tokens from `tokens[starts[i]]` to the next bag's."""

    tokens: Array
    starts: Array

    @classmethod
    def of(cls, texts: Iterable[Iterable[str]]) -> "Bags":
        hashed, starts = array("I"), array("q", [0])
        for text in texts:
            hashed.extend(terms(text))
            starts.append(len(hashed))
        return cls(np.asarray(hashed), np.asarray(starts))

    def among(self, known: Array) -> "Bags":
        """With each term as its row in `known`, and the others left out."""
        rows = known.searchsorted(self.tokens).clip(max=len(known) - 1).astype(np.int32)
        kept = known[rows] == self.tokens
        return Bags(rows[kept], np.r_[0, kept.cumsum()][self.starts])


class _Answers(NamedTuple):
    """A lexicon."""

    bags: Bags
    meanings: Array  # by the dictionary, packed


def encoded(
    library: Library, solved: Sequence[tuple[str, str]], split: Mapping[int, Sequence[list[str]]]
) -> Named:
    """The encoder's arrays. `split` has the words of each lexicon's answers."""
    clues = Bags.of(clue_tokens(clue) for _, clue in solved)
    lengths = np.array([len(answer) for answer, _ in solved])
    spelt = np.array([answer for answer, _ in solved], "S")
    truths, bags, taught = np.zeros(len(solved), int), {}, []
    for length, said in split.items():
        answers, own = library.lexicon(length).answers, lengths == length
        truths[own] = answers.searchsorted(spelt[own].astype(answers.dtype))
        bags[length] = Bags.of(map(answer_tokens, said))
        taught += [said[row] for row in np.unique(truths[own])]
    known, table = _vocabulary(library, clues, taught)
    lexicons = {n: _Answers(bags[n].among(known), _meanings(library, n)) for n in split}
    clues, pace = clues.among(known), np.zeros(len(known), np.float32)
    random = np.random.default_rng(0)
    batches = [rows for _ in range(_EPOCHS) for rows in _batches(lengths, random)]
    for number, rows in enumerate(batches):
        rate = _RATE * min(1, 2 * (1 - number / len(batches)))
        _learn(table, pace, clues, rows, lexicons[lengths[rows[0]]], truths[rows], rate, random)
    yield f"{ENCODER}terms", known
    yield f"{ENCODER}table", table.astype(np.float16)
    for length, (own, meanings) in lexicons.items():
        every, vectors = np.arange(len(meanings)), meanings / np.float32(LEVELS)
        _add_bags(table, *own, every, np.ones(1, np.bool_), vectors)
        yield f"{ENCODER}{length}", packed(vectors)


def _vocabulary(library: Library, clues: Bags, taught: list[list[str]]) -> tuple[Array, Array]:
    """The terms that get a vector, and their first vectors: a word's is its meaning."""
    own = Bags.of(map(answer_tokens, taught))
    every, uses = np.unique(
        np.r_[clues.tokens, np.tile(own.tokens, _LEAST_USES)], return_counts=True
    )
    spelt = [
        word
        for length in range(1, 20)
        for word in np.strings.lower(library.dictionary.arrays[f"{length}.answers"].astype(str))
    ]
    words = Bags.of([spelt]).tokens
    uses[np.isin(every, words)] += _LEAST_USES
    most = np.argsort(-uses, kind="stable")[:_MOST_TOKENS]
    known = np.sort(every[most[uses[most] >= _LEAST_USES]])
    table = np.zeros((len(known), WIDTH), np.float32)
    for at in np.flatnonzero(np.isin(words, known)):
        table[known.searchsorted(words[at])] = library.dictionary.meaning([spelt[at]])
    return known, table


def _meanings(library: Library, length: int) -> Array:
    defined = library.lexicon(length).defined
    meanings = np.zeros((defined.size, WIDTH), np.int8)
    meanings[defined.positions] = defined.shelf.arrays["meanings"]
    return meanings


def _batches(lengths: Array, random: np.random.Generator) -> Iterator[Array]:
    """Each has clues for one length."""
    batches = []
    for length in np.unique(lengths):
        rows = random.permutation(np.flatnonzero(lengths == length))
        batches += np.array_split(rows, -(-len(rows) // _BATCH))
    return (batches[at] for at in random.permutation(len(batches)))


def _learn(
    table: Array,
    pace: Array,
    clues: Bags,
    rows: Array,
    lexicon: _Answers,
    truths: Array,
    rate: float,
    random: np.random.Generator,
) -> None:
    """One step on one batch, in which the other clues' answers are the wrong ones."""
    answers, right, times = np.unique(truths, return_inverse=True, return_counts=True)
    asking = random.random(16 * len(rows)) > _CLUE_DROPOUT
    answering = random.random(8 * len(rows)) > _ANSWER_DROPOUT
    asked = np.zeros((len(rows), WIDTH), np.float32)
    offered = lexicon.meanings[answers] / np.float32(LEVELS)
    asked_norms = _add_bags(table, *clues, rows, asking, asked)
    offered_norms = _add_bags(table, *lexicon.bags, answers, answering, offered)
    errors = (asked * np.float32(_SHARPNESS)) @ offered.T
    np.exp(errors, out=errors)
    errors *= times.astype(np.float32)
    errors *= 1 / errors.sum(1, keepdims=True)
    errors[np.arange(len(rows)), right] -= 1
    _step(table, pace, *clues, rows, asking, asked, asked_norms, errors @ offered, rate)
    slopes = errors.T @ asked
    _step(table, pace, *lexicon.bags, answers, answering, offered, offered_norms, slopes, rate)


@kernel
def _add_bags(
    table: Array, tokens: Array, starts: Array, bags: Array, kept: Array, vectors: Array
) -> Array:
    """Adds each bag's kept tokens to its vector, makes that a unit, and returns the lengths."""
    norms, turn = np.empty(len(bags), np.float32), 0
    for row in range(len(bags)):
        vector = vectors[row]
        for token in tokens[starts[bags[row]] : starts[bags[row] + 1]]:
            turn = turn + 1 if turn + 1 < len(kept) else 0
            if kept[turn]:
                for i in range(WIDTH):
                    vector[i] += table[token, i]
        norm = norms[row] = np.float32(np.sqrt(np.dot(vector, vector)) + 1e-3)
        for i in range(WIDTH):
            vector[i] /= norm
    return norms


@kernel
def _step(
    table: Array,
    pace: Array,
    tokens: Array,
    starts: Array,
    bags: Array,
    kept: Array,
    vectors: Array,
    norms: Array,
    slopes: Array,
    rate: float,
) -> None:
    """Adagrad, back through `_add_bags`. `pace` sums the squares of each token's slopes."""
    turn = 0
    for row in range(len(bags)):
        slope, vector = slopes[row], vectors[row]
        along, norm = np.dot(slope, vector), max(norms[row], np.float32(0.5))
        for i in range(WIDTH):
            slope[i] = (slope[i] - along * vector[i]) / norm
        square = np.dot(slope, slope)
        for token in tokens[starts[bags[row]] : starts[bags[row] + 1]]:
            turn = turn + 1 if turn + 1 < len(kept) else 0
            if kept[turn]:
                pace[token] += square
                size = np.float32(rate / np.sqrt(pace[token] + _CAUTION))
                for i in range(WIDTH):
                    table[token, i] -= size * slope[i]
