"""The phrases that place people in the row.

Each pattern is matched in turn against a sentence's words, so longer phrases come first. Every
word in a pattern is led by its space, and what has been matched already stands as `MARK` and a
number.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import TypeAlias

from cluewise.zebra.clues import Clue, ClueType
from cluewise.zebra.english.comparisons import comparisons
from cluewise.zebra.english.doubts import Refusal
from cluewise.zebra.english.meanings import Match, Meaning, Meanings
from cluewise.zebra.english.orderings import in_turn, orderings
from cluewise.zebra.english.paraphrases import paraphrases
from cluewise.zebra.english.symbols import MARK, Symbol
from cluewise.zebra.english.vocabulary import AVERSIONS, PEOPLE, PLACES, ROWS
from cluewise.zebra.english.words import NUMBER, ORDINAL, stem

_Phrases: TypeAlias = Iterator[tuple[str, Meaning]]


def _one_of(words: Iterable[str]) -> str:
    return f"(?: (?:{'|'.join(sorted(words))}))"


_COUNT, _NTH = f" (?P<count>{NUMBER})", f" (?P<count>{ORDINAL})"
_THE_ROW = rf" the{_one_of(ROWS | {'table', 'group'})}\b"
_OF_THE_ROW = f"(?: (?:of|in|on){_THE_ROW})?"
_NOT_OF_SOMEONE = f"(?! of(?!{_THE_ROW}))"
_ENDS = "left|right|top|bottom|front|back|rear"
_EACH_OTHER = " (?:each other|one another)"
_CLOSE = " (?:directly|immediately|just|right|exactly|straight|next door|next to(?: ,)? and)"
_LOOSE = " (?:somewhere|anywhere|further|farther|someplace|sometime|at some point)"
_HOW = f"(?:(?P<close>{_CLOSE})|(?P<loose>{_LOOSE})(?: further| farther)?)?"


@cache
def grid_phrases() -> list[tuple[re.Pattern[str], Meaning]]:
    return _compiled(
        *paraphrases(),
        *_grid_idioms(),
        *_idioms(),
        *comparisons(),
        *orderings(),
        (_EACH_OTHER, _nothing),
        *_connectives(),
    )


@lru_cache(maxsize=64)
def row_phrases(nouns: frozenset[str], measured: bool) -> list[tuple[re.Pattern[str], Meaning]]:
    """`nouns` are a riddle's own words for what stands in its row."""
    place = _one_of(PLACES | nouns)
    unit = f"(?: other)?{_one_of((PLACES | PEOPLE | nouns | {'step', 'steps'}) - {'one'})}"
    return _compiled(
        *_idioms(),
        *_row_idioms(),
        *(comparisons() if measured else ()),
        *_likenesses(place, unit),
        *_distances(unit),
        *_directions(place, unit),
        *_neighbours(place),
        *_ends(place),
        *_positions(place),
        *_connectives(),
    )


def _compiled(*phrases: tuple[str, Meaning]) -> list[tuple[re.Pattern[str], Meaning]]:
    return [(re.compile(f"(?:{pattern})(?= )"), meaning) for pattern, meaning in phrases]


def _fixed(kind: str, relation: ClueType = ClueType.SAME, negated: bool = False) -> Meaning:
    return lambda _, match: Symbol(kind, relation=Clue(relation, negated=negated))


def _nothing(_: Meanings, match: Match) -> None:
    return None


def _idioms() -> _Phrases:
    """Phrases whose words would be misread one by one."""
    yield "(?: ,)? (?:from left to right|(?:as|when) (?:you look|seen) [a-z ]+)", _nothing
    yield "(?<= left) your left|(?<= right) your right|^ it(?= is| was)", _nothing
    yield "(?<= look) after|(?<= looks) after| (?:first|last)(?= name)", _nothing
    yield "(?: ,)?(?: and| while| but| ;| ,) the other(?: one)?", _fixed("the other")
    yield "^ (?:looking|viewed|seen) from [a-z ]+ ,", _nothing
    yield " (?:,|and) (?:but )?not both| but not both", _fixed("not both")
    yield "(?: ,)? or both", _fixed("or both")
    yield "(?: ,)? in (?:that|this) order", _fixed("in order")


