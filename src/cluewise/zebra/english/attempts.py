"""From a sentence to its clue: each way to take its words is put to the grammar in turn."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from cluewise.core.wording import listed, quoted
from cluewise.zebra.clues import Clue
from cluewise.zebra.english import story
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.doubts import SEXES, Doubts, Refusal, StrayWord
from cluewise.zebra.english.freehand import checked
from cluewise.zebra.english.gaps import check_words, mark_verbs
from cluewise.zebra.english.grammar import JOINTS, parsed
from cluewise.zebra.english.mentions import Lexicon
from cluewise.zebra.english.names import (
    by_initials,
    by_sex,
    of_sex_alone,
    of_unknown_sex,
    the_two_of_one_sex,
)
from cluewise.zebra.english.predicates import all_of, in_places
from cluewise.zebra.english.scanner import symbols_of
from cluewise.zebra.english.scene import Scene
from cluewise.zebra.english.symbols import Symbol
from cluewise.zebra.english.tidying import tidied, with_denials_in_place
from cluewise.zebra.english.verbs import with_one_verb, with_verbs
from cluewise.zebra.english.words import NUMBER

MAX_SYMBOLS = 80
_MOST_STRAY_WORDS = 3

# A grid's logic, which some riddles with a row use too.
_OF_A_GRID = re.compile(
    rf"(?i)^(?!.*\b(?:left|right|ends?|top|bottom|floor|front|back)\b)"
    rf"(?:.*\bin (?:some|either) order|the {NUMBER} \w+ (?:are|were) .*,)"
)
_PREFERENCE = re.compile(r"(?i)(?:\bwould|['’]d) (?:much |far )?sooner\b")


def parse_clue(sentence: str, lexicon: Lexicon, scene: Scene, doubts: Doubts) -> Clue:
    """Raises `Refusal` unless every word is accounted for."""
    if wish := _PREFERENCE.search(sentence):
        raise Refusal(f"{quoted(wish[0])} tells of a preference, not an order")
    try:
        return _as_written(sentence, lexicon, scene, doubts)
    except Refusal as refusal:
        first = refusal
    for rest, remark in story.without_a_remark(sentence, lexicon) if scene.free else ():
        with suppress(Refusal):
            clue = _as_written(rest, lexicon, scene, doubts)
            doubts.assume(f"{quoted(remark, 120)} to add nothing")
            return clue
    if scene.free:
        with suppress(Refusal):
            return all_of(story.denied_of_both(_symbols(sentence, lexicon, scene, doubts), doubts))
    elif _OF_A_GRID.search(sentence):
        with suppress(Refusal):
            return _as_written(sentence, lexicon, scene.in_order(), doubts)
    fault = first
    for _ in range(_MOST_STRAY_WORDS):
        if not isinstance(fault, StrayWord):
            break
        if not (sentence := story.without_word(fault.word, sentence, lexicon, scene, doubts)):
            break
        try:
            return _as_written(sentence, lexicon, scene, doubts)
        except Refusal as refusal:
            fault = refusal
    raise first


def _as_written(sentence: str, lexicon: Lexicon, scene: Scene, doubts: Doubts) -> Clue:
    if barred := by_initials(sentence, lexicon):
        return all_of(barred)
    if not scene.free:
        symbols = _symbols(sentence, lexicon, scene, doubts)
        mark_verbs(symbols, lexicon)
        check_words(symbols, lexicon, scene, doubts)
        try:
            return parsed(sentence, symbols, scene, doubts)
        except Refusal:
            _blame_a_word(symbols, lexicon)
            raise
    said = re.sub(r",\W*(?=[,;]|$)", "", sentence.replace(")", ","))
    try:
        return _freehand(sentence, _symbols(said, lexicon, scene, doubts), lexicon, scene, doubts)
    except Refusal as refusal:
        try:  # "shopped" may not be the pawn shop
            symbols = _symbols(said, lexicon, scene, doubts, exact=True)
            return _freehand(sentence, symbols, lexicon, scene, doubts)
        except Refusal:
            raise refusal from None


def _symbols(
    sentence: str, lexicon: Lexicon, scene: Scene, doubts: Doubts, exact: bool = False
) -> list[Symbol]:
    symbols = with_denials_in_place(symbols_of(sentence, lexicon, scene, doubts, exact))
    if len(symbols) > MAX_SYMBOLS:
        raise Refusal("it is too long")
    return tidied(the_two_of_one_sex(symbols, lexicon), doubts) if scene.free else symbols


def _freehand(
    sentence: str, symbols: list[Symbol], lexicon: Lexicon, scene: Scene, doubts: Doubts
) -> Clue:
    if barred := of_sex_alone(checked(with_verbs(symbols), lexicon, scene, doubts), lexicon):
        if unknown := of_unknown_sex(lexicon):
            doubts.assume(f"{listed(unknown)} to be of either sex")
        return all_of(barred)
    for guess, idle in _guesses(symbols):
        marked = checked(guess, lexicon, scene, doubts)
        try:
            clue = parsed(sentence, marked, scene, doubts)
        except Refusal:
            continue
        if idle:
            doubts.assume(f'"{idle}" to add nothing')
        barred = by_sex(marked, lexicon)
        return in_places(all_of([clue, *barred]) if barred and doubts.by_custom(SEXES) else clue)
    _blame_a_word([s for s in symbols if s.kind in ("stop", *JOINTS)], lexicon)
    raise Refusal


def _guesses(symbols: list[Symbol]) -> Iterator[tuple[list[Symbol], str]]:
    """Ways to mark its verbs, the likeliest first, each with any words that it passes over."""
    yield from ((guess, "") for guess in (with_verbs(symbols), *with_one_verb(symbols)))
    for at, (symbol, following) in enumerate(itertools.pairwise(symbols)):
        if symbol.could_be_idle and following.gap and following.gap[0] not in v.AUXILIARIES | {","}:
            joined = replace(following, gap=[*symbol.gap, *following.gap])
            yield with_verbs([*symbols[:at], joined, *symbols[at + 2 :]]), symbol.could_be_idle


def _blame_a_word(symbols: list[Symbol], lexicon: Lexicon) -> None:
    words = [word for symbol in symbols for word in symbol.gap if word not in v.KNOWN]
    if strangers := [word for word in words if not lexicon.is_cue(word)]:
        raise Refusal(f'"{strangers[0]}" is not one of the values') from None
