"""Learns how answers are made, from those that are known: of which words, and of which letters."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cluewise.crossword.cache import Array, Arrays, Named
from cluewise.crossword.kernels import EDGE, letter_codes
from cluewise.crossword.spelling import MAX_LETTERS
from cluewise.crossword.unlisted import LONGEST_WORD, UNLISTED

_COMMON_ZIPF = 2.8  # words this common make up phrases that no list has
_FLATTENING = 0.75  # phrases in grids lean on "the" and "of" less than prose does
_PROSE_WORDS = 30_000  # at each place in a phrase, prose counts for this many seen words
_GRID_WORDS = 20_000  # and the archive's own answers for this many
_LONGEST_ARCHIVED = 9  # of the answers that may be a part of a longer one
_MIDDLE_WORD = 0.6  # the odds of one word more
_LETTER_COST = 2.9  # words that cost more than this for each letter are a name, cut up


class Splitter:
    """Cuts an answer into its likeliest words."""

    def __init__(self, dictionary: Arrays) -> None:
        self._costs: dict[str, float] = {}
        for length in range(1, LONGEST_WORD + 1):
            answers, word = dictionary[f"{length}.answers"], dictionary[f"{length}.word"]
            zipf = dictionary[f"{length}.zipf"]
            costs = (9 - zipf) * math.log(10) + 4 * _initials(dictionary, length)
            kept = word | (zipf >= 2)
            self._costs |= zip(
                answers[kept].astype(str).tolist(), costs[kept].tolist(), strict=True
            )

    def __call__(self, answer: str) -> list[str]:
        if answer in self._costs:
            return [answer.lower()]
        size = len(answer)
        least, starts = [0.0] + [math.inf] * size, [0] * (size + 1)  # for each end of a word
        for start in range(size):
            for end in range(start + 1, min(start + LONGEST_WORD, size) + 1):
                cost = self._costs.get(answer[start:end])
                if cost is not None and least[start] + cost < least[end]:
                    least[end], starts[end] = least[start] + cost, start
        if least[size] >= _LETTER_COST * (size + 1):
            return [answer.lower()]
        found = []
        while size:
            found.append(answer[starts[size] : size].lower())
            size = starts[size]
        return found[::-1]


def _initials(dictionary: Arrays, length: int) -> Array:
    """Most short strings in a frequency list are initials, which rarely stand in a phrase."""
    zipf, word = dictionary[f"{length}.zipf"], dictionary[f"{length}.word"]
    initials: Array = (length <= 3) & (zipf < 7.5 - length) & ((length < 3) | ~word)
    return initials


class Archived(NamedTuple):
    """A lexicon, with what the archive adds to it."""

    answers: Array
    defined: Array  # where the dictionary's answers stand in it
    uses: Array
    vectors: Array  # the encoder's


def unlisted_arrays(
    dictionary: Arrays, phrases: Iterable[Sequence[str]], archived: Mapping[int, Archived]
) -> Named:
    """What `Unlisted` needs. `archived` is by length, and may be empty."""
    seen: list[Counter[str]] = [Counter(), Counter(), Counter()]
    for phrase in phrases:
        if len(phrase) > 1:
            for counts, said in zip(seen, (phrase[:1], phrase[1:-1], phrase[-1:]), strict=True):
                counts.update(said)
    codes, spelt, weights, meanings = [], [], [], []
    for length in range(1, LONGEST_WORD + 1):
        answers, both, vectors = _pieces(dictionary, length, archived.get(length))
        padding = ((0, 0), (0, LONGEST_WORD - length))
        codes.append(np.pad(letter_codes(answers), padding, constant_values=EDGE))
        spelt += np.strings.lower(answers.astype(str)).tolist()
        weights.append(both)
        meanings.append(vectors)
    prose, grids = np.concatenate(weights, axis=1)
    chances = np.array([[counts[word] for word in spelt] for counts in seen], float)
    chances += _PROSE_WORDS * prose / prose.sum() + _GRID_WORDS * grids / (grids.sum() or 1)
    chances *= [[1], [_MIDDLE_WORD], [1]] / chances.sum(1, keepdims=True)
    yield f"{UNLISTED}chances", chances.astype(np.float32)
    yield f"{UNLISTED}codes", np.concatenate(codes)
    yield f"{UNLISTED}starts", np.cumsum([0, 0, *map(len, codes)])
    yield f"{UNLISTED}meanings", np.concatenate(meanings)
    yield f"{UNLISTED}trigrams", _trigrams(dictionary, archived)


def _pieces(
    dictionary: Arrays, length: int, archived: Archived | None
) -> tuple[Array, Array, Array]:
    """What phrases are made of: spellings, their weights in prose and in grids, and vectors."""
    answers, zipf, word, vectors = (
        dictionary[f"{length}.{name}"] for name in ("answers", "zipf", "word", "meanings")
    )
    common = (zipf >= _COMMON_ZIPF) | (word & (zipf >= 2))
    prose = common * 10.0 ** (_FLATTENING * zipf - _initials(dictionary, length))
    weights = np.stack([prose, np.zeros_like(prose)])
    if archived:
        answers, vectors = archived.answers, archived.vectors
        weights = np.zeros((2, len(answers)))
        weights[0, archived.defined] = prose
        weights[1] = np.sqrt(archived.uses) * (length <= _LONGEST_ARCHIVED)
    kept = weights.any(0)
    return answers[kept], weights[:, kept], vectors[kept]


def _trigrams(dictionary: Arrays, archived: Mapping[int, Archived]) -> Array:
    """The chance of each letter after two others, backed off to fewer of them."""
    counts = np.zeros((EDGE + 1,) * 3)
    for length in range(1, MAX_LETTERS + 1):
        answers, zipf, word, staple = (
            dictionary[f"{length}.{name}"] for name in ("answers", "zipf", "word", "staple")
        )
        weights = (zipf >= _COMMON_ZIPF) + 0.2 * word + 4.0 * staple
        _count(counts, answers, weights * (0.1 if archived else 1))
        if length in archived:
            _count(counts, archived[length].answers, 1.0 * (archived[length].uses > 0))
    chances = np.full(EDGE + 1, 1 / (EDGE + 1))
    for shorter in (counts.sum((0, 1)), counts.sum(0), counts):
        chances = (shorter + 10 * chances) / (shorter.sum(-1, keepdims=True) + 10)
    return chances


def _count(counts: Array, answers: Array, weights: Array) -> None:
    codes = np.pad(letter_codes(answers), ((0, 0), (2, 1)), constant_values=EDGE)
    for at in range(codes.shape[1] - 2):
        np.add.at(counts, tuple(codes[:, at : at + 3].T), weights)
