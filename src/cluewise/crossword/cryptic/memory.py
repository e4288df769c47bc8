"""The archive's cryptic clues, arranged to say which answers a word has gone with."""

import json
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np

from cluewise.core.home import home
from cluewise.crossword import archive
from cluewise.crossword.cache import Array, Arrays, Named, cached
from cluewise.crossword.cryptic.clue import CRYPTIC_WORDS, MAX_WORDS, words_of
from cluewise.crossword.cryptic.lists import Costs
from cluewise.crossword.cryptic.thesaurus import Thesaurus, load_thesaurus
from cluewise.crossword.spelling import MAX_LETTERS, stem, term

_VERSION = 2  # raise it with any change to what is cached, here or in lessons.py
_LONGEST_END = 3  # words at either end of a clue that may be its definition
_CRYPTIC_LETTERS = 6.2  # a cryptic puzzle's answers are at least this long on average
_NO_ENTRIES = np.empty(0, np.int32)


@dataclass(frozen=True)
class Memory:
    """An entry is a cryptic clue, or a plain one so short that it is just a definition."""

    arrays: Arrays
    left_out: Array | None = None  # true for each entry to pass over

    def without(self, rows: Array) -> "Memory":
        """Less those rows of the archive."""
        return Memory(self.arrays, np.isin(self.arrays["rows"], rows))

    @property
    def answers(self) -> Array:
        return self.arrays["answers"]

    @cached_property
    def uses(self) -> Array:
        """How many cryptic clues each answer has."""
        counted = self.arrays["cryptic"]
        counted = counted if self.left_out is None else counted & ~self.left_out
        return np.bincount(self.arrays["answer_of"][counted], minlength=len(self.answers))

    @property
    def terms(self) -> Array:
        """Each answer's number in the thesaurus, or -1."""
        return self.arrays["answer terms"]

    def held(self, answers: Array) -> Array:
        """False for -1, and for an answer that only the entries passed over have."""
        held: Array = self._held[answers]
        return held

    @cached_property
    def _held(self) -> Array:
        held = np.append(np.ones(len(self.answers), bool), False)
        if self.left_out is not None:
            held[self.arrays["answer_of"][self.left_out]] = False
            held[self.arrays["answer_of"][~self.left_out]] = True
        return held

    @cached_property
    def clues(self) -> int:
        return int(self.uses.sum())

    @property
    def indicators(self) -> Costs:
        return self._lessons["indicators"]

    @property
    def abbreviations(self) -> Costs:
        return self._lessons["abbreviations"]

    @cached_property
    def _lessons(self) -> dict[str, Costs]:
        lessons: dict[str, Costs] = json.loads(self.arrays["lessons"].tobytes())
        return lessons

    def defined_by(self, phrase: str) -> Array:
        """The answer of each clue that starts or ends with `phrase`."""
        answers: Array = self.arrays["answer_of"][self._entries(_end_term(phrase))]
        return answers

    def using(self, word: str) -> Array:
        """The answer of each cryptic clue that has some form of `word`."""
        answers: Array = self.arrays["answer_of"][self._entries(_word_term(word))]
        return answers

    def synonyms(self, phrase: str) -> list[tuple[str, float]]:
        """The answers that `phrase` has defined, with their costs as pieces of wordplay."""
        if not len(defined := self.defined_by(phrase)):
            return []
        answers, times = np.unique(defined, return_counts=True)
        costs = 1.0 + 0.7 * np.log((len(defined) + 10) / (times - 0.8))
        kept = costs < 5.5
        spelt = self.answers[answers[kept]].astype(str).tolist()
        return list(zip(spelt, costs[kept].tolist(), strict=True))

    def _entries(self, wanted: int) -> Array:
        terms, starts = self.arrays["terms"], self.arrays["starts"]
        at = int(terms.searchsorted(np.uint32(wanted)))
        if at == len(terms) or terms[at] != wanted:
            return _NO_ENTRIES
        entries = self.arrays["entries"][starts[at] : starts[at + 1]]
        return entries if self.left_out is None else entries[~self.left_out[entries]]


def load_memory(thesaurus: Thesaurus) -> Memory:
    with archive.opened() as kept:
        if kept is None:
            return no_memory()
        path, stamp = (
            home() / "cache" / "wordplay.arrays",
            f"{_VERSION} {kept.revision()} {crc32(thesaurus.totals.data)}",
        )
        return Memory(cached(path, stamp, lambda: _build(kept, thesaurus)))


def learn_wordplay() -> None:
    """Now, if the archive has any cryptics, so that the next solve doesn't wait for it."""
    with archive.opened() as kept:
        wanted = kept is not None and cryptic_origins(kept)
    if wanted:
        load_memory(load_thesaurus())


def no_memory() -> Memory:
    return Memory(dict(_arranged([], {"indicators": {}, "abbreviations": {}}, [])))


def cryptic_origins(kept: archive.Archive) -> set[int | str]:
    """The puzzles, and the dates in lists of clues, that are cryptic."""
    return kept.wordy_origins(CRYPTIC_WORDS, _CRYPTIC_LETTERS)


def _end_term(phrase: str) -> int:
    return term("=" + phrase)


def _word_term(word: str) -> int:
    return term(stem(word.lower()))


def _build(kept: archive.Archive, thesaurus: Thesaurus) -> Named:
    from cluewise.crossword.cryptic import lessons  # scipy is slow to import

    origins = cryptic_origins(kept)

    def entries() -> Iterator[tuple[int, str, list[str], bool]]:
        for row, answer, clue, date, puzzle in kept.clues_by_length():
            cryptic = (puzzle or date) in origins
            if (cryptic or clue.count(" ") < 2) and 0 < len(words := words_of(clue)) <= MAX_WORDS:
                yield row, answer, words, cryptic

    solved = [(answer, words) for _, answer, words, cryptic in entries() if cryptic]
    learned = {
        "indicators": lessons.indicators(solved),
        "abbreviations": lessons.abbreviations(solved, thesaurus),
    }
    arrays = dict(_arranged(entries(), learned, [word for word, _ in kept.word_scores()]))
    return (*arrays.items(), ("answer terms", thesaurus.find(arrays["answers"])))


def _arranged(
    entries: Iterable[tuple[int, str, list[str], bool]],
    learned: dict[str, Costs],
    listed: list[str],
) -> Named:
    rows, postings, kinds, spelt = array("q"), array("Q"), [], []
    for at, (row, answer, words, cryptic) in enumerate(entries):
        sizes = range(1, _LONGEST_END + 1) if cryptic else [len(words)]
        ends = {_end_term("".join(end)) for n in sizes for end in (words[:n], words[-n:])}
        inside = set(map(_word_term, words)) if cryptic else set()
        postings.extend(found << 32 | at for found in ends | inside)
        rows.append(row)
        kinds.append(cryptic)
        spelt.append(answer)
    answers, answer_of = np.unique(np.array(spelt + listed, f"S{MAX_LETTERS}"), return_inverse=True)
    packed = np.sort(np.asarray(postings))
    terms, starts = np.unique((packed >> np.uint64(32)).astype(np.uint32), return_index=True)
    yield from (("rows", np.asarray(rows)), ("cryptic", np.array(kinds, bool)))
    yield from (("answers", answers), ("answer_of", answer_of[: len(spelt)].astype(np.int32)))
    yield from (("terms", terms), ("starts", np.append(starts, len(packed))))
    yield "entries", packed.astype(np.int32)
    yield "lessons", np.frombuffer(json.dumps(learned).encode(), np.uint8)
