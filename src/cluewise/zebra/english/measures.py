"""Attributes whose values come in an order: prices, ages, times, days, places in a contest."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from cluewise.zebra.clues import Scale, Term
from cluewise.zebra.english import amounts as a
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.words import ORDINAL, number_in, stem, words_of
from cluewise.zebra.puzzle import Attribute

# What a measure can be of, and the words that say so in its heading or in a clue.
KINDS = {
    kind: frozenset(map(stem, words.split()))
    for kind, words in {
        "age": "age ages aged old born birthday",
        "price": """price cost paid pay spent spend sold charge fetched fee fare bill budget donate
            donation salary wage earn rent tip bid worth money amount value gave""",
        "weight": "weight weigh",
        "length": "length long height tall distance depth deep width wide wingspan altitude",
        "speed": "speed",
        "duration": "duration took last",
        "rank": "place rank finish prize position standing",
        "place": " ".join(
            [*v.PLACES, "platform gate aisle row deck track pier page chapter period"]
        ),
        "when": "year date day time arrive leave left start began born built release",
    }.items()
}
# Values that are words, from least to greatest: the kind, the unit, and whether they come round.
_SERIES = (
    (a.WEEKDAYS, "when", "day", True),
    (a.MONTHS, "when", "month", True),
    ("spring summer autumn/fall winter", "when", "", True),
    ("morning noon/midday afternoon evening night", "when", "", False),
    ("basement ground first second third fourth fifth sixth", "place", "", False),
    ("gold silver bronze", "rank", "", False),
    ("mini/tiny/xs small/s medium/m large/l jumbo/huge/xl", "count", "", False),
)
_QUANTITY, _CLOCK, _DATE = map(re.compile, (a.QUANTITY, a.CLOCK, a.DATE))
_ORDINAL = re.compile(f" ({ORDINAL})(?= |$)")
_SO_OFTEN = re.compile(r" (?:once|twice)(?= [,;]| and| but|$)")
_HALF_A_DAY = 720
_EARLIEST_MORNING = 7 * 60  # with nothing to say otherwise, 6:00 is in the evening


@dataclass(frozen=True)
class Measure:
    name: str
    scale: Scale
    kind: str  # one of KINDS, or "count"
    form: re.Pattern[str] | None  # how its values are written, if in figures
    unit: str = ""
    words: frozenset[str] = frozenset()  # the stems of its heading, and of what its numbers count

    def amount(self, quantity: a.Quantity) -> Fraction | None:
        """`quantity` in this measure's unit, or None if it is of something else."""
        sizes = next(
            (
                family
                for kind, family in a.FAMILIES
                if self.unit in family and (kind == "price") == (self.kind == "price")
            ),
            {},
        )
        if any(unit and sizes and unit not in sizes for _, unit in quantity):
            return None
        if not sizes:
            return quantity[0][0] if len(quantity) == 1 else None
        own = sizes[self.unit]
        return sum((n * sizes.get(unit, own) / own for n, unit in quantity), Fraction(0))

    def amount_in(self, text: str) -> Fraction | None:
        """Where on the scale a time, a date or a quantity falls."""
        middle = sum(self.scale.amounts, Fraction(0)) / len(self.scale.amounts)
        if self.form is _CLOCK and _CLOCK.fullmatch(text):
            minutes, sure = a.clock_in(text)
            return _nearest(minutes, _HALF_A_DAY * (1 + sure), middle)
        if self.form is _DATE and _DATE.fullmatch(text):
            return _nearest(a.date_in(text), 365, middle)
        if self.form is not _QUANTITY or not _QUANTITY.fullmatch(text):
            return None
        return self.amount(a.quantity_in(text))

    def value_at(self, before: str, text: str) -> tuple[int, Term] | None:
        """The value that `text` opens with, however it is spelt, and how many words it takes."""
        found: list[int] = []
        amounts = list(enumerate(self.scale.amounts))
        ordinal, after = _ORDINAL.match(text), text.split()[1:2]
        labelled = before in ("#", "no", "number") or stem(before) in self.words
        if text.startswith(" no ") and self.kind == "count" and self.words & {*map(stem, after)}:
            found, match = [i for i, n in amounts if n == 0], re.match(" no", text)
        elif self.kind == "count" and (match := _SO_OFTEN.match(text)):
            found = [i for i, n in amounts if n == 1 + (match[0] == " twice")]
        elif self.form is _CLOCK:
            timed = text if before != "at" else re.sub(r"^( \w+)(?= |$)", r"\1 o clock", text)
            if match := _CLOCK.match(text) or _CLOCK.match(timed):
                minutes, sure = a.clock_in(match[0])
                found = [i for i, n in amounts if (n - minutes) % (_HALF_A_DAY * (1 + sure)) == 0]
                match = _CLOCK.match(text) or re.match(r" \w+", text)
        elif self.form is _DATE and (match := _DATE.match(text)):
            found = [i for i, n in amounts if n % 365 == a.date_in(match[0]) % 365]
        elif self.form is _DATE:
            if (match := ordinal) and before == "the" and match[1][0].isdigit():
                found = [i for i, n in amounts if a.day_of_month(int(n)) == number_in(match[1])]
        elif self.form and (match := ordinal):
            counted = self.kind in ("rank", "place") or self.words & set(map(stem, after))
            if counted or (self.kind, after) == ("age", ["birthday"]) or self.form is _ORDINAL:
                found = [i for i, n in amounts if n == number_in(match[1])]
        elif self.form and (match := _QUANTITY.match(text)):
            quantity, first = a.quantity_in(match[0]), text.split()[0]
            unit = quantity[0][1]
            labelled |= bool(unit) or bool(self.words & set(map(stem, after)))
            spelt = first.isalpha() and self.kind == "price"
            plain = self.form is _QUANTITY and first != "one" and not spelt
            foreign = unit and not self.unit and self.kind != "count"
            if (labelled or plain) and not foreign and first != "the":
                found = [i for i, n in amounts if n == self.amount(quantity)]
        if len(found) != 1 or not match:
            return None
        return len(match[0].split()), Term(self.scale.attribute, found[0])