def _row_idioms() -> _Phrases:
    # No rule of the grammar takes these, so a clue with one is refused.
    yield " used to|^ from(?: in| the)? (?:front|back|top|bottom) ,", _fixed("unclear")
    yield f"^ (?:at )?(?:{ORDINAL}|last) ,| (?:'s|his|her) (?:{ORDINAL}|last)", _fixed("unclear")


def _grid_idioms() -> _Phrases:
    any_order = (
        "(?: ,)?(?: but| though)? (?:in (?:some|either|any|no particular) order"
        "|(?:in )?one (?:order|way(?: a?round)?) or (?:the other|another)"
        "|not necessarily in that order)(?: ,(?! and| but))?"
    )
    yield any_order, _nothing
    yield " best(?= friends? )|(?<=looked) after|(?<=looking) after|(?<=named) after", _nothing
    yield (
        r"(?P<said> (?:like|love|enjoy)[sd]?(?: \S+){1,4}?)(?: the)? (?:best|most)"
        r"(?: of all)?(?= ,| $| is | was | has | does | did | and | but )",
        _said,
    )
    yield (
        "(?: ,)? or(?: (?:it 's|it is|it was|else))? (?:vice versa|the other way a?round)",
        _fixed("vice versa"),
    )
    yield f"(?<= and) that(?= the | {MARK})", _nothing
    yield "(?<= or) else| behind(?= on | in | at | by | ,| $)", _nothing
    yield " (?:after|before) (?:school|work|class|breakfast|lunch|dinner|dark|hours|long)", _aside
    yield " (?:edged out|pipped|bested)", _outdid
    yield "(?<= the) champion(?! [a-z]+ )", lambda *_: " winner"
    yield "(?<= doors) (?:down|up|away)(?= from )", lambda *_: " away"
    yield " (?:best|worst|top)(?= at | in (?!the ))", _aside
    yield "^ the [a-z]+ (?:started|began|opened|kicked off) with", lambda *_: " the first was"
    yield "^ the [a-z]+ (?:ended|closed|concluded) with", lambda *_: " the last was"
    yield "(?<= will) last|(?<= does not) last|(?<= did not) last", lambda *_: " lasts"
    yield " (?:not|never)(?= (?:met|related|acquainted|know each other) $)", _nothing
    yield " (?:the )?next (?:one )?to [a-z]+(?= after )", lambda *_: " next"
    yield "(?:(?<= went)|(?<= going)|(?<= chased)) after", _pursuit
    yield " stop(?:s|ped)? (?:by|in|at|off)", lambda *_: " came"
    yield "(?<= not) so(?= [a-z]+ as )", lambda *_: " as"
    yield "(?<! the)(?<! 's)(?<! came) first(?= [a-z]+ed (?!by ))", _aside
    yield " first(?= (?:lit|built|seen|sold|shown|flown|worn|sung|held|made|ran|flew) )", _aside
    yield " (?:got|gets) the better of", lambda *_: " beat"
    yield " nothing to do with| no part in", lambda *_: " not"
    yield "(?<= the) baby(?= of the | $)", lambda *_: " youngest"
    yield " (?:brought|brings) up the rear| (?:got|took) the wooden spoon", lambda *_: " came last"
    sexes = "(?:m[ae]n|wom[ae]n|boys?|girls?|lad(?:y|ies))"
    yield f"^ (?:neither|no|none)(?: of the)?(?: two| three)?(?P<said> {sexes})", _none_of
    yield (
        "(?: ,)? (?:and so|as|so)(?: too)? (?:is|was|are|were|does|did|do|has|had)"
        "(?! he | she | it )",
        _fixed("echo"),
    )
    yield (
        "^ (?:nobody|no one|none of the [a-z]+)(?! 's|.* (?:than|before|after|ahead|behind) )",
        lambda *_: " there not",
    )
    yield rf" without(?=(?: an?| the| any)? {MARK})", _fixed("not")
    yield (
        r" the only \w+(?: \w+){0,3}(?= than | before | after )| letters(?=.* names? "
        r"| in (?:his|her|its|their) )",
        _fixed("unclear"),
    )
    yield (
        " (?:sur)?names?(?: [a-z]+){1,4} (?:letters|vowels|syllables)"
        "| (?:long|short)e(?:r|st) (?:sur)?name| (?:sur)?name is (?:the )?(?:long|short)e(?:r|st)",
        _fixed("unclear"),
    )
    yield (
        r"^(?: only| just| exactly| at least)? one of(?!.* the other )"
        rf"(?=[^,]*{MARK}\d+[^,]* and )",
        _fixed("unclear"),
    )
    yield " (?:when|if) (?:the|they|all) [a-z ]*(?:ranked|listed|sorted|ordered)(?= $)", _nothing
    yield (
        " one(?: right| directly| immediately)? after (?:the other|another)",
        lambda *_: " in a row",
    )
    yield "^(?!.* between )(?P<kept>.*) in that order(?= $)", in_turn
    yield "(?: ,)? respectively(?: ,)?", _fixed("in order")
    yield (
        "(?P<said>^ (?:of|between) .* , one .* and) one(?!.* (?:the other|and one) )",
        lambda _, match: f"{match['said']} the other",
    )
    yield "^ (?:as )?between(?=.* the other )", _nothing
    recently = "week|weekend|month|year|night|summer|winter|spring|fall|autumn|season|time"
    yield f"(?<! the)(?<! his)(?<! her) last (?:{recently})(?: 's)?", _nothing
    yield (
        " (?:after all(?! the | of )|at all|at last|of course|no doubt|as well(?! as)|in fact"
        "|however|no matter|between them)",
        _nothing,
    )
    yield "(?: ,)? n?either(?= $)| either(?= , | ; | and | but )", _nothing
    yield " (?:rather than|instead of|other than|anything but|and certainly not)", _fixed("not")
    yield f"{_one_of(AVERSIONS)}(?: to| of)?", _aversion
    yield " (?:pass(?:ed|es) (?:on|up)|turn(?:ed|s) down|said no to)", _aversion
    yield " none of(?! the other)", _fixed("neither")
    yield "(?<! not)(?<! do)(?: ,)? as well as(?! (?:the one|what))", _fixed("and")
    yield (
        "(?: ,)? (?:and )?(?:so|because|since|as(?! s?he who)|although|though|when)"
        "(?= he | she | it "
        "| they | his | her )",
        _fixed("and"),
    )
    yield "(?<= ,) so(?= the )", _fixed("and")
    yield rf" no(?! one| two| more| less| [a-z]+er )(?=(?: [a-z]+){{1,4}} {MARK})", _fixed("not")
    yield f"(?: all)?(?: {NUMBER})? (?:different|separate|distinct) (?:from|than|to)", _differs
    yield r" (?:a )?different [a-z]+ (?:from|than|to)", _differs
    yield rf" (?:the )?same(?: (?!{MARK})[a-z]+)? as", _fixed("binary")
    yield " (?:the |one and the )?same(?: person| one| [a-z]+(?= $))?", _fixed("mutual")
    apart = f"(?: all)?(?: {NUMBER})? (?:different|separate|distinct)"
    yield f"{apart}(?=(?: [a-z]+){{0,3}} $)", _fixed("mutual", negated=True)


