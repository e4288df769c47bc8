"""The phrases that compare values: "$5 more than", "two days after", "the oldest".

They are matched as those of `phrases` are. In a row of houses, one that fits no measure is left
for the phrases that place people.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from cluewise.zebra.clues import Clue, ClueType
from cluewise.zebra.english import amounts as a
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.choosing import (
    PREPOSITION,
    Choice,
    among,
    choices,
    chosen,
    degree_of,
    noun_after,
    ranked,
)
from cluewise.zebra.english.degrees import (
    AMOUNTS,
    COMPARATIVES,
    DEGREE_OF,
    DEGREE_WORDS,
    SUPERLATIVES,
)
from cluewise.zebra.english.doubts import Refusal
from cluewise.zebra.english.meanings import Match, Meaning, Meanings
from cluewise.zebra.english.measures import KINDS
from cluewise.zebra.english.symbols import MARK, Symbol
from cluewise.zebra.english.words import NUMBER, ORDINAL, number_in, one_of, stem

_TIMES: dict[str, Fraction | int] = {
    "twice": 2,
    "double": 2,
    "thrice": 3,
    "triple": 3,
    "half": Fraction(1, 2),
}
_TIMES |= {"third": Fraction(1, 3), "quarter": Fraction(1, 4)}
_STEPS_OF_ONE = ("place", "spot", "position", "floor", "level", "rank", "slot", "size", "point")


_COMPARATIVE = one_of(COMPARATIVES)
_VERB = (
    " (?:out(?:scored|sold|weighs|weighed|lasted|spent|bid|ranked|ranks)|exceed(?:s|ed)|beats?"
    "|p(?:re|ost)date[sd]|tops(?! out)|topped(?! with| out| by| off)|surpassed|out(?:earn|number)ed"
    "|defeated|trail(?:s|ed)|lost(?: out)? to|beaten|(?:follow|preced|succeed)(?:e?s|ed"
    "|ing))(?: by)?"
)
_NO_NOUN = v.KNOWN - v.NOUNS - v.COUNTABLE | COMPARATIVES | {"sometime", "somewhat", "slightly"}
_NOUN = rf"(?:(?!{one_of(_NO_NOUN)}| [a-z]+ed ) [a-z]+){{0,2}}?"
_BOUND = " (?:at least|at most|no more than|(?:more|less|fewer) than|over|under|up to)"
_EXACTLY = "(?: exactly| precisely| just| only| a full| a mere)?"
_BY = (
    rf"(?P<bound>{_BOUND})?{_EXACTLY}(?<! the)(?<! #)"
    rf"(?P<amount>{a.QUANTITY}| an?(?={one_of(_STEPS_OF_ONE)}))(?P<noun>{_NOUN})"
)
CLOSE = "(?P<close> directly| immediately| just| right| straight| exactly| next)"
LOOSE = "(?P<loose> somewhere| anywhere| some ?time| at some point| somewhat| further| farther)"
_LIMIT = rf"(?P<limit>{a.CLOCK}|{a.DATE}|(?! the | one (?:of|who|that) ){a.QUANTITY})"
_GAP = "(?: age| price)?(?: gap| difference)?"
_WITHIN = r"(?P<kept>(?: (?!than |but |and |or |not )\S+){0,8}?)"

# Where a number is a difference or a bound, and so not one of the values.
_NOT_A_VALUE = re.compile(
    rf"{_BY}(?=(?: (?:an?|per) [a-z]+)?{_COMPARATIVE}| or{_COMPARATIVE}(?! than)| or (?:over|under"
    r"|above|below) "
    r"(?:,|and|but|$)"
    rf"|{_GAP} between| apart | separate| times (?:as|the|what|that|more) | (?:up|down|away) from |"
    rf"(?<!\d){PREPOSITION} )"
    rf"| [$£€] \S+(?= (?:above|below) )"
    r"|(?<= the) first(?= two | three )"
    rf"|(?<= the) {NUMBER}(?={one_of(SUPERLATIVES)}| odd| even)"
    rf"|(?:(?<= the top)|(?<= the bottom)|(?<= the first)|(?<= the last)) {NUMBER}(?= )"
    rf"|(?:(?<= than)|(?<= at least)|(?<= at most)|(?<= over)|(?<= under)|(?<= within)"
    rf"|(?<= by)|(?<= by exactly)|(?<= by just)|(?<= by only))(?! the ){a.QUANTITY}(?! old| 's"
    r"| [ap] ?m | o clock)"
)
_A_DIFFERENCE = re.compile(rf" (?:difference|gap) .*?between .* (?:is|was)(?P<of>{a.QUANTITY}) $")


def not_values(words: list[str]) -> set[int]:
    """Which of `words` are the "$5" of "$5 more than" or of "more than $5"."""
    text = f" {' '.join(words)} "
    spans = [match.span() for match in _NOT_A_VALUE.finditer(text)]
    if DEGREE_WORDS.isdisjoint(words) and "differ" not in text:  # "attended by 70 people"
        spans = [span for span in spans if not text[: span[0]].endswith(" by")]
    spans += [match.span("of") for match in _A_DIFFERENCE.finditer(text)]
    return {
        at
        for start, stop in spans
        for at in range(text.count(" ", 0, start), text.count(" ", 0, stop))
    }


def comparisons() -> Iterator[tuple[str, Meaning]]:
    how = f"(?P<no> no)?(?:{_BY}|{CLOSE}|{LOOSE})?"
    both = f"(?:{_COMPARATIVE}|{PREPOSITION})"
    others = (
        " (?:any(?:one|body|thing)(?: else)?|every(?:one|body) else|(?:all|any)(?: of)? the others"
        "|any other [a-z]+)"
    )
    factor = rf" (?P<factor>{'|'.join(_TIMES)}|{NUMBER}(?= times))(?: times)?"
    relation = rf"(?:{_COMPARATIVE}(?: \w+)? than|{PREPOSITION}|{_VERB}| leads| led)"
    yield (
        rf"(?P<said>{relation}(?: \S+){{1,9}}?) by(?P<by>"
        rf"(?:{_BOUND})?{_EXACTLY}{a.QUANTITY}{_NOUN})(?= ,| and| but| $)",
        _by_first,
    )
    again = rf"(?: directly| immediately| just| right|{a.QUANTITY}(?: [a-z]+)??)?"
    yield (
        rf"(?: either)?{how}(?P<way>{both})(?: than)? or{again}{both}(?:(?: [a-z]+)? than)?",
        _either_way,
    )
    yield rf"{_BY} (?:apart|(?:away )?from each other)(?P<way>)", _apart
    yield rf" there (?:is|are|was|were)(?: an?)?{_BY}(?P<way>{_GAP} between)", _apart
    yield (
        rf"{_LIMIT} or(?P<way>{_COMPARATIVE}| over| under| above| below)(?! than| {MARK})",
        _or_more,
    )
    yield rf"(?P<by>{a.QUANTITY})(?P<said>(?: \S+){{1,6}}?) 's (?P<way>senior|junior)", _senior
    yield (
        r"(?: the)? next(?: [a-z]+(?= [a-z]+ after ))?(?: (?:\w+est|\w+er|in|one))?"
        r"(?P<said> (?!after|before)[a-z]+)?"
        "(?= above| below| after| before)",
        lambda _, match: f"{match['said'] or ''} next",
    )
    yield rf"{_BY} away from(?P<way>)", lambda meanings, match: _apart(meanings, match, "binary")
    yield (
        rf"(?P<said>(?: the)? {MARK}\d+) 's (?P<way>senior|junior)(?: by(?P<by>{a.QUANTITY}))?",
        _senior,
    )
    yield rf" differ(?:s|ed)? by{_BY}(?P<way>)", _apart
    yield rf"(?P<way>{_COMPARATIVE}){_WITHIN} than{others}", _extreme
    yield rf"(?P<way>{PREPOSITION}){others}", _extreme
    everyone = "(?P<all>every(?:one|body)(?: else)?|all (?:of )?the others)|nobody|no one"
    yield (
        rf"^ (?:{everyone})(?: else)?(?: [a-z]+){{1,3}}?(?P<way>{_COMPARATIVE}{_NOUN} than"
        rf"|{PREPOSITION})",
        _of_all,
    )
    yield " (?:closest|nearest|next)(?: in)(?: [a-z]+) to(?P<way>)", _closest
    yield rf"(?: exactly)?(?: an?| one)?{factor} as(?P<way> \w+){_WITHIN} as", _times
    yield (
        rf"(?: exactly)?{factor}(?P<way>)(?! past| an? | of an? )(?= the| that| what| of| {MARK})",
        _times,
    )
    yield rf"{how}(?P<way>{_COMPARATIVE}){_WITHIN} than(?(amount)|{_LIMIT}?)", _compared
    yield rf"{how}(?P<way>{PREPOSITION}| (?:up|down) from){_LIMIT}?", _compared
    yield rf"{how}(?P<way>{_VERB})", _compared
    yield rf"{_BY}(?P<way> leads| led)(?P<no>)(?P<close>)", _compared
    some = r"(?P<count>two|three|four|[2-4])"
    yield rf"(?: one of| among| in)? the(?P<way>{one_of(SUPERLATIVES)}) {some}", _outermost
    yield rf"(?: one of| among| in|^ of)? the {some}(?P<way>{one_of(SUPERLATIVES)})", _outermost
    yield rf"(?P<way> at least| at most| over| under){_LIMIT}", _bounded
    yield rf" as(?P<way>{one_of(DEGREE_OF)}){_WITHIN} as", _as_much
    yield " (?P<count>next|second)(?: to| from)?(?P<way> last)", _extreme
    yield (
        rf"(?: (?P<count>{ORDINAL}))?(?P<way>{one_of(SUPERLATIVES)})(?P<but> but one)?",
        _extreme,
    )


def _is_a_placing(match: Match, meanings: Meanings) -> bool:
    """Whether "top" is that of "the top floor", "the top score" or "came top"."""
    before, after = match.string[: match.start()].split()[-2:], noun_after(match).split()[:1]
    cues = {
        word for m in meanings.scene.measures for word in m.words | KINDS.get(m.kind, frozenset())
    }
    placed = not {"came", "finished", "placed", "ranked", "at", "out"}.isdisjoint(before)
    return (
        placed
        or (before == ["to", "the"] and not after)
        or after in (["or"], ["nor"], ["and"])
        or any(
            stem(word) in cues | {"scor", "spot", "mark", "honor", "honour", "dollar"}
            for word in after
        )
    )


def _by_first(_: Meanings, match: Match) -> str:
    """From "older than Bo by two years" to "two years older than Bo"."""
    return match["by"] + match["said"]


def _senior(_: Meanings, match: Match) -> str:
    """From "six years Bo's senior" to "six years senior to Bo"."""
    return f"{match['by'] or ''} {match['way']} to{match['said']}"


def _compared(meanings: Meanings, match: Match) -> Symbol | str:
    groups = match.groupdict()
    is_noun = match[0] in (" trails", " tops") and stem(match[0][1:]) in meanings.scene.story
    if is_noun or not (choice := chosen(meanings, match)):
        return match[0]
    if not {"north", "south", "east", "west"}.isdisjoint(match[0].split()):
        raise Refusal("it doesn't say which way the numbers run")
    if groups.get("limit"):
        if choice.amount:
            raise Refusal
        return _beyond(choice, match["limit"], bool(groups["no"]))
    scale, more = choice.measure.scale, choice.sign > 0
    if choice.amount and choice.in_steps and not groups["bound"]:
        relation, swapped = Clue(ClueType.LEFT_BY, distance=int(choice.amount), scale=scale), more
    elif choice.amount:
        relation, swapped = _by(choice, groups["bound"]), not more
    elif groups["close"] or _taken_as_next(meanings, match, choice):
        relation, swapped = Clue(ClueType.IMMEDIATELY_LEFT, scale=scale), more
    else:
        relation, swapped = Clue(ClueType.LESS, scale=scale), more
    return Symbol(
        "binary",
        relation=~relation if groups.get("no") else relation,
        swapped=swapped,
        is_verb=bool(re.fullmatch(_VERB, match["way"])) and not match["way"].endswith("ing"),
    )


def _taken_as_next(meanings: Meanings, match: Match, choice: Choice) -> bool:
    way = match["way"].strip()
    doubtful = way.startswith(("follow", "preced", "succeed"))
    doubtful |= choice.measure.kind == "place" and way in ("above", "below", "behind")
    if not doubtful or match.groupdict().get("loose"):
        return False
    return meanings.doubts.pick(f'"{way}"', "at any distance", "adjacent") == 1


def _by(choice: Choice, bound: str | None) -> Clue:
    assert choice.amount
    scale = choice.measure.scale
    if not bound:
        return Clue(ClueType.MORE_BY, scale=scale, amount=choice.amount)
    if choice.in_steps or bound not in (" at least", " more than", " over"):
        raise Refusal(f'"{bound.strip()}" isn\'t understood there')
    gaps = {one - other for one in scale.amounts for other in scale.amounts}
    wider = min((gap for gap in gaps if gap > choice.amount), default=choice.amount + 1)
    amount = choice.amount if bound == " at least" else wider
    return Clue(ClueType.MORE_BY_AT_LEAST, scale=scale, amount=amount)


def _beyond(choice: Choice, limit: str, negated: bool) -> Symbol:
    edge = choice.measure.amount_in(limit)
    assert edge is not None
    return among(choice.measure, lambda amount: (choice.sign * (amount - edge) > 0) != negated)


def _bounded(meanings: Meanings, match: Match) -> Symbol | str:
    sign = 1 if match["way"] in (" over", " at most") else -1
    choice = chosen(meanings, match, f"{AMOUNTS} age |", sign)
    return _beyond(choice, match["limit"], " at " in match["way"]) if choice else match[0]


def _as_much(meanings: Meanings, match: Match) -> Symbol | str:
    """No two are equal, so this is of use only after "not"."""
    if not (choice := chosen(meanings, match)):
        return match[0]
    relation = ~Clue(ClueType.LESS, scale=choice.measure.scale)
    return Symbol("binary", relation=relation, swapped=choice.sign < 0)


def _times(meanings: Meanings, match: Match) -> Symbol | str:
    kinds, sign = DEGREE_OF.get(match["way"].strip(), (f"{AMOUNTS} age place |", 1))
    if not (choice := chosen(meanings, match, kinds, sign)):
        return match[0]
    factor = Fraction(_TIMES.get(match["factor"]) or number_in(match["factor"]))
    relation = Clue(ClueType.TIMES, scale=choice.measure.scale, amount=factor)
    return Symbol("binary", relation=relation, swapped=choice.sign < 0)


def _distance(choice: Choice, match: Match) -> Clue:
    scale = choice.measure.scale
    if match["bound"]:
        raise Refusal(f'"{match["bound"].strip()}" isn\'t understood there')
    if not choice.amount:
        return Clue(ClueType.NEXT_TO, scale=scale)
    if choice.in_steps:
        return Clue(ClueType.APART, distance=int(choice.amount), scale=scale)
    return Clue(ClueType.DIFFERS_BY, scale=scale, amount=choice.amount)


def _either_way(meanings: Meanings, match: Match) -> Symbol | str:
    if not (choice := chosen(meanings, match)):
        return match[0]
    if not (choice.amount or match["close"]) or match["no"]:
        raise Refusal
    return Symbol("binary", relation=_distance(choice, match))


def _apart(meanings: Meanings, match: Match, kind: str = "mutual") -> Symbol | str:
    choice = chosen(meanings, match, f"{AMOUNTS} age when rank place |")
    if choice and match["way"] == " between" and choice.measure.kind not in ("age", "price"):
        raise Refusal('"between" may count the ends or leave them out')
    kind = "gap" if match["way"] else kind
    return Symbol(kind, relation=_distance(choice, match)) if choice else match[0]


def _or_more(meanings: Meanings, match: Match) -> Symbol | str:
    if not (choice := chosen(meanings, match)):
        return match[0]
    return _beyond(choice._replace(sign=-choice.sign), match["limit"], negated=True)


def _of_all(meanings: Meanings, match: Match) -> Symbol | str:
    """As in "Everyone else is taller than Bo" and "Nobody paid more than Bo"."""
    if not (choice := chosen(meanings, match)):
        return match[0]
    return ranked(choice._replace(sign=-choice.sign) if match["all"] else choice, 1)


def _closest(meanings: Meanings, match: Match) -> Symbol | str:
    if not (choice := chosen(meanings, match, f"{AMOUNTS} age when rank place |")):
        return match[0]
    return Symbol("binary", relation=Clue(ClueType.NEXT_TO, scale=choice.measure.scale))


def _outermost(meanings: Meanings, match: Match) -> Symbol | str:
    """As in "one of the two oldest"."""
    if not (choice := chosen(meanings, match)):
        return match[0]
    terms = choice.measure.scale.terms()[:: -choice.sign][: number_in(match["count"])]
    return (
        Symbol("unary", among=tuple(terms)) if terms != choice.measure.scale.terms() else match[0]
    )


def _extreme(meanings: Meanings, match: Match) -> Symbol | str:
    noun = "".join(match.string[match.end() :].split()[:1])
    is_adjective = noun.isalpha() and noun not in v.KNOWN - v.CATEGORIES - {"to"}
    is_foreign = stem(noun) in meanings.scene.headings  # "their strongest subject"
    is_foreign &= (
        DEGREE_OF.get(match["way"].strip(), ("",))[0].startswith("count |")
        or match["way"] == " best"
    )
    if (
        meanings.scene.free
        and is_adjective
        and (is_foreign or not choices(meanings, match, *degree_of(match)))
    ):
        meanings.doubts.assume(f'"{match[0].strip()}" to add nothing')  # "the last meeting"
        return ""
    if match["way"] in (" top", " bottom") and not _is_a_placing(match, meanings):
        return "" if meanings.scene.free else match[0]  # "a star on top"
    title = {stem(word) for word in match.string[match.start("way") :].split()[:2]}
    if len(title) == 2 and any(title <= measure.words for measure in meanings.scene.measures):
        return match[0]  # "top speed"
    if not (choice := chosen(meanings, match)):
        return match[0]
    groups = match.groupdict()
    second = groups.get("but") or groups.get("count") == "next"
    value = ranked(choice, 2 if second else number_in(groups.get("count") or "1"))
    return replace(value, could_be_idle=match[0].strip())
