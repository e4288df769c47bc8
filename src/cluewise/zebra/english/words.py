"""Words, and when two of them are forms of one."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from cluewise.zebra.english.knowledge import ALIASES, PRESENT_OF

_COUNTING = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
_RANKING = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth"""
NUMBERS = {word: number for number, word in enumerate(_COUNTING.split())}
ORDINALS = {word: number for number, word in enumerate(_RANKING.split(), 1)}
NUMBER = rf"(?:\d{{1,3}}|{'|'.join(NUMBERS)})"
ORDINAL = rf"(?:\d{{1,3}}(?:st|nd|rd|th)|{'|'.join(ORDINALS)})"

_FIGURES = (
    r"(?:(?<![^\s(])-)?\d+(?:(?:,\d{3})+(?:\.\d+)?(?!\d)|[.:]\d+|\b"
    r"|(?=(?:[ap]\.?m|ft|in|k?g|lbs?|oz|[cmk]?m|mi|[pk]|mph|hrs?|mins?)\b))"
)
_TOKEN = re.compile(
    rf"n't\b|'s\b|{_FIGURES}|[^\W_]+?(?=n't\b)|[^\W_]+|!=|==?|[^\w\s.'\"`*()\[\]!?§-]", re.I
)
_FEET = re.compile(r"\b(\d)['′] ?(\d\d?)(?:\"|″|''|′′)?")
_INCHES = re.compile(r"(?<=[\d] )in\b\.?(?! [a-z\d])|(?<=\d )in\.?(?= \w+er than)")
_TYPESET = str.maketrans("‘’´“”„−‐‑", "'''\"\"\"---") | {ord("≠"): "!=", 0x200B: "", 0xAD: ""}
_TYPESET |= {ord("½"): " 1/2", ord("¼"): " 1/4", ord("¾"): " 3/4"}
_CONTRACTIONS = re.compile(
    r"\b(?:can't|cannot|won't|shan't|(does|do|is|are|did|was|has)nt)\b", re.I
)
_SHORTENED = {"re": " are", "ve": " have", "ll": " will", "m": " am", "d": " had"}
_SPELT_OUT = {"n't": "not", "&": "and", "neighbour": "neighbor", "neighbours": "neighbors"}
_SPELT_OUT |= {"neighbouring": "neighboring", "centre": "center", "favourite": "favorite"}
_SPELT_OUT |= {"colour": "color", "colours": "colors", "coloured": "colored", "grey": "gray"}
_INFLECTIONS = ("ing", "ed")
_DERIVATIONS = ("er", "ist", "ian", "ion", "ic", "ical")
_IRREGULAR = {"mice": "mouse", "geese": "goose", "children": "child", "people": "person"}
_IRREGULAR |= {"men": "man", "women": "woman", "wolves": "wolf", "shelves": "shelf"}
_IRREGULAR |= {"teeth": "tooth", "loaves": "loaf", "knives": "knife"}


def typed(text: str) -> str:
    """`text` with the quotes, dashes and spaces of a keyboard."""
    return unicodedata.normalize("NFKC", text.translate(_TYPESET))


def tokens(text: str) -> list[str]:
    """Words as written, and the signs that could carry meaning."""
    text = re.sub(r"\b[Nn]o\. ?(?=\d)", "number ", text)
    text = re.sub(r"(?<=\ba )(?:full|whole|mere) (?=year|month|week|day|hour|dollar)", "", text)
    text = re.sub(r"\ba (fiv|tenn)er\b", lambda note: "£5" if note[1] == "fiv" else "£10", text)
    text = re.sub(r"(?<=[a-zI])'(re|ve|ll|m|d)\b", lambda short: _SHORTENED[short[1]], text)
    text = re.sub(r"(?i)\bain'?t\b", "is not", text)
    text = _INCHES.sub("inches", _FEET.sub(r"\1 ft \2 inches", text))
    return _TOKEN.findall(_CONTRACTIONS.sub(lambda short: f"{short[1] or 'does'} not", text))


@lru_cache(maxsize=1 << 14)
def folded(token: str) -> str:
    """One spelling for a word, whatever its case, accents or side of the Atlantic."""
    letters = unicodedata.normalize("NFKD", token.casefold())
    word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _SPELT_OUT.get(word, word) or token  # an accent on its own would leave nothing


def words_of(text: str) -> list[str]:
    return [folded(token) for token in tokens(text)]


def number_in(word: str) -> int:
    """The value of a match of `NUMBER` or `ORDINAL`."""
    return NUMBERS[word] if word in NUMBERS else ORDINALS.get(word) or int(word.rstrip("stndrh"))


def is_number(word: str) -> bool:
    """All but "one", which is more often a person."""
    return word != "one" and (word in NUMBERS or word in ORDINALS or word[0].isdigit())


def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if (
        len(word) < 4
        or not word.endswith("s")
        or word.endswith(("ss", "us", "is", "series", "species"))
    ):
        return word
    if word.endswith("ies") and not word.endswith(("movies", "smoothies", "cookies", "pies")):
        return word[:-3] + "y" if len(word) > 4 else word[:-1]
    return word[:-2] if word.endswith(("xes", "shes", "ches", "sses", "toes")) else word[:-1]


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    """What `paints`, `painter` and `painting` share, or `Dane`, `Danish` and `Denmark`."""
    word = singular(PRESENT_OF.get(word, word))
    if word in ALIASES:
        return ALIASES[word]
    if word in NUMBERS:
        return str(NUMBERS[word])
    for ending in (*_INFLECTIONS, *_DERIVATIONS):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            word = word.removesuffix(ending)
    if len(word) > 3 and word.isalpha() and (word[-1] == word[-2] or word[-1] in "eyoi"):
        word = word[:-1]
    return word[:-1] if len(word) > 3 and word.isalpha() and word[-1] == word[-2] else word


def resembles(word: str, listed: str) -> bool:
    """One is the other cut short, or with one slip of the keys."""
    short, long = sorted((word, listed), key=len)
    if len(short) < 4 or not (word + listed).isalpha():
        return False
    if long.startswith(short):
        return not long.endswith("less")
    if (
        len(short) > 4
        and word.endswith(("an", "er"))
        and word[:-2].rstrip("i") == listed[:-2].rstrip("i")
    ):
        return True  # "Texan"
    if len(short) < 5 or len(long) - len(short) > 1 or short[0] != long[0]:
        return False
    at = next(i for i, (a, b) in enumerate(zip(short, long, strict=False)) if a != b)
    swapped = long[:at] + long[at : at + 2][::-1] + long[at + 2 :]
    return short in (long[:at] + long[at + 1 :], swapped)


def one_of(words: Iterable[str]) -> str:
    """A pattern for any of these words, led by its space."""
    return f" (?:{'|'.join(sorted(words))})(?= )"
