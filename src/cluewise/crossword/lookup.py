"""Answers to one clue, away from any grid."""

import itertools
import re
from typing import NamedTuple

import numpy as np

from cluewise.core.errors import CluewiseError
from cluewise.core.wording import quoted
from cluewise.crossword.anagrams import Rack
from cluewise.crossword.cache import Array
from cluewise.crossword.candidates import candidates
from cluewise.crossword.enumeration import Shape, parse_pattern, split_enumeration, word_lengths
from cluewise.crossword.kernels import LETTERS
from cluewise.crossword.lexicon import Lexicon, Library
from cluewise.crossword.puzzle import MAX_CLUE_CHARS
from cluewise.crossword.reasons import reason
from cluewise.crossword.spelling import MAX_LETTERS, letters

# In place of a clue: `5,4`, `P...H`, `P---H` or `P _ _ _ H`.
_BARE_PATTERN = re.compile(
    r"\d[\d,-]*|(?=\S*(?:[._…]|\?\S|--))[A-Za-z._?…,-]+|(?=.*[._?])[A-Za-z._?](?: [A-Za-z._?,])+"
)
_LABEL = re.compile(r"^\d{1,3} ?(?:a|ac|across|d|dn|down)?[.)] (?=.*\w)", re.I)  # "12a. "
_LOOSE_ENUMERATION = re.compile(r"[(\[] ?(\d[\d ,–-]*)(?:letters?)?[)\]]\.?$", re.I)
_WORD_ZIPFS = {1: 5.0, 2: 4.3, 3: 3.0}  # by length: the least of a word that stands in a phrase
_UNMOVED = 1e-3  # the odds that an anagram is wanted to leave its letters as they are


class Answer(NamedTuple):
    answer: str
    score: float  # the chance that it is right
    why: str


def question(text: str, pattern: str | None, usual: Shape | None = None) -> tuple[str, Shape]:
    """The clue without its enumeration, and its answer's shape, which is `usual` if not given."""
    text = " ".join(text.encode(errors="replace").decode().split())
    if len(text) > MAX_CLUE_CHARS:
        raise CluewiseError(f"the clue is over the limit of {MAX_CLUE_CHARS:,} characters.")
    if pattern is None and _BARE_PATTERN.fullmatch(text):
        text, pattern = "", text
    text = _LABEL.sub("", text)
    clue, enumeration = _enumerated(text)
    if pattern is None:
        if enumeration:
            return clue, parse_pattern(enumeration)
        if usual is None:
            raise CluewiseError("give the answer's length, such as 5 or 5,4, after the clue.")
        return clue, usual
    shape = parse_pattern(pattern)
    words = word_lengths(enumeration)
    if sum(words) != len(shape):
        return text, shape  # the number in brackets is a part of the clue
    return clue, Shape(shape.known, shape.words or words)


def miscounted(clue: str, shape: Shape) -> str | None:
    """A warning, if the clue that `question` gave still ends in what may be its enumeration."""
    stated = sum(word_lengths(_enumerated(clue)[1]))
    if stated in (0, len(shape)):
        return None
    return f"The clue ends in a count of {stated}, but the pattern has {len(shape)} letters."


def _enumerated(text: str) -> tuple[str, str]:
    """People also write `[5]` and `(5 letters)`, and may add a full stop."""
    return split_enumeration(_LOOSE_ENUMERATION.sub(r"(\1)", text))


def typed_answer(typed: str) -> tuple[str, Shape]:
    """Its letters, and its shape with none of them known."""
    if not 0 < len(answer := letters(typed)) <= MAX_LETTERS:
        raise CluewiseError(f"an answer is 1 to {MAX_LETTERS} letters, not {quoted(typed)}.")
    words = tuple(size for word in re.split(r"[\s,–-]+", typed) if (size := len(letters(word))))
    return answer, Shape("." * len(answer), words if len(words) > 1 else ())


def answers(
    library: Library, clue: str, shape: Shape, limit: int, rack: Rack | None = None
) -> list[Answer]:
    """The best known answers that have the letters of `shape`, and are made from any `rack`."""
    found, offers = candidates(library, clue, shape), _offers(shape.known)
    lexicon, weights = found.lexicon, found.given(offers)
    unlisted = found.unlisted * library.unlisted.joint(shape, offers)[0].sum()
    if rack is not None:
        weights, unlisted = weights * rack.makes(lexicon.codes), 0.0
        if (typed := lexicon.find(rack.marks)) is not None:
            weights[typed] *= _UNMOVED
    if not clue:
        weights, unlisted = weights * _cut_into_words(library, lexicon.codes, shape), 0.0
    chances = weights / (weights.sum() + unlisted or 1.0)
    return [
        Answer(answer, rounded(chance), reason(library, clue, answer).text)
        for answer, chance in lexicon.best(chances, limit)
    ]


def with_phrases(known: list[Answer], library: Library, shape: Shape, rack: Rack) -> list[Answer]:
    """Where `shape` has several words, any common words that `rack` makes follow the `known`."""
    if len(shape.words) < 2:
        return known
    choices = []
    for start, end in itertools.pairwise(shape.breaks):
        lexicon, offers = library.lexicon(end - start), _offers(shape.known[start:end])
        usable = _is_word(lexicon) & offers[np.arange(end - start), lexicon.codes].all(1)
        choices.append((lexicon.codes[usable], lexicon.zipf[usable]))
    had = {found.answer for found in known}
    phrases = [phrase for phrase in rack.phrases(choices) if phrase not in had]
    made = (
        Answer(phrase, 0.0, f"it is in no list: {_spaced(phrase, shape)}") for phrase in phrases
    )
    return [*known, *made]


def rounded(chance: float) -> float:
    return float(f"{chance:.3g}")


def _offers(known: str) -> Array:
    """For each square, 1 for each letter that it may hold."""
    marks = np.frombuffer(known.encode(), np.uint8)[:, None]
    offers: Array = 1.0 * ((marks == ord(".")) | (marks == np.arange(LETTERS) + ord("A")))
    return offers


def _is_word(lexicon: Lexicon) -> Array:
    """Most short strings in a frequency list are initials."""
    common: Array = lexicon.zipf >= _WORD_ZIPFS.get(lexicon.codes.shape[1], 2.0)
    return common


def _cut_into_words(library: Library, codes: Array, shape: Shape) -> Array:
    cut = np.ones(len(codes), bool)
    for start, end in itertools.pairwise(shape.breaks) if len(shape.words) > 1 else ():
        lexicon = library.lexicon(end - start)
        pieces = np.ascontiguousarray(codes[:, start:end] + ord("A")).view(f"S{end - start}")
        cut &= np.isin(pieces.ravel(), lexicon.answers[_is_word(lexicon)])
    return cut


def _spaced(phrase: str, shape: Shape) -> str:
    return " ".join(phrase[start:end] for start, end in itertools.pairwise(shape.breaks))