def measure_of(
    index: int, attribute: Attribute, wording: frozenset[str], unit: str = ""
) -> Measure | None:
    """`wording` is what the riddle said in listing it, and `unit` what its clues call it."""
    texts = [" " + " ".join(words_of(value)) for value in attribute.values]
    title = words_of(attribute.name)
    blank = Measure(attribute.name, Scale(index, ()), "when", None, "", _stems(title))
    is_timed = "at" in wording or not blank.words.isdisjoint(_stems(["time", "departure"]))
    if (
        is_timed
        and not unit
        and not (a.UNITS - {"morning", "evening", "night", "day", "week"}) & {*wording, *title}
    ):
        dotted = [re.fullmatch(r" (\d\d?)\.([0-5][05])", text) for text in texts]  # "9.05"
        texts = [f" {m[1]}:{m[2]}" for m in dotted if m] if all(dotted) else texts
    if "clock" in wording and all(re.fullmatch(r" \d\d?", text) for text in texts):
        texts = [f"{text} o clock" for text in texts]  # "at 5, 6 and 7 o'clock"
    measure = (
        _of_times(blank, texts, unit, wording)
        or _of_dates(blank, texts)
        or _of_words(blank, texts)
        or _of_grades(blank, attribute.values)
        or _of_numbers(blank, texts, [*title, *unit.split()[:1]], wording | {*unit.split()})
    )
    return measure if measure and len(set(measure.scale.amounts)) == len(texts) else None


def _nearest(amount: int, period: int, middle: Fraction) -> Fraction:
    return Fraction(amount + period * round((middle - amount) / period))


def _stems(words: Sequence[str]) -> frozenset[str]:
    small = v.DETERMINERS | v.PREPOSITIONS | {"number", "numbers"}
    return frozenset(stem(word) for word in words if word not in small and word.isalpha())


def _with(measure: Measure, amounts: Sequence[Fraction | int]) -> Measure:
    return replace(measure, scale=measure.scale._replace(amounts=tuple(map(Fraction, amounts))))


def _unwound(amounts: list[int], period: int) -> list[int]:
    """November, December, January run on into the next year, if that is how they are listed."""
    onward = [amounts[0] + (amount - amounts[0]) % period for amount in amounts]
    in_order = all(one < other for one, other in itertools.pairwise(onward))
    return onward if in_order and onward[-1] - onward[0] <= max(amounts) - min(amounts) else amounts


def _of_times(
    blank: Measure, texts: list[str], unit: str, wording: frozenset[str]
) -> Measure | None:
    hours = (
        "hour" in blank.words
        and len(blank.name.split()) == 1
        and blank.name[-1] not in "sS"
        and "hours" not in wording
    )
    if not hours and not any(map(_CLOCK.fullmatch, texts)):
        return None
    texts = [text if _CLOCK.fullmatch(text) else f"{text} o clock" for text in texts]
    if not all(map(_CLOCK.fullmatch, texts)):
        return None
    times = [a.clock_in(text) for text in texts]
    if unit == "second" and not any(sure for _, sure in times):  # 3:45 is minutes and seconds
        return _with(replace(blank, form=_CLOCK, kind="duration", unit=unit), [n for n, _ in times])
    known = [minutes for minutes, sure in times if sure]
    start = sum(known) // len(known) - _HALF_A_DAY // 2 if known else _EARLIEST_MORNING
    minutes = [n if sure else start + (n - start) % _HALF_A_DAY for n, sure in times]
    minutes = _unwound(minutes, _HALF_A_DAY * (1 + bool(known)))
    return _with(replace(blank, form=_CLOCK, unit="minute"), minutes)


