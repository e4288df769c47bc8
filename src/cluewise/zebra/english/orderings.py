"""The phrases that place people in a logic grid, where the places are some list's values."""

from collections.abc import Iterator
from dataclasses import replace

from cluewise.zebra.clues import Clue, ClueType
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.choosing import Choice, among, chosen, ranked
from cluewise.zebra.english.comparisons import CLOSE, LOOSE
from cluewise.zebra.english.degrees import (
    AMOUNTS,
)
from cluewise.zebra.english.doubts import Refusal, StrayWord
from cluewise.zebra.english.meanings import Match, Meaning, Meanings
from cluewise.zebra.english.symbols import Symbol
from cluewise.zebra.english.words import ORDINAL, number_in, one_of, stem

_CONTEST = "(?:race|contest|competition|tournament|election|vote|quiz|match|game|title|event|day)"


def orderings() -> Iterator[tuple[str, Meaning]]:
    near = " (?:next(?: door)? to|beside|adjacent to)"
    yield (
        f"{near} each other| consecutive(?:ly)?| successive| back to back| in a row"
        "| adjacent(?! to)",
        _next,
    )
    yield f"(?P<other>{near})", _next
    yield (
        " between(?P<said>.*?)(?: ,)? with (?:nothing|nobody|no one)(?: else)?(?: in)? between",
        lambda _, match: f" directly between{match['said']}",
    )
    yield f"(?:{CLOSE}|{LOOSE})?(?: in)? between", _between
    yield "(?: in the)? middle(?! name| school| of(?! the \\w+ $))", _middle
    yield f" (?P<count>{ORDINAL})", _nth
    yield rf"{one_of(v.PLACES | {'number'})} (?P<count>\d\d?)", _numbered
    yield (
        rf" (?P<count>runner up)| winners?(?! of (?!the {_CONTEST}))"
        rf"| (?:won|wins|(?:(?<=not )|(?<=to )|(?<=will ))win)(?: the {_CONTEST}"
        r"|(?= ,| and| but| n?or| $))",
        _nth,
    )
    yield (
        "(?:(?<= the) (?:two|three))? (?P<parity>odd|even)(?: numbered| number(?: of)?)?"
        "(?! though| so)",
        _parity,
    )
    yield (
        "(?<! this)(?<! that)(?<! of the)(?<! last) (?P<part>weekend|weekday|morning|afternoon)",
        _part,
    )


def _axis(meanings: Meanings, match: Match, kinds: str, sign: int = 1) -> Choice:
    choice = chosen(meanings, match, kinds, sign)
    assert choice
    return choice


def _nth(meanings: Meanings, match: Match) -> Symbol | str:
    word, scene = stem(match[0].strip()), meanings.scene
    if word in scene.headings or any(word in measure.words for measure in scene.measures):
        return match[0]  # "14 wins"
    count = match["count"] or "1"
    if count in ("1", "runner up"):
        choice = _axis(meanings, match, "rank | -count -length -weight -speed duration when", -1)
        return replace(ranked(choice, 1 + (count != "1")), is_verb=match[0].split()[0] in v.VERBS)
    if number_in(count) > meanings.scene.houses:
        raise StrayWord(count, f"there are only {meanings.scene.houses} places")
    value = ranked(_axis(meanings, match, "when rank | duration", -1), number_in(count))
    return replace(value, could_be_idle=count)


def _numbered(meanings: Meanings, match: Match) -> Symbol | str:
    return match[0] if meanings.scene.grid else meanings.numbered(match)


def in_turn(meanings: Meanings, match: Match) -> Symbol:
    """For "Ann, Bo and Cy arrived in that order"."""
    scale = _axis(meanings, match, "when rank | place").measure.scale
    return Symbol("mutual", relation=Clue(ClueType.LESS, scale=scale))


def _next(meanings: Meanings, match: Match) -> Symbol:
    measure = _axis(meanings, match, f"when rank place | age {AMOUNTS}").measure
    kind = "binary" if match.groupdict().get("other") else "mutual"
    return Symbol(kind, relation=Clue(ClueType.NEXT_TO, scale=measure.scale))


def _between(meanings: Meanings, match: Match) -> Symbol:
    measure = _axis(meanings, match, f"when rank place | age {AMOUNTS}").measure
    close = match["close"] or (
        not match["loose"] and meanings.doubts.pick('"between"', "at any distance", "adjacent")
    )
    kind = ClueType.DIRECTLY_BETWEEN if close else ClueType.BETWEEN
    return Symbol("between", relation=Clue(kind, scale=measure.scale))


def _middle(meanings: Meanings, match: Match) -> Symbol:
    if meanings.scene.houses % 2 == 0:
        raise StrayWord("middle", f"{meanings.scene.houses} values have no middle")
    choice = _axis(meanings, match, f"when rank place age | {AMOUNTS}", -1)
    return ranked(choice, meanings.scene.houses // 2 + 1)


def _parity(meanings: Meanings, match: Match) -> Symbol | str:
    is_adverb = match[0] == " even" and not match.string[: match.start()].endswith(
        (" is", " was", " an")
    )
    if is_adverb and match.string[match.end() :].strip():
        return ""
    measure = _axis(meanings, match, f"{AMOUNTS} age place rank | when").measure
    if measure.kind == "when" and measure.unit != "year":
        raise Refusal(f'"{match["parity"]}" isn\'t understood there')
    return among(measure, lambda amount: amount % 2 == (match["parity"] == "odd"))


def _part(meanings: Meanings, match: Match) -> Symbol | str:
    """A part of the week or of the day, where the values fall on both sides of it."""
    weekly, late = match["part"].startswith("week"), match["part"] in ("weekend", "afternoon")
    unit, period, turn = ("day", 7, 5) if weekly else ("minute", 1440, 720)
    for measure in meanings.scene.measures:
        sides = {amount % period >= turn for amount in measure.scale.amounts}
        named = measure.kind == "when" and measure.unit == unit and bool(measure.form) != weekly
        if named and len(sides) == 2:
            return among(measure, lambda amount: (amount % period >= turn) == late)
    return match[0]
