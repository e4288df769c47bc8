"""A page's lines as their writer meant them: less any ornament, and with wrapped ones joined."""

import itertools
import re

from cluewise.core.errors import PuzzleError
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.amounts import MONTHS
from cluewise.zebra.english.words import typed

MAX_LINES = 2000

CLUE_NOUN = r"(?:clue|hint|fact|rule|statement|constraint)"
_BULLET = (
    r"(?:[-*+~•‣·–—»›°§\u2190-\u21ff\u25a0-\u27bf\U0001f300-\U0001faff]\ufe0f?"
    r"|(?-i:o(?=\s+[A-Z]))|\[ ?\])"
)
MARKER = re.compile(
    rf"(?:{_BULLET}\s*)?(?:(?:{CLUE_NOUN}|[a-z]+(?: [a-z]+)?(?= #?\d+: (?:\S+ ){{5}}.*\.$))"
    r" ?#?(\d{1,4})\b\s*[-–—.:)]?"
    rf"|[(\[#](\d{{1,4}})(?![\w,]|[:.]\d)[)\].:]?"
    r"|(\d{1,4})(?:\.(?!\d)\)?|\)|:(?![0-5]\d\b)|\s+[-–—](?=\s)|(?=\t| {1,8}(?-i:[A-Z])))"
    rf"|\(?([a-z]|[ivx]{{2,5}})(?:\)|\.(?=\s)))\s*|{_BULLET}\s*",
    re.I,
)
_FORMATTING = re.compile(r"\*\*|__|^\s*(?:#+\s|>|Q:)")
# As a chat is copied out: "[18:02] Ann: ", "3/1/25, 6:02 pm - Ann: ".
_STAMP = r"(?:[\d/.-]{5,10},? )?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?(?:, [\d/.-]{5,10})?"
_CHAT = re.compile(rf"^\s*(?:\[{_STAMP}\]|(?=\S+/){_STAMP} -) *(?P<sender>[^:,]{{1,20}}: )?", re.I)
_PICTURES = re.compile(r"(?<=\S) *+[\u2600-\u27bf\U0001f300-\U0001faff][\ufe0f\u200d]?")
# What may stand for a heading's colon, before a list.
_ARROW = re.compile(
    r"^(?=(?:[^,;]*+[,;]){2})([^,.:→/\t]{0,29}?[^,.:→/\s])"
    r"(?: *+(?:→|⇒|-++>|--++|=>|\.{3,}+)|(?<=[a-zA-Z]) {2,}+| /(?= [^/]*$)|\t(?=[^\t]*$)) *+"
    r"(?=[^,;]*[,;].*[,;])"
)
_BULLETS = re.compile(r"[•·‣▪◦](?:[^•·‣▪◦]{1,30}[•·‣▪◦]){2,}[^•·‣▪◦]{1,30}")
_IN_A_TABLE = re.compile(r"[|│]|[^\s.):]\t|\w{2} {2,}\S")
_HEADED = re.compile(r"[^.:,]{1,30}(?: [-–—=→]|:) .*(?:[,;]| [/·•] )|[^.:,(]{1,20} \([^,]*,.*\)$")
_HEADING = re.compile(r"[^\s.,:;]+(?: [^\s.,:;]+){0,2} ?:(?: |$)")
_FINISHED = re.compile(r"(?<!\b[MD]r)(?<!\bMrs)(?<!\bMs)(?<!\bSt)(?<!\bNo)[.?!][\"')]*$")
_REST_OF_A_LIST = re.compile(
    rf"(?!(?:the )?{CLUE_NOUN}s?\b)[^\s:]+(?: [^\s:]+)?(?:[,;][^:]*)?", re.I
)
_SENTENCE = re.compile(r"[^:]{0,99}\b(?:is|are|was|were|has|have|had)\b[^:]{0,99}:")
_UNFINISHED = v.DETERMINERS | v.RELATIVES | {"of", "to", "and", "or", "nor", "is", "with", "not"}
_BEFORE_A_NUMBER = _UNFINISHED | {*MONTHS.split(), "at", "on", "in", "number"}
_FULL = 0.8  # of the longest line. Wrapping by hand, or in print, is ragged
_NARROWEST = 24


def lines_of(text: str) -> list[str]:
    lines = [_FORMATTING.sub("", line).strip() for line in typed(text).splitlines()]
    if sum(map(bool, lines)) > MAX_LINES:
        raise PuzzleError(f"a riddle is over the limit of {MAX_LINES:,} lines.")
    is_chat = sum(bool(_CHAT.match(line)) for line in lines) > 1
    lines = _out_of_a_chat(lines) if is_chat else _unwrapped(_single_spaced(lines))
    return [*map(_undecorated, lines)]


def is_item(line: str) -> bool:
    """Whether it opens with a clue's number or a bullet."""
    return any(map(str.isalnum, line)) and bool(MARKER.match(line))


