"""Recognises riddles, and hands each file to the reader for its format."""

import re
from collections.abc import Iterator

from cluewise.core.document import Document
from cluewise.core.lazy import load
from cluewise.core.puzzle import Keyed
from cluewise.zebra.puzzle import TEXT_KEYS

_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')
_OUR_JSON = re.compile(r'"kind"\s*:\s*"zebra"|"attributes"\s*:\s*\{\s*"[^"]*"\s*:\s*\[')
_TEXT_FIELD = re.compile(rf'"(?:{"|".join(TEXT_KEYS)})"\s*:\s*"((?:[^"\\]|\\.)*)')
_CLUE_WORDS = re.compile(
    r"\b(?:next to|beside|neighbou?r|(?:left|right|ahead|front) of|far (?:left|right)|between"
    r"|finish(?:es|ed)|(?:lives?|sits?|sat|stands?|stood|came|is|was) "
    r"(?:not |somewhere |directly |immediately |just )*"
    r"(?:in|at|on|first|second|third|last|before|after|behind|above|below)"
    r"|houses?|seats?|floors?|positions?|drinks|owns|likes|clues?|different|n?either"
    r"|than|the other|not|[a-z]+n['’]t"
    r"|before|after|above|below|behind|match|[a-z]{4,}est|twice|who|never|where|which"
    r"|each)\b|[=!]=",
    re.I,
)
_LIST = re.compile(r"[a-z)]: *[^\s,:][^\n,:]{0,60}, ?\S", re.I)
_ITEM = re.compile(r"^ *(?:\d+[.)]|[-*•]) +[a-z]+ [a-z]+", re.I | re.M)
_CROSSWORD = re.compile(r"\A\s*<|\0|^[ \t]*[AD]\d+\. .* ~|^[ \t]*across:?\r?$", re.I | re.M)
_SUDOKU_LINE = re.compile(r"[0-9.]{16}|[0-9._]{8}[0-9][0-9._]{27}")
_SUDOKU_ROW = re.compile(r"^(?:[ \t|,;]*[0-9._]){4,16}[ \t|,;]*\r?$", re.M)


def recognises(document: Document) -> bool:
    head = document.head
    if _JSON.match(head):
        texts = _TEXT_FIELD.findall(head)[:5]
        return bool(_OUR_JSON.search(head)) or any(map(_reads_like_a_riddle, texts))
    if _CROSSWORD.search(head) or _SUDOKU_LINE.search(head):
        return False
    # Rows of digits head a riddle's tables too, but there the clues outnumber them.
    rows = len(_SUDOKU_ROW.findall(head))
    return (rows < 4 or len(_CLUE_WORDS.findall(head)) > 2 * rows) and _reads_like_a_riddle(head)


def read(document: Document) -> Iterator[Keyed]:
    # Loaded late: the grammar is of no use to someone solving another kind.
    reader = "read_json" if _JSON.match(document.head) else "read_text"
    keyed: Iterator[Keyed] = load(f"cluewise.zebra.formats:{reader}")(document)
    return keyed


def _reads_like_a_riddle(text: str) -> bool:
    signs, lists = len(_CLUE_WORDS.findall(text)), len(_LIST.findall(text))
    items = len(_ITEM.findall(text))
    return signs >= 3 or (signs >= 1 and (lists >= 1 or items >= 3)) or (lists >= 2 and items >= 1)