def _of_dates(blank: Measure, texts: list[str]) -> Measure | None:
    if not all(map(_DATE.fullmatch, texts)):
        return None
    days = _unwound([a.date_in(text) for text in texts], 365)
    return _with(replace(blank, form=_DATE, unit="day"), days)


def _of_words(blank: Measure, texts: list[str]) -> Measure | None:
    for series, kind, unit, comes_round in _SERIES:
        steps = series.split()
        step_of = {stem(w): n for n, step in enumerate(steps) for w in step.split("/")}
        step_of |= {step[:3]: n for n, step in enumerate(steps) if unit}
        firsts, rests = zip(*(text[1:].partition(" ")[::2] for text in texts), strict=True)
        if len(set(rests)) == 1 and all(stem(word) in step_of for word in firsts):
            amounts = [step_of[stem(word)] for word in firsts]
            if kind == "place" and min(amounts) > 1:
                continue
            amounts = _unwound(amounts, len(steps)) if comes_round else amounts
            return _with(replace(blank, kind=kind, unit=unit), amounts)
    return None


def _of_grades(blank: Measure, values: Sequence[str]) -> Measure | None:
    if stem("grade") not in blank.words or not all(re.fullmatch("[A-F]", each) for each in values):
        return None
    return _with(replace(blank, kind="rank"), [ord(value) for value in values])


def _of_numbers(
    blank: Measure, texts: list[str], title: list[str], wording: frozenset[str]
) -> Measure | None:
    """Each value is one number, among the same words: "Room 12", "3 goals", "$1.50"."""
    form = _ORDINAL if all(map(_ORDINAL.search, texts)) else _QUANTITY
    matches = [match for text in texts if (match := form.search(text))]
    rests = {_stems(form.sub("", text, count=1).split()) for text in texts} - {frozenset()}
    if len(matches) < len(texts) or len(rests) > 1:
        return None
    words = blank.words.union(*rests)
    if form is _ORDINAL:
        kind = _kind(words, ("rank", "when", "place")) or ("count" if rests else "rank")
        kind = "count" if "grad" in words else kind
        ranks = [number_in(match[1]) for match in matches]
        return _with(replace(blank, kind=kind, form=form, words=words), ranks)
    quantities = [a.quantity_in(match[0]) for match in matches]
    written = [quantity[0][1] for quantity in quantities]
    kind = _kind(words, ("age", "price", "weight", "speed", "length", "rank", "place"))
    if not kind and not any(match.string.startswith(match[0]) for match in matches):
        kind = "place"  # "Lot 12" and "Flight 108" are labels, and not amounts
    if not kind and not words and "numbered" in wording and wording & v.PLACES:
        kind, words = "place", _stems(sorted(wording & v.PLACES))
    said = sorted(wording & a.UNITS) if kind not in ("rank", "place") else []
    unit = next((w for w in (*written, *title) if w in a.UNITS), "")
    like_years = all(re.fullmatch(r" (1\d|20)\d\d", text) for text in texts)
    if like_years and (
        unit in ("year", "years") or not (unit or kind) or (kind, unit) == ("age", "")
    ):
        kind, unit = "when", "year"
    elif not unit and not rests and blank.words <= {"attribut"} | KINDS.get(kind, frozenset()):
        unit = next(
            (
                w
                for w in said
                if not kind or _kinds_of(w) & {kind, *["duration"] * (kind == "length")}
            ),
            "",
        )
    if kind == "age" or (not kind and _kinds_of(unit) == {"duration"} and "old" in wording):
        kind, unit = "age", unit or "year"
    elif "light" in title and _kinds_of(unit) == {"duration"}:  # light years
        kind, unit = "length", ""
    elif unit and kind not in _kinds_of(unit) | {"when"}:
        kind = next(of for of, family in a.FAMILIES if unit in family)
    measure = replace(blank, kind=kind or "count", form=form, unit=unit, words=words)
    amounts = [amount for each in quantities if (amount := measure.amount(each)) is not None]
    return _with(measure, amounts)


def _kind(words: frozenset[str], kinds: Sequence[str]) -> str:
    return next((kind for kind in kinds if words & KINDS[kind]), "")


def _kinds_of(unit: str) -> set[str]:
    return {kind for kind, family in a.FAMILIES if unit in family}