def _out_of_a_chat(lines: list[str]) -> list[str]:
    """Less each message's time, and its sender if every one has a sender."""
    stamps = [_CHAT.match(line) for line in lines]
    senders = all(stamp["sender"] for stamp in stamps if stamp)
    return [
        line[stamp.end() if senders or not stamp["sender"] else stamp.start("sender") :]
        if stamp
        else line
        for line, stamp in zip(lines, stamps, strict=True)
    ]


def _undecorated(line: str) -> str:
    if _BULLETS.fullmatch(line):
        return ", ".join(value.strip() for value in line.split(line[0])[1:])
    return _ARROW.sub(r"\1: ", line if "|" in line or "\t" in line else _PICTURES.sub("", line))


def _single_spaced(lines: list[str]) -> list[str]:
    """Text that is copied from a web page may have a blank line after every one."""
    if any(one and other for one, other in itertools.pairwise(lines)):
        return lines
    text = "\n".join(lines)
    return text.replace("\n\n", "\n").split("\n") if "\n\n\n" in text.strip() else lines


def _unwrapped(lines: list[str]) -> list[str]:
    page = _Page(lines)
    joined: list[str] = []
    for above, line in itertools.pairwise(["", *lines]):
        if above and line and page.runs_on(joined[-1], above, line):
            is_split = re.search(r"[a-z\d]-$", above) and line[0].islower()
            word = above.split()[-1][:-1] + line.split()[0].strip(".,;")
            start = joined[-1][:-1] if is_split and word in page.words else joined[-1]
            joined[-1] = start + " " * (not is_split) + line
        else:
            joined.append(line)
    return joined


class _Page:
    """How a page is written, which shows what the end of a line means on it."""

    def __init__(self, lines: list[str]) -> None:
        prose = [line for line in lines if line and not _IN_A_TABLE.search(line)]
        text = " ".join(prose)
        self.words = {*re.findall(r"\w+", text)} | v.KNOWN
        self.full = max(_NARROWEST, _FULL * max(map(len, prose), default=0))
        ends = [
            line
            for line, below in itertools.pairwise([*lines, ""])
            if (not below or is_item(below))
            and (line.split()[3:] or _FINISHED.search(line))
            and not _HEADED.match(line)
        ]
        self.has_stops = 0 < len(ends) <= 2 * sum(bool(_FINISHED.search(line)) for line in ends)
        self.is_wrapped = any(
            len(line) >= self.full and below[:1].islower() and ":" not in line + below
            for line, below in itertools.pairwise(lines)
        )
        openings = re.findall(r"[.?!)] +(\w)", text)
        self.has_capitals = 4 * sum(map(str.islower, openings)) < len(openings)

    def runs_on(self, whole: str, above: str, line: str) -> bool:
        """`whole` is `above`, after any lines that it has been joined to."""
        if _IN_A_TABLE.search(above) or _IN_A_TABLE.search(line) or not re.search(r"\w", line):
            return False
        if MARKER.fullmatch(whole):
            return not is_item(line)
        is_full = len(above) + len(line.split()[0]) >= self.full and len(above.split()) > 2
        if is_item(line):
            return is_full and self.has_stops and self._is_cut_at_a_number(whole, line)
        if _FINISHED.search(above):
            return is_full and line[0].islower() and self.has_capitals and above.endswith("m.")
        is_list = bool(_HEADED.match(whole) or _HEADING.match(whole)) and not is_item(whole)
        is_list &= not _SENTENCE.match(whole)
        if line[0].islower() and self.has_capitals and len(whole.split()) > 3 and not is_list:
            return True
        is_cut = above.endswith(",") or above.split()[-1] in _UNFINISHED or line[0] in "/,"
        if _HEADED.match(line) or _HEADING.match(line):
            return is_full and self.has_stops and (is_cut or ("," in whole and ":" not in above))
        if is_cut or (is_list and above.endswith((";", "/"))):
            return True
        if is_list:
            return is_full and self.is_wrapped and bool(_REST_OF_A_LIST.fullmatch(line))
        heads_items = above.endswith(":") and "," not in line
        return is_full and (self.has_stops or is_item(whole)) and not heads_items

    @staticmethod
    def _is_cut_at_a_number(whole: str, line: str) -> bool:
        """As "…arrived at / 10. She…" is, where 10 doesn't follow the number of the clue."""
        number, last = (re.match(r"\d+", each) for each in (line, whole))
        follows = number and int(number[0][:4]) in (1, int(last[0][:4]) + 1 if last else 1)
        is_open = not _FINISHED.search(whole) and not whole.endswith(":")
        return (
            bool(number)
            and is_open
            and (not follows or whole.split()[-1].lower() in _BEFORE_A_NUMBER)
        )
