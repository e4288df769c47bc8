"""Where a riddle is set: how many places, what they are called, and which way they run."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from cluewise.core.errors import PuzzleError
from cluewise.core.wording import quoted
from cluewise.zebra.clues import HOUSE, Scale
from cluewise.zebra.english.measures import Measure
from cluewise.zebra.english.vocabulary import (
    CATEGORIES,
    GENERAL,
    KNOWN,
    PEOPLE,
    PLACES,
    ROWS,
    VERBS,
)
from cluewise.zebra.english.words import NUMBER, ORDINAL, number_in, singular, stem, words_of

_NOT_IN_THE_ROW = {"clues", "hints", "facts", "rules", "statements", "minutes", "categories"}
_COUNT = re.compile(rf"\b({NUMBER}) (?=((?:[a-z]+ ?){{1,3}}))")
_CIRCLE = re.compile(r"\b(?:(?:round|circular) table|in a (?:circle|ring)|around a (?:\w+ )?table)")
_OF_TWO_PEOPLE = re.compile(r"the (?!.*\b(?:each|every|all)\b).* (?:and|as|from|than) the ")
_NUMBERING = re.compile(r"\bnumbered\b.* (?:to|from|through|\d)\b")
_RACE = re.compile(r"\b(?:race|placed (?:high|low)er|finish|rank|contest|competit|tournament)")
_FIRST = r"\b(?:1|one|first|1st) (?:(?:is|being|on|at|the|far|house|seat|shelf|floor|one) )*"
_RELATING = re.compile(
    r"\b(?:between|neighbors?|adjacent to|beside|than|(?:left|right) of|odd|even|middle|the ends"
    r"|(?:next to|before|after|ahead of|behind|above|below)"
    r"(?! each| one another| another| the other|$))\b"
)

_PLACING = re.compile(
    rf"\b(?:{ORDINAL}|last|center|end|top|bottom|front|back|left(?:most)?|right(?:most)?|won"
    rf"|wins|winner|ground|(?:{'|'.join(sorted(PLACES))}|number) {NUMBER})\b"
)
_PLACES = rf"\b(?:{'|'.join(sorted(PLACES))})\b"
_IN_A_ROW = re.compile(
    r"\b(?:(?:to|on|at|from) (?:the |his |her |their |your )?(?:far |very |immediate )?|'s )"
    r"(?:left|right(?= (?:of|end|side|hand|is|are|was|sits|stands|lives|and|or|to|in|,|\.)| *$))\b"
    r"|\bleft to right\b"
    r"|\b(?:left|right)(?: of| end|most| hand| neighbor| than)\b|\bside by side\b"
    r"|\bnumbered [^.]*\b(?:from the|at the|to) (?:top|bottom|front|back)\b"
    r"|(?<!days )(?<!nights )(?<!weeks )(?<!years )\bin a row\b|\b(?:a|the) row of "
    r"(?:\w+ )?(?:houses|seats|[a-z]+s ,|[a-z]+s \.)|\b(?:in line|queue)\b"
    r"|\b(?:houses|seats|positions) (?:, |are )?(?:numbered|: 1 )"
)
_SIDE_BY_SIDE = re.compile(
    r"\b(?:next (?:door|to(?! last))|beside|neighbors?|adjacent|parity|(?:the|opposite) ends"
    r"|either end|doors|separated"
    r"|(?:in the middle|at the end|at an end)(?! of)"
    rf"|(?:house|seat|position|at number) (?:# )?{NUMBER})\b"
)
_IN_TURN = re.compile(
    rf"\b(?:{ORDINAL}|last|before|after|ahead|behind|front|between|above|below|beat|beaten|odd"
    r"|even|earlier|later|precede[sd]|follow(?:s|ed)|faster|slower|winner(?! of)|top|bottom)\b"
)
_PLACES_IN_ORDER = re.compile(rf"there are {NUMBER} (?:houses|seats)|{_PLACES} (?:# )?{NUMBER}\b")
_IN_ORDER = re.compile(
    r"\b(?:(?:the|what|which|their|finishing|running|batting) order\b|order of|in line"
    r"|queue|race|rank|turns?\b"
    r"|finish|contest|competit|tournament"
    r"|one (?:at a time|after|by one)|arriv|first\b(?! name)|placed)"
)
_NO_ORDER = re.compile(
    r"\b(?:(?:first|last) names?|last (?:week|night|year|month|summer)|looks? after|after all"
    r"|after school|between(?=[^.]* the other)|even though)\b"
)


@dataclass(frozen=True)
class Scene:
    houses: int
    place: str = "house"
    nouns: frozenset[str] = frozenset()  # the riddle's own words for what stands in the row
    starts: tuple[str, ...] = ("left", "bottom", "front")  # where place 1 is, on each axis
    ground_floor: bool = False
    measures: tuple[Measure, ...] = ()
    free: bool = False  # nothing stands in a row, so its clues are read as a logic grid's are
    story: frozenset[str] = frozenset()  # the words of the introduction, and their stems
    headings: frozenset[str] = frozenset()  # the stems in those of the lists that have no order
    cues: frozenset[str] = frozenset()  # the stems of the words that introduce any list
    cast: frozenset[str] = frozenset()  # the words of those of its sentences that list nothing

    @property
    def grid(self) -> bool:
        return self.free and all(measure.scale.attribute != HOUSE for measure in self.measures)

    def in_order(self) -> "Scene":
        """The same, where people come in an order that no list spells out: a race, a show."""
        places = Scale(HOUSE, tuple(map(Fraction, range(1, self.houses + 1))))
        order = Measure("order", places, "rank", None)
        return replace(self, place="place", measures=(*self.measures, order), free=True)


def tells_of_an_order(prose: Sequence[str], clues: Sequence[str]) -> bool:
    """Whether the story is of turns or rankings, with no left and right."""
    setting = " . ".join(" ".join(words_of(sentence)) for sentence in prose)
    unqueued = re.sub(r"\b(?:in line|queue)\b", "", " . ".join([*prose, *clues]), flags=re.I)
    return bool(_IN_ORDER.search(setting)) and not in_a_row(unqueued)


def is_stray_order(clues: Sequence[str]) -> bool:
    """Whether just one clue of several has a word such as "front", which may then be story."""
    texts = [" ".join(words_of(clue)) for clue in clues]
    ordered = sum(bool(_IN_TURN.search(text)) for text in texts)
    return ordered == 1 < len(texts) - 2 and not _SIDE_BY_SIDE.search(" . ".join(texts))


def scene_of(
    houses: int, prose: Sequence[str], clues: Sequence[str], measures: tuple[Measure, ...]
) -> Scene:
    """`clues` should have their values left out, as "Last Call" places nobody."""
    for sentence in prose:
        if _CIRCLE.search(sentence.lower()):
            raise PuzzleError(f"places in a circle aren't supported: {quoted(sentence)}.")
    setting = " . ".join(" ".join(words_of(sentence)) for sentence in prose)
    said = [word for clue in clues for word in words_of(clue)]
    everything = [*setting.split(), *said]
    places = Counter(singular(word) for word in everything if word in PLACES - {"door", "building"})
    race = bool(_RACE.search(" ".join(everything))) and "floor" not in places
    nouns = {noun for count, noun in _counts(setting) if count == houses}
    return Scene(
        houses,
        max(places, key=places.__getitem__, default="place" if race else "position"),
        frozenset(nouns | {singular(noun) for noun in nouns}),
        (
            _start(setting, "left", "right"),
            _start(setting, "top", "bottom") if race else _start(setting, "bottom", "top"),
            _start(setting, "front", "back"),
        ),
        "ground floor" in " ".join(everything),
        measures,
        _is_grid(setting, " . ".join(" ".join(words_of(clue)) for clue in clues), measures),
        frozenset(form for word in setting.split() for form in (word, stem(word))),
    )


def in_a_row(text: str) -> bool:
    """Whether it speaks of left and right, or of a numbered row."""
    return bool(_IN_A_ROW.search(" ".join(words_of(text))))


def _is_grid(setting: str, clues: str, measures: Sequence[Measure]) -> bool:
    """It is unless it speaks of an order that no list of values can supply."""
    kinds = {measure.kind for measure in measures}
    clues = _NO_ORDER.sub("", clues)
    if in_a_row(f"{setting} {clues}") or (
        _SIDE_BY_SIDE.search(clues) and not kinds & {"place", "rank"}
    ):
        return False
    if _IN_TURN.search(clues) and kinds.isdisjoint(("when", "rank", "place", "duration")):
        return bool(kinds) and not re.search(f"{_PLACES}|\\b(?:first|last)\\b", clues)
    return bool(kinds) or not _PLACES_IN_ORDER.search(f"{setting} {clues}")


def stated_houses(sentences: Sequence[str]) -> int | None:
    """The count in "There are five houses" or "Four friends sit in a row"."""
    counts = sorted(_stated(sentences), key=lambda found: found[1] not in PLACES | PEOPLE)
    return next((count for count, noun in counts if noun not in CATEGORIES | _NOT_IN_THE_ROW), None)


def stated_places(sentences: Sequence[str]) -> list[int]:
    """Only the counts of houses, seats and the like, which can't be of anything but the row."""
    return [count for count, noun in _stated(sentences) if noun in PLACES]


