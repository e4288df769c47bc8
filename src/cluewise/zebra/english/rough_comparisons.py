"""Guesses at a comparison that no phrase knows, such as "fell twelve runs short of".

A number that is the difference of two values shows which list is meant. If no word gives the
direction, both are offered.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cluewise.zebra.clues import Clue, ClueType, Term
from cluewise.zebra.english import amounts as a
from cluewise.zebra.english.degrees import AMOUNTS, COMPARATIVES, DEGREE_OF, SUPERLATIVES
from cluewise.zebra.english.forks import DOUBTFUL, LIKELY, NEVER, UNLIKELY, Forks
from cluewise.zebra.english.measures import Measure
from cluewise.zebra.english.scene import Scene
from cluewise.zebra.english.symbols import Symbol
from cluewise.zebra.english.words import stem

_QUANTITY = re.compile(rf"(?! the | one(?!{a.UNIT})){a.QUANTITY}")
_UTMOST = re.compile(r"[a-z]+(?:i|tt|gg|k|[^o]d)est")
_OF_ORDER = {"before", "after", "ahead", "behind", "above", "below", "short"}
_FROM_SOMEONE = {"than", "of", "on", "over", "from", "to", "off", "under", "past"}
_EITHER_WAY = {"apart", "difference", "gap", "differ", "differs", "differed", "separate"}
_EITHER_WAY |= {"separates", "separated", "side", "between"}


class _Guess(NamedTuple):
    strain: float
    symbol: Symbol | None = None  # with none, the words are only story


def with_comparisons(symbols: list[Symbol], scene: Scene, forks: Forks) -> list[Symbol]:
    row = []
    measured = {measure.scale.attribute for measure in scene.measures}
    for at, symbol in enumerate(symbols):
        gap = symbol.gap
        # Values may stand within one: "more for the lamp than".
        earlier = [word for each in symbols[max(0, at - 2) : at] for word in each.gap]
        is_unfinished = any("than" in each.gap for each in symbols[at + 1 : at + 3])
        if is_unfinished and "than" not in gap:
            row.append(symbol)
            continue
        if symbol.kind == "binary" and row and row[-1].kind == "binary" and not row[-1].is_verb:
            continue  # "later than the one who got stuck behind the cows"
        if symbol.kind == "binary":
            row.append(_with_amount(symbol, symbols[at + 1], scene, forks))
            continue
        leads_on = symbol.kind == "term" and symbol.term.attribute not in measured
        last, guesses = _guesses([*earlier, *gap] if "than" in gap else gap, leads_on, scene)
        if guess := guesses[forks.fork(*(each.strain for each in guesses))].symbol:
            cut = len(gap) - gap[::-1].index(last)
            row.append(replace(guess, gap=gap[: cut - 1]))
            gap = gap[cut:]
        row.append(replace(symbol, gap=gap))
    return row


def _with_amount(symbol: Symbol, following: Symbol, scene: Scene, forks: Forks) -> Symbol:
    """A comparison may have left its amount behind, or be only an amount: "6 inches below"."""
    relation = symbol.relation
    measure = next((each for each in scene.measures if each.scale == relation.scale), None)
    if not measure:
        return symbol
    attribute, amounts = measure.scale
    if relation.amount and relation.amount in amounts and following.kind not in ("term", "binary"):
        value = Symbol("term", Term(attribute, amounts.index(relation.amount)), gap=symbol.gap)
        return value if following.gap and forks.whether(LIKELY, LIKELY) else symbol
    said = _QUANTITY.findall(" " + " ".join(symbol.gap[-4:]))
    amount = measure.amount(a.quantity_in(said[-1])) if said else None
    if relation.type is ClueType.LESS and amount and forks.whether(0, DOUBTFUL):
        by = replace(relation, type=ClueType.MORE_BY, amount=amount)
        return replace(symbol, relation=by, swapped=not symbol.swapped)
    return symbol


def _guesses(words: list[str], leads_on: bool, scene: Scene) -> tuple[str, list[_Guess]]:
    """The last word that seems to compare or to measure, and what the words could mean."""
    degree = next((word for word in words[::-1] if word in COMPARATIVES | _OF_ORDER), "")
    if said := _QUANTITY.findall(f" {' '.join(words)}"):
        last = "than" if "than" in words else said[-1].split()[-1]
        return last, [*_of_a_number(said[-1], words, degree, scene), _Guess(NEVER)]
    if "than" in words:
        return "than", [*_of_a_degree(degree, scene, 0), _Guess(NEVER)]
    if utmost := next((w for w in words if w in SUPERLATIVES or _UTMOST.fullmatch(w)), ""):
        return utmost, [*_of_an_extreme(utmost, scene), _Guess(LIKELY)]
    if not degree:
        return "", [_Guess(0)]
    # "After a long day in Bath" may be story. "After the trip to Bath" is not.
    after = words[words.index(degree) + 1 :]
    idle = LIKELY
    if degree in _OF_ORDER and leads_on and "," not in after and not after[3:]:
        is_foreign = all(_foreignness(degree, measure) for measure in scene.measures)
        idle = DOUBTFUL + LIKELY if is_foreign else NEVER
    return degree, [*_of_a_degree(degree, scene, DOUBTFUL), _Guess(idle)]


def _of_a_number(said: str, words: list[str], degree: str, scene: Scene) -> list[_Guess]:
    quantity, rest = a.quantity_in(said), f" {' '.join(words)}".rpartition(said)[2].split()
    counted = [measure for measure in scene.measures if _counts(measure, quantity, words)]
    compares = degree or _FROM_SOMEONE & {*rest} or _EITHER_WAY & {*words}
    guesses = []
    for measure in scene.measures:
        amount, (attribute, amounts) = measure.amount(quantity), measure.scale
        doubt = LIKELY * bool(measure not in counted and scene.measures[1:])
        if amount in amounts and "than" not in words and (measure in counted or said[1].isdigit()):
            value = Symbol("term", Term(attribute, amounts.index(amount)))
            guesses.append(_Guess(doubt + DOUBTFUL * bool(degree), value))
        if compares and amount and any(each + amount in amounts for each in amounts):
            apart = Clue(ClueType.DIFFERS_BY, scale=measure.scale, amount=amount)
            guesses += _of_a_difference(apart, doubt, _EITHER_WAY & {*words}, degree, measure)
    if counted:
        return guesses
    is_roll_call = stem(said.strip()) == str(scene.houses) or said.strip() in scene.story
    return [*guesses, _Guess(0 if is_roll_call else UNLIKELY if guesses else DOUBTFUL)]


def _counts(measure: Measure, quantity: a.Quantity, words: list[str]) -> bool:
    """Whether the number is plainly of this list, and so can't be passed over."""
    if quantity[0][1]:
        return bool(measure.unit) and measure.amount(quantity) is not None
    return not measure.words.isdisjoint(map(stem, words))


