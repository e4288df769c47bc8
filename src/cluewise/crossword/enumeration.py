"""The shape of an answer: enumerations such as (5,4), and patterns such as P...H,L..E."""

import itertools
import re
from dataclasses import dataclass

from cluewise.core.errors import CluewiseError
from cluewise.core.wording import quoted
from cluewise.crossword.spelling import MAX_LETTERS, letters

_NUMBERS = r"\d{1,3}(?:[ ,;./'’–-]{1,3}\d{1,3})*"
_TRAILING = re.compile(rf"\( ?({_NUMBERS}) ?\)$")
_PATTERN = re.compile(r"(?:[^\W\d]|[.?])+(?:[ ,-]+(?:[^\W\d]|[.?])+)*")


@dataclass(frozen=True)
class Shape:
    known: str  # a capital or "." for each letter
    words: tuple[int, ...] = ()  # the lengths of its words, if they are stated

    def __len__(self) -> int:
        return len(self.known)

    @property
    def breaks(self) -> tuple[int, ...]:
        """Where each word starts, and then where the last ends."""
        return (0, *itertools.accumulate(self.words))


def tidy_enumeration(text: str) -> str:
    """`5 4` and `(5, 4)` as `5,4`; empty unless `text` is an enumeration."""
    text = text.strip("() ")
    if not re.fullmatch(_NUMBERS, text):
        return ""
    text = re.sub(r" *[–-] *", "-", text.replace("’", "'"))
    return re.sub(r"[ ,;./]+", ",", text)


def split_enumeration(clue: str) -> tuple[str, str]:
    """A clue's text, and the enumeration at its end if it has one."""
    found = _TRAILING.search(clue) if clue.endswith(")") else None
    return (clue[: found.start()].rstrip(), tidy_enumeration(found[1])) if found else (clue, "")


def word_lengths(enumeration: str) -> tuple[int, ...]:
    """An apostrophe doesn't end a word."""
    words = (re.findall(r"\d+", word) for word in re.split("[,-]", enumeration))
    return tuple(length for word in words if (length := sum(map(int, word))))


def _tidy_pattern(text: str) -> str:
    """`P _ _ _ H`, `P---H` and `P…H` all have five letters, in one word."""
    text = re.sub("['’]", "", text).replace("…", "...").replace("/", ",")
    if len(marks := text.split()) > 2 and all(len(mark) == 1 for mark in marks):
        text = re.sub(r"(?<=\S) (?=\S)", "", text)
    # Where nothing else is unknown, and they don't join two words, hyphens are unknown letters.
    if not re.search("[._?]", text) and re.search(r"^-|-$|--|^\w(-\w)+$", text):
        text = text.replace("-", ".")
    return text


def parse_pattern(pattern: str) -> Shape:
    """A lone number or run of squares says nothing of word breaks, as in an American grid."""
    text = pattern.strip()
    if enumeration := tidy_enumeration(text):
        words = word_lengths(enumeration)
        known = "." * sum(words)
    elif _PATTERN.fullmatch(text := _tidy_pattern(text)):
        parts = re.split("[ ,-]+", text)
        words = tuple(map(len, parts))
        known = "".join(letters(mark)[:1] or "." for mark in "".join(parts))
    else:
        raise CluewiseError(
            f"can't read the pattern {quoted(pattern)}. Write it as 5, 5,4, 3-6 or P...H,L..E."
        )
    if not 0 < len(known) <= MAX_LETTERS:
        raise CluewiseError(f"an answer has 1 to {MAX_LETTERS} letters, not {len(known)}.")
    return Shape(known, words if len(words) > 1 else ())
