"""How answers and clues are spelt for comparing: answers in A to Z, clues as plain words."""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache

MAX_LETTERS = 32  # the longest answer that is looked up whole

_WORD = re.compile(r"[^\W_]+|_")
_BLANK = re.compile(r"_+|-{3,}|—{2,}")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$")
_DOUBLED = re.compile(r"(?<=\w{2})(\w)\1$")
_PLAIN = bytes(ord(chr(c).lower()) if c < 128 and chr(c).isalnum() else 32 for c in range(256))


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def letters(answer: str) -> str:
    """`Coup de grâce` as `COUPDEGRACE`; empty if it needs a digit or another alphabet."""
    if not (answer.isascii() and answer.isalpha()):
        answer = re.sub(r"[\s.,'’!?:/–-]", "", _unaccented(answer.upper())).strip('"“”')
    return answer.upper() if answer.isascii() and answer.isalpha() else ""


def words(clue: str) -> list[str]:
    """Lower case, without punctuation, and with `_` for a blank to fill in."""
    if clue.isascii() and "_" not in clue and "---" not in clue:  # most clues, four times as fast
        return clue.encode().translate(_PLAIN, b"'").decode().split()
    text = _unaccented(clue).lower().replace("'", "").replace("’", "")
    return _WORD.findall(_BLANK.sub("_", text))


@lru_cache(maxsize=1 << 18)
def stem(word: str) -> str:
    """Crude, but the same for `stop`, `stops` and `stopping`."""
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word))


def term(text: str) -> int:
    """Terms are kept as hashes, so that an index needs no vocabulary."""
    return zlib.crc32(text.encode())


def terms(texts: Iterable[str]) -> Iterator[int]:
    """The `term` of each, at twice the speed."""
    return map(zlib.crc32, map(str.encode, texts))


def whole_term(clue_words: list[str]) -> int:
    """The term that only the very same clue has."""
    return term("=" + " ".join(clue_words))
