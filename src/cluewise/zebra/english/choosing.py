"""Which ordered list a comparison speaks of, and in which direction."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from cluewise.zebra.clues import Term
from cluewise.zebra.english import amounts as a
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.degrees import (
    DEGREE_OF,
)
from cluewise.zebra.english.doubts import Refusal, StrayWord
from cluewise.zebra.english.meanings import Match, Meanings
from cluewise.zebra.english.measures import KINDS, Measure
from cluewise.zebra.english.symbols import MARK, Symbol
from cluewise.zebra.english.words import stem

PREPOSITION = (
    " (?:before|after|prior to|ahead of|behind|in front of|above|below|beneath|underneath"
    "|(?:senior|junior) to)"
)
_OF_PLACES = re.compile(r"\brank\b.*\|")  # the words that may also speak of a row
_BEGINS = re.compile(
    r" (?:joined|start(?:ed|s)|began|begun|wed|married|hired|opened|founded|planted|built|moved"
    r"|enrolled|enlisted|signed|established|took up|bought|set up|qualified|recruited) "
)
_HAS_STAYED = re.compile(r" ha(?:s|ve) (?:been (?!wait)|served|worked|lived|owned|had)")
_ENDS = re.compile(r" (?:finish\w*|crossed|complete[sd]|came|reached|done|ready|home|stopped|out) ")
_STEPS = {stem(word) for word in (*v.PLACES, "step", "size", "turn")}


class Choice(NamedTuple):
    measure: Measure
    sign: int  # 1 if the phrase says that its subject has more
    amount: Fraction | None = None
    in_steps: bool = False  # the amount counts values, and not units


def choices(meanings: Meanings, match: Match, kinds: str, sign: int = 1) -> list[Choice]:
    """The measures that fit best, by the unit, then the words around, then the kind."""
    groups = match.groupdict()
    earlier = match.string[: match.start()]
    near = re.split(rf"{MARK}\d+", earlier)[-1] + match[0] + noun_after(match)
    quantity = a.quantity_in(groups["amount"]) if groups.get("amount") else None
    counted = {stem(word) for word in (groups.get("noun") or "").split()}
    limit, (liked, _, passable) = groups.get("limit"), kinds.partition("|")
    spoken = match[0] + noun_after(match) + (near if " number" in near else "")
    scored = []
    for measure in meanings.scene.measures:
        named = [kind for kind in (liked + passable).split() if kind.lstrip("-?") == measure.kind]
        cues = measure.words | KINDS.get(measure.kind, frozenset())
        said = [{stem(word) for word in text.split()} for text in (near, match.string)]
        if named == ["-age"] and kinds.endswith("count -age") and not (quantity or " age" in near):
            continue  # "came before" is not of ages, though "a year before" may be
        if not named or (limit and not _is_in_range(measure, limit)):
            continue
        choice = Choice(measure, -sign if named[0][0] == "-" else sign)
        if measure.kind == "rank" and {"number", "numbered"} & {*near.split()}:
            choice = choice._replace(sign=sign)
        if named == ["-age"] and " age " in f"{match[0]} ":  # "at an earlier age"
            choice = choice._replace(sign=sign)
        if named[0][0] == "?":
            choice = choice._replace(sign=0)
        if measure.kind == "duration" and kinds.endswith(("count -age", "duration -count")):
            choice = choice._replace(sign=_lasting(earlier, sign))
        unit = ""
        if quantity:
            unit, steps = quantity[0][1], counted & _STEPS and not counted & measure.words
            steps = steps and measure.kind not in ("rank", "place")
            choice = choice._replace(amount=measure.amount(quantity), in_steps=bool(steps))
            if not _is_a_difference(choice, exact=not groups.get("bound")):
                continue
        elif limit and re.fullmatch(a.QUANTITY, limit):
            unit = a.quantity_in(limit)[0][1]
        evidence = bool(unit and measure.unit), len(said[0] & measure.words), bool(said[0] & cues)
        of_places = bool(_OF_PLACES.search(kinds))
        if of_places and measure.kind == "count" and kinds.endswith("duration count -age"):
            of_places = not any(evidence) and not quantity  # "before" is seldom said of points
        elif meanings.scene.free:
            of_places = False
        if any(evidence[:2]) or not of_places:
            fit = not choice.in_steps, named[0] in liked.split()
            if not fit[1] and not measure.words & {stem(word) for word in spoken.split()}:
                evidence = evidence[0], 0, evidence[2]  # "Bo's lot went for more" is not of lots
            scored.append(
                ((fit[0], *evidence[:2], fit[1], evidence[2], bool(said[1] & cues)), choice)
            )
    return [choice for score, choice in scored if score == max(score for score, _ in scored)]


def _lasting(earlier: str, sign: int) -> int:
    """To start sooner is to last longer, and to finish sooner is not. 0 if it could be either."""
    said = f"{earlier[-60:]} "
    return -sign if _BEGINS.search(said) else sign if _ENDS.search(said) else 0


def noun_after(match: Match) -> str:
    """What a superlative or a bound counts: "the most photos"."""
    is_relation = match[0].endswith((" than", " as")) or re.search(f"{PREPOSITION}$", match[0])
    return "" if is_relation else " ".join(match.string[match.end() :].split(" ")[:4])


def _is_in_range(measure: Measure, limit: str) -> bool:
    edge, amounts = measure.amount_in(limit), measure.scale.amounts
    return edge is not None and min(amounts) <= edge <= max(amounts)


def _is_a_difference(choice: Choice, exact: bool) -> bool:
    amounts = choice.measure.scale.amounts
    if not choice.amount or choice.in_steps:
        return choice.amount in range(1, len(amounts))
    return not exact or any(amount + choice.amount in amounts for amount in amounts)


def chosen(meanings: Meanings, match: Match, kinds: str = "", sign: int = 1) -> Choice | None:
    if not kinds:
        kinds, sign = degree_of(match)
    best = choices(meanings, match, kinds, sign)
    if not best and meanings.scene.free:
        words = re.sub(rf" {MARK}\d+", " …", match[0]).strip().replace("$ ", "$")
        raise StrayWord(words.partition(" ")[0], f'"{words}" fits none of the lists')
    if best and not best[0].sign:
        ways = ("later", "earlier") if best[0].measure.kind == "when" else ("more", "less")
        wording = f'"{match["way"].strip()}"'
        if _HAS_STAYED.search(match.string) and ways[0] == "later":
            return best[0]._replace(sign=-sign)
        if " wait" in match.string or meanings.doubts.pick(wording, *ways[::sign]) == 0:
            return best[0]._replace(sign=sign)
        return best[0]._replace(sign=-sign)
    if len(best) < 2:
        return best[0] if best else None
    verb = match.string[: match.start()].rpartition(" ")[2].strip(f"{MARK}0123456789")
    wording = " ".join(filter(None, [verb, *re.sub(rf"{MARK}\d+", "", match[0]).split()]))
    senses = [f"by {choice.measure.name}" for choice in best]
    return best[meanings.doubts.pick(f'"{wording}"', *senses)]


def degree_of(match: Match) -> tuple[str, int]:
    """The kinds of measure that the phrase speaks of, and its direction."""
    words = match.string[match.start("way") :].replace("up from", "above").split()
    words = ["below"] if words[:2] == ["down", "from"] else words[words[0] == "in" :]
    words[1:2] = [word if word in DEGREE_OF else word.removesuffix("ly") for word in words[1:2]]
    kinds, sign = DEGREE_OF.get(words[0], DEGREE_OF["more"])
    if words[0] in ("more", "less", "most", "least") and words[1:] and words[1] in DEGREE_OF:
        return DEGREE_OF[words[1]][0], sign * DEGREE_OF[words[1]][1]
    if kinds.startswith("when rank") and " born " in match.string[: match.start() + 1][-20:]:
        kinds = "when -age |"
    if words[0] in ("further", "farther") and words[1:2] in (["up"], ["down"]):
        return DEGREE_OF["higher" if words[1] == "up" else "lower"]
    return kinds, -sign if match["way"].endswith(" by") else sign


def among(measure: Measure, test: Callable[[Fraction], bool]) -> Symbol:
    attribute, amounts = measure.scale
    terms = tuple(Term(attribute, value) for value, amount in enumerate(amounts) if test(amount))
    if not terms:
        raise Refusal(f"no value of {measure.name} fits it")
    return Symbol("unary", among=terms)


def ranked(choice: Choice, number: int) -> Symbol:
    terms = choice.measure.scale.terms()[:: -choice.sign]
    if not 1 <= number <= len(terms):
        raise Refusal(f"{choice.measure.name} has only {len(terms)} values")
    return Symbol("term", terms[number - 1])
