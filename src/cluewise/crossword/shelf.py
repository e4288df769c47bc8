"""TF-IDF search over the clues, or the dictionary's senses, whose answers have one length."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cluewise.crossword.cache import Array, Arrays
from cluewise.crossword.matching import overlaps
from cluewise.crossword.spelling import stem, term, whole_term, words

_PAIR_WEIGHT = 0.5  # of two words side by side, against one word
_PRIOR_SHELF = 1000  # keeps a small shelf from making every term look common


class Query(NamedTuple):
    whole: int
    terms: dict[int, float]  # and the weight of each, before rarity


def word_terms(clue_words: Iterable[str]) -> set[int]:
    """Even, and a pair's term is odd, so that a term shows its own weight."""
    return set(map(_word_term, clue_words))


@lru_cache(maxsize=1 << 18)
def _word_term(word: str) -> int:
    return term(stem(word)) & ~1


def pair_terms(clue_words: Sequence[str]) -> set[int]:
    return {term(f"{first} {second}") | 1 for first, second in pairwise(clue_words)}


def query_for(clue: str) -> Query:
    said = words(clue)
    terms = dict.fromkeys(word_terms(said), 1.0) | dict.fromkeys(pair_terms(said), _PAIR_WEIGHT)
    return Query(whole_term(said) if said else 0, terms)


def _rarity(holders: Array | int, size: int) -> Array:
    rarity: Array = np.log((size + _PRIOR_SHELF) / (np.asarray(holders) + 1.0))
    return rarity


class ShelfBuilder:
    """Collects entries. Each is an answer, the terms that describe it, and its exact wordings."""

    def __init__(self, length: int) -> None:
        self._length = length
        self._answers = bytearray()
        self._terms, self._term_counts = array("I"), array("I")
        self._wholes, self._whole_counts = array("I"), array("I")

    def add(self, answer: str, terms: Iterable[int], wholes: Iterable[int]) -> None:
        self._answers += answer.encode()
        for kept, counts, added in (
            (self._terms, self._term_counts, terms),
            (self._wholes, self._whole_counts, wholes),
        ):
            before = len(kept)
            kept.extend(added)
            counts.append(len(kept) - before)

    def arrays(self, more_answers: Sequence[str] = ()) -> Iterator[tuple[str, Array]]:
        """The shelf. `more_answers` have no entry."""
        spelt = np.frombuffer(self._answers, f"S{self._length}")
        answers = np.union1d(spelt, np.array(more_answers, spelt.dtype))
        yield "answers", answers
        yield "answer_of", np.searchsorted(answers, spelt).astype(np.int32)
        terms, starts, entries = _postings(self._terms, self._term_counts)
        holders = np.diff(starts)
        weights = _rarity(holders, len(spelt)) * np.where(terms & 1, _PAIR_WEIGHT, 1.0)
        squares = np.bincount(entries, np.repeat(weights**2, holders), len(spelt))
        yield "norms", np.sqrt(squares).astype(np.float32)
        yield from zip(
            ("terms", "term_starts", "term_entries"), (terms, starts, entries), strict=True
        )
        names = ("wholes", "whole_starts", "whole_entries")
        yield from zip(names, _postings(self._wholes, self._whole_counts), strict=True)


def _postings(terms: "array[int]", counts: "array[int]") -> tuple[Array, Array, Array]:
    """The distinct terms, where each one's entries start, and those entries."""
    packed = np.asarray(terms, np.uint64) << np.uint64(32)
    packed |= np.repeat(np.arange(len(counts), dtype=np.uint32), np.asarray(counts, np.int64))
    packed.sort()
    in_order = (packed >> np.uint64(32)).astype(np.uint32)
    starts = np.flatnonzero(np.r_[len(packed) > 0, in_order[1:] != in_order[:-1]])
    return in_order[starts], np.r_[starts, len(packed)].astype(np.uint32), packed.astype(np.int32)


class Matches(NamedTuple):
    """How well a clue fits each of a shelf's answers."""

    same: Array  # how many of its entries have the very same wording
    nearest: Array  # the cosine of its nearest entry
    near: Array  # how many entries are near, each counting for its cosine cubed
    typical: Array  # the mean log ratio by which its entries favour the clue's terms
    covered: Array  # the share of the clue that its entries have between them


@dataclass(frozen=True)
class Shelf:
    arrays: Arrays
    left_out: Array | None = None  # true for each entry to pass over

    @classmethod
    def of(cls, arrays: Arrays, length: int, group: str = "") -> "Shelf":
        """The shelf whose arrays are named `GROUPLENGTH.name`, or an empty one."""
        prefix = f"{group}{length}."
        own = {k.removeprefix(prefix): v for k, v in arrays.items() if k.startswith(prefix)}
        return cls(own or dict(ShelfBuilder(length).arrays()))

    @property
    def answers(self) -> Array:
        """Sorted, as fixed-width bytes."""
        return self.arrays["answers"]

    def counts(self, weights: Array | None = None) -> Array:
        """How many entries each answer has."""
        if self.left_out is not None:
            weights = ~self.left_out * (1.0 if weights is None else weights)
        return np.bincount(self.arrays["answer_of"], weights, len(self.answers)).astype(np.float32)

    def worded(self, query: Query) -> Array:
        """The entries with the very same wording."""
        return self._entries("whole", query.whole)

    def matches(self, query: Query, counts: Array) -> Matches:
        answer_of, norms = self.arrays["answer_of"], self.arrays["norms"]
        same = np.bincount(answer_of[self.worded(query)], minlength=len(self.answers))
        holders, sizes, parts = self._holders(query)
        weights = np.array(list(query.terms.values()))
        usual = (sizes + 1) / (len(answer_of) + _PRIOR_SHELF)
        terms = np.column_stack([weights / np.sqrt(weights.sum()), parts, usual])
        starts = np.r_[0, sizes.cumsum()]
        return Matches(same, *overlaps(holders, starts, terms, answer_of, norms, counts))

    def cosines(self, query: Query) -> tuple[Array, Array]:
        """The entries that share a term with the query, and how near each is to it."""
        holders, sizes, parts = self._holders(query)
        entries, which = np.unique(holders, return_inverse=True)
        cosines = np.bincount(which, np.repeat(parts, sizes)) / self.arrays["norms"][entries]
        return entries, np.minimum(cosines, 1.0).astype(np.float32)

    def _holders(self, query: Query) -> tuple[Array, Array, Array]:
        """The entries of each term in turn, how many those are, and what each adds to a cosine."""
        holders = [self._entries("term", wanted) for wanted in query.terms]
        sizes = np.array([len(found) for found in holders], np.int64)
        squares = (_rarity(sizes, len(self.arrays["answer_of"])) * list(query.terms.values())) ** 2
        joined = np.concatenate([np.empty(0, np.int32), *holders])
        return joined, sizes, squares / np.sqrt(squares.sum())

    def _entries(self, kind: str, wanted: int) -> Array:
        keys, starts = self.arrays[f"{kind}s"], self.arrays[f"{kind}_starts"]
        at = int(np.searchsorted(keys, np.uint32(wanted)))
        if at == len(keys) or keys[at] != wanted:
            return np.empty(0, np.int32)
        entries = self.arrays[f"{kind}_entries"][starts[at] : starts[at + 1]]
        return entries if self.left_out is None else entries[~self.left_out[entries]]