def _stated(sentences: Sequence[str]) -> list[tuple[int, str]]:
    texts = (" ".join(words_of(sentence)) for sentence in sentences if sets_scene(sentence))
    return [found for text in texts for found in _counts(text)]


def sets_scene(sentence: str) -> bool:
    """Whether it speaks of the whole row, as "Each keeps a different pet" does."""
    words = words_of(sentence)
    text = " ".join(words)
    if relates(sentence):
        return False
    counts = _counts(text)
    opens = bool(counts) and (text.startswith("there ") or not ROWS.isdisjoint(words))
    opens |= bool(counts) and bool(
        re.search(rf"(?:^|^the |^these |, |there (?:are|were) ){NUMBER} ", text)
    )
    general = not GENERAL.isdisjoint(re.sub(r"each other|(?:of|at|after) all\b", "", text).split())
    general &= not _OF_TWO_PEOPLE.match(text)
    return opens or general or "no two" in text or bool(_NUMBERING.search(text))


def relates(sentence: str) -> bool:
    """Whether it has words that place one person against another."""
    text = re.sub(rf"\b{NUMBER} neighbors", "", " ".join(words_of(sentence)))
    return bool(_RELATING.search(text))


def places(sentence: str) -> bool:
    """Whether it has words that pick out a place in the row."""
    return bool(_PLACING.search(" ".join(words_of(sentence))))


def _counts(text: str) -> list[tuple[int, str]]:
    """Each number above one with the plural noun that it counts."""
    found = []
    for match in _COUNT.finditer(text):
        for word in match[2].split():
            if singular(word) != word and (word not in VERBS or word in PLACES):
                found.append((number_in(match[1]), word))
                break
            if word in KNOWN and word not in ("different", "adjacent", "neighboring"):
                break
    return [(count, noun) for count, noun in found if count > 1]


def _start(setting: str, usual: str, other: str) -> str:
    reverse = rf"\b{other} (?:to (?:the )?{usual}|down)\b|{_FIRST}{other}(?:most)?\b"
    reverse += rf"|\b{other}(?:most)? (?:\w+ )?is (?:\w+ )?(?:1|one)\b"
    forward = rf"{_FIRST}{usual}(?:most)?\b"
    return other if re.search(reverse, setting) and not re.search(forward, setting) else usual