def _aside(meanings: Meanings, match: Match) -> None:
    meanings.doubts.assume(f'"{match[0].strip()}" to add nothing')


def _pursuit(meanings: Meanings, match: Match) -> str:
    """As in "went after perch", where nothing comes in turn."""
    in_turn = any(measure.kind in ("when", "rank") for measure in meanings.scene.measures)
    return match[0] if in_turn else " for"


def _outdid(meanings: Meanings, match: Match) -> str:
    """Unless the riddle is about whom each of them overcame."""
    return match[0] if " who" + match[0] + " the" in match.string else " beat"


def _none_of(_: Meanings, match: Match) -> str:
    return f" a{match['said']} does not"


def _said(_: Meanings, match: Match) -> str:
    return match["said"]


def _differs(_: Meanings, match: Match) -> Symbol:
    return Symbol("binary", relation=~Clue(ClueType.SAME))


def _aversion(meanings: Meanings, match: Match) -> Symbol | str:
    """Unless the riddle is about who dislikes what."""
    if stem(match[0].split()[0]) in meanings.scene.story:
        return match[0]
    if " not " in match.string[: match.start()].rpartition(MARK)[2] + " ":
        raise Refusal(f'"{match[0].strip()}" isn\'t understood there')
    meanings.doubts.assume(f'"{match[0].strip()}" to mean "not"')
    return Symbol("not", is_verb=not match[0].endswith((" to", " of")))


