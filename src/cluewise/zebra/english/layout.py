"""From a page to its sentences: numbers, bullets, headings and tables."""

import itertools
import re
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from cluewise.core.errors import PuzzleError
from cluewise.core.wording import quoted
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.lines import CLUE_NOUN, MARKER, is_item, lines_of
from cluewise.zebra.english.tables import as_lists
from cluewise.zebra.puzzle import MAX_HOUSES

MAX_SENTENCE_CHARS = 1000

_NEXT_ITEM = re.compile(rf"(?<=[.:;?!]) +(?=(?:{CLUE_NOUN} )?\(?\d{{1,3}}[.):] +[^\d\s]|• )", re.I)
_TITLES = "prof capt sgt lt col rev mt vs"
_SHORTENED = r"""a\.m p\.m lb lbs oz ft in yd yds min mins sec hr hrs jr sr ave rd blvd co inc
    jan feb mar apr jun jul aug sep sept oct nov dec"""
_FULL_STOP = re.compile(
    r"(?:(?<=[.?!])|(?<=[.?!][\")]))(?<!\b[MD]r\.)(?<!\bMrs\.)(?<!\bMs\.)(?<!\bSt\.)"
    r"(?<!\bi\.e\.)(?<!\be\.g\.)(?!(?<=\bno\.) \d)"
    + "".join(rf"(?<!\b{title}\.)" for title in _TITLES.split())
    + "".join(rf"(?!(?<=[\d ]{short}\.) (?-i:[a-z\d(]))" for short in _SHORTENED.split())
    + r"(?!(?<=(?-i: [A-Z]\.)) (?-i:[a-z]|[A-Z]\.)) +",
    re.I,
)
_NAMES, _SEX = r"(?:[A-Z][a-z]+,? )+and [A-Z][a-z]+", "(?:girls|boys|women|men|ladies|gentlemen)"
_A_GROUP = re.compile(
    rf"(?:{_NAMES} are (?:the )?{_SEX}|The (?:\w+ )?{_SEX} (?:are|were) {_NAMES})\."
)
_OF_A_QUIZ = re.compile(r"(?:choice:.*|A:)", re.I)
_LEAD_IN = re.compile(
    rf"(?:the )?(?:{CLUE_NOUN}|question)(?:s|\(s\))?(?: is| are)?: +"
    r"|(?:oh,? |ok,? |okay,? )?(?:and,? (?:finally|lastly|also),?|and|also,?|finally,|lastly,"
    r"|plus,) +",
    re.I,
)
_LONGEST_LIST = 2 * MAX_HOUSES  # long enough for one past the limit to be refused as such


class Sentence(NamedTuple):
    text: str
    label: str = ""  # its number or letter
    itemised: bool = False  # it has a number, a letter or a bullet
    aside: bool = False  # it stands with the clues, but is only story
    opens: bool = False  # it is the first sentence of its line or item
    frames: bool = False  # it comes before the first list, or leads up to the question


def sentences_of(text: str) -> list[Sentence]:
    lines = as_lists(lines_of(text), is_item)
    found = []
    for line in _gathered([_item(line) for line in lines if not _OF_A_QUIZ.fullmatch(line)]):
        first, *others = _NEXT_ITEM.split(line.text)
        for item in (line._replace(text=first), *map(_item, others)):
            for at, part in enumerate(_FULL_STOP.split(" ".join(item.text.split()))):
                part = part.replace('"', "") if part.count('"') == 1 else part  # a speech runs on
                lead_in = _LEAD_IN.match(part)
                part = part[lead_in.end() :] if lead_in else part
                if any(map(str.isalnum, part)) and not re.fullmatch(r"\(\d+\)", part):
                    found.append(item._replace(text=checked_length(part), opens=not at))
    return _with_groups_joined(found)


def _with_groups_joined(sentences: list[Sentence]) -> list[Sentence]:
    """ "Ann and Di are girls. Bo and Cy are boys." make one list."""
    joined = sentences[:1]
    for sentence in sentences[1:]:
        if all(_A_GROUP.fullmatch(each.text) for each in (joined[-1], sentence)):
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text[:-1]}, and {sentence.text}")
        else:
            joined.append(sentence)
    return joined


def checked_length(sentence: str) -> str:
    if len(sentence) > MAX_SENTENCE_CHARS:
        raise PuzzleError(
            f"the sentence {quoted(sentence)} is over the limit of "
            f"{MAX_SENTENCE_CHARS:,} characters."
        )
    return sentence


def _item(line: str) -> Sentence:
    if not any(map(str.isalnum, line)):
        return Sentence("")
    if not (marker := MARKER.match(line)):
        return Sentence(line)
    label = next(filter(None, marker.groups()), "")
    return Sentence(line[marker.end() :], label.lstrip("0") or label, True)


def _gathered(items: list[Sentence]) -> Iterator[Sentence]:
    """A heading with its values on the lines below becomes one line."""
    at = 0
    while at < len(items):
        heading, below = items[at], items[at + 1 : at + _LONGEST_LIST]
        values = list(itertools.takewhile(_is_values, below))
        heads = heading.text.endswith(":") or (not heading.itemised and _could_head(heading))
        if heads and re.search(r",(?!\d{3}\b)", "".join(value.text for value in values[:1])):
            values = values[:1]
        elif not (heads and values[1:] and (heading.text.endswith(":") or values[0].itemised)):
            values = []
        else:
            values = [*next(itertools.groupby(values, attrgetter("itemised")))[1]]
        if values:
            listed = ", ".join(value.text for value in values)
            heading = heading._replace(text=f"{heading.text.rstrip(':')}: {listed}")
        yield heading
        at += 1 + len(values)


def _could_head(item: Sentence) -> bool:
    is_short = 0 < len(item.text.split()) <= 3 and item.text[-1].isalpha()  # "Lunches sold"
    return _is_values(item) or (is_short and ":" not in item.text)


def _is_values(item: Sentence) -> bool:
    words = item.text.lower().split()
    short = all(0 < len(value.split()) <= 3 for value in item.text.split(","))
    says_something = len(words) > 1 and not (v.BEING | v.HAVING).isdisjoint(words[1:])
    return short and not says_something and not re.search(r"[:=?(]| [-–—] ", item.text)