def _of_a_difference(
    apart: Clue, doubt: float, either_way: set[str], degree: str, measure: Measure
) -> list[_Guess]:
    if either_way:
        return [_Guess(doubt, Symbol(kind, relation=apart)) for kind in ("mutual", "binary", "gap")]
    by = replace(apart, type=ClueType.MORE_BY)
    # To say less is safe, so where no word gives the direction, `apart` is tried first.
    return [_Guess(doubt + LIKELY, Symbol("binary", relation=apart))] + [
        _Guess(doubt + strain, Symbol("binary", relation=by, swapped=not more))
        for strain, more in _directions(degree, measure)
    ]


def _of_a_degree(degree: str, scene: Scene, doubt: float) -> Iterator[_Guess]:
    for measure in scene.measures:
        less = Clue(ClueType.LESS, scale=measure.scale)
        for strain, more in _directions(degree, measure):
            symbol = Symbol("binary", relation=less, swapped=more)
            yield _Guess(doubt + strain + _foreignness(degree, measure), symbol)


def _of_an_extreme(word: str, scene: Scene) -> Iterator[_Guess]:
    for measure in scene.measures:
        for strain, more in _directions(word, measure):
            symbol = Symbol("term", measure.scale.terms()[-1 if more else 0])
            yield _Guess(LIKELY + strain + _foreignness(word, measure), symbol)


def _foreignness(degree: str, measure: Measure) -> float:
    """The strain of taking "taller" to speak of prices."""
    kinds = DEGREE_OF[degree][0] if degree in DEGREE_OF else measure.kind
    if measure.kind in kinds:
        return 0
    return DOUBTFUL if measure.kind == "count" else UNLIKELY if AMOUNTS in kinds else NEVER


def _directions(degree: str, measure: Measure) -> list[tuple[float, bool]]:
    """The strain of taking the word to mean more of the measure, and less."""
    if degree not in DEGREE_OF:
        return [(DOUBTFUL, True), (DOUBTFUL, False)]
    kinds, sign = DEGREE_OF[degree]
    more = (sign > 0) != (f"-{measure.kind}" in kinds)
    is_sure = measure.kind in kinds.partition("|")[0] or measure.kind == "price"
    return [(0, more), (NEVER if is_sure else DOUBTFUL + LIKELY, not more)]