def _likenesses(place: str, unit: str) -> _Phrases:
    parity = ClueType.SAME_PARITY
    yield " (?:the )?same parity as", _fixed("binary", parity)
    yield f" (?:the )?same parity{place}?", _fixed("mutual", parity)
    yield f" (?:different|opposite) parit(?:y|ies){place}?", _fixed("mutual", parity, True)
    yield f" (?:the )?same(?:{unit})? as", _fixed("binary")
    yield f" (?:a )?different{unit} (?:from|than|to)", _fixed("binary", negated=True)
    yield f" (?:the )?same{unit}", _fixed("mutual")
    yield f"(?: all)?(?: {NUMBER})? (?:different|separate){unit}", _fixed("mutual", negated=True)


def _distances(unit: str) -> _Phrases:
    some = f"(?: exactly| just| only)? (?P<count>{NUMBER}|no|(?<=there is )a)(?: single)?{unit}"
    there_is = " there (?:is|are|was|were)"
    mutual, gap = partial(Meanings.apart, kind="mutual"), partial(Meanings.apart, kind="gap")
    yield f" opposite ends{_OF_THE_ROW}", Meanings.opposite_ends
    yield f"{there_is} (?:nobody|no one)(?: in)? between", _fixed("gap", ClueType.NEXT_TO)
    yield f"{some}(?: in)? between(?: them|(?= $))", mutual
    yield f" separated by{some}", mutual
    yield f"(?:{there_is})?{some}(?: (?!between)[a-z]+)?(?: in)? between", gap
    yield f"{some} separates?", gap
    yield f"{there_is}{some}", partial(Meanings.apart, kind="gap after")
    apart = f"(?:apart(?! from)|(?:away |apart )?from{_EACH_OTHER})"
    yield f"{_COUNT}{unit} {apart}", partial(mutual, between=False)
    away = partial(Meanings.apart, kind="binary", between=False)
    yield f"{_COUNT}{unit}(?: away| down| along| apart)? from", away


def _directions(place: str, unit: str) -> _Phrases:
    # "The second house to the left of Bo" counts from Bo; "second place behind Bo" doesn't.
    along = f"{NUMBER}|{ORDINAL}(?={unit}(?: to the| on the)? (?:left|right) )"
    units = rf"(?:{unit}|(?<!one)(?<!\d)(?= to the))"
    far = f"(?:(?: exactly| just)? (?P<count>{along}){units}(?: away)?)?{_HOW}"
    side = "(?: immediate| direct)? (?:left|right|east|west)(?: hand)?(?: side)?"
    ways = (
        f"(?: (?:to|on|at)(?: the)?)?{side}(?: ,)? (?:of|from|to(?! (?:the )?(?:left|right)))"
        f"(?!{_THE_ROW})",
        " (?:before|after|ahead of|behind|in front of)",
        " (?:above|below|under|beneath|underneath|on top of)",
        " (?:earlier|later|sooner|faster|slower|higher|lower|(?:to the )?(?:left|right))"
        f"(?: up| down)?{place}? than",
        " (?:precede[sd]|follow(?:s|ed)|beaten)(?: by)?| beats?| lost to",
    )
    both_ways = f"(?: (?:on|to))?(?: the)?{side} or(?: on| to)?(?: the)?{side}| on either side"
    yield f"{_HOW}(?:{both_ways}) of(?!{_THE_ROW})", Meanings.either_side
    from_an_end = f"(?:from|to|on|at)(?: the)?(?: far)? (?P<way>{_ENDS}|last|end)(?: end)?"
    yield f"{_NTH}(?:{unit})? {from_an_end}{_NOT_OF_SOMEONE}{_OF_THE_ROW}", Meanings.counted_from
    yield f"{far}(?P<way>{'|'.join(ways)})", Meanings.direction
    his, whose = partial(Meanings.direction, kind="his"), partial(Meanings.direction, kind="'s")
    yield f"{far}(?P<way> (?:to|on|at) (?:his|her|their|its){side})", his
    yield (
        rf"{far} (?:to|on|at)(?P<kept>(?: the)? {MARK}\d+)(?P<way> 's{side})(?! "
        r"(?:hand )?neighbor)",
        whose,
    )
    yield f"{far}(?P<way> 's{side})(?! (?:hand )?neighbor)", whose
    yield f"{_HOW}(?: in the middle ,)?(?: in| sandwiched)? between", Meanings.between


def _neighbours(place: str) -> _Phrases:
    near = " (?:next(?: door)? to|beside|adjacent to|alongside)"
    verb = f" neighbor(?:s|ing)(?: with|(?= {MARK}| the | a ))"
    close = "(?: next door| immediate| direct)?"
    noun = f"{close}(?P<side> left| right| upstairs| downstairs)?(?: hand)? neighbor"
    mutual, whose = _fixed("mutual", ClueType.NEXT_TO), partial(Meanings.neighbor, kind="'s")
    yield f"(?:{_CLOSE})?(?:{near}{_EACH_OTHER}| side by side)", mutual
    yield " 's neighbor (?:on|to) the(?P<side> left| right)", whose
    yield f" 's{noun}s?", whose
    yield f"(?:{_CLOSE})?(?:{near}|{verb})", _fixed("binary", ClueType.NEXT_TO)
    yield f"{noun}(?: of| to|(?= who| that| with))", partial(Meanings.neighbor, kind="binary")
    yield f"{close} neighbors| next door", mutual
    yield f" (?:adjacent|neighboring|consecutive|adjoining){place}?", mutual


def _ends(place: str) -> _Phrases:
    at_end, rest = _fixed("unary", ClueType.AT_END), f"{place}?{_OF_THE_ROW}"
    yield " (?:only|just) (?:one|a single) neighbor", at_end
    yield " (?:far|extreme) (?:left or(?: the)? right|right or(?: the)? left)", at_end
    yield f"{_NTH} (?P<way>last|highest|lowest|leftmost|rightmost){place}?", Meanings.counted_from
    yield f" (?:next to last|last but one|penultimate){rest}", lambda m, _: m.house(2, False)
    far = " (?:far|very|extreme|farthest|furthest)(?: to the| on the)?"
    outermost = (
        "(?:left|right|top|bottom|upper)most|last|final|highest|lowest"
        r"|(?<!\d )(?:top|bottom|front|back)|(?<=at the )(?:head|start|beginning|rear|tail)"
    )
    for first in (
        f"{far} (?P<way>{_ENDS})(?: hand)?(?: end| side)?",
        " (?P<way>left|right)(?: hand)? (?:most|end)",
        f" (?P<way>{outermost})(?: one)?",
    ):
        yield f"(?P<count>){first}{rest}", Meanings.counted_from
    either = f"one of the(?: two)? (?:ends|end{place})|(?:either|an|one) (?:end|edge)"
    yield f" (?:{either}|the(?: two)? ends){rest}", at_end
    yield f" the(?: far| very)? end{rest}", Meanings.the_end


def _positions(place: str) -> _Phrases:
    rest = f"(?: one)?{place}?(?: in line)?{_OF_THE_ROW}"
    yield f" odd(?: numbered)?{place}?(?: number)?", _fixed("unary", ClueType.ODD)
    yield f" even(?: numbered)?{place}?(?: number)?", _fixed("unary", ClueType.EVEN)
    middle = "(?: right(?= in))?(?: in the)?(?: very| exact)? (?:middle|center|central)"
    yield f"{middle}{rest}", Meanings.middle
    yield f" ground{place}| winner(?: of the race)?", lambda m, _: m.house(1)
    wins = f" (?:won|wins|(?<=not )win)(?: the race)?(?! the | a | an | {MARK})"
    yield wins, lambda m, _: replace(m.house(1), is_verb=True)
    yield f"{_NTH}{rest}", Meanings.ordinal
    yield rf"(?:{place}(?: number| no| #| :)?| number| no(?= \d)| #){_COUNT}", Meanings.numbered
    in_a_list = "(?:(?<= or)|(?<= nor)|(?<= and)|(?<= ,)|(?<= in)|(?<= at))"
    yield rf"{in_a_list} (?P<count>\d{{1,3}})(?= ,| n?or| and| $)", Meanings.numbered
    yield f" (?:on|at) the (?:left|right){_NOT_OF_SOMEONE}{_OF_THE_ROW}", Meanings.side


def _connectives() -> _Phrases:
    yield rf" (?:not|never|!=|no(?= {MARK}\d))", _fixed("not")
    yield " (?:and|but|while|whereas|;)(?: and| but)?", _fixed("and")
    for word in ("or", "either", "neither", "nor", "both", "if", "then"):
        yield f" {word}", _fixed(word)
