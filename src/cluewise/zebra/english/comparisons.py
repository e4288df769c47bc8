"""The phrases that compare values: "$5 more than", "two days after", "the oldest".

They are matched as those of `phrases` are. In a row of houses, one that fits no measure is left
for the phrases that place people.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from cluewise.zebra.clues import Clue, ClueType, Term
from cluewise.zebra.english import amounts as a
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.degrees import (
    AMOUNTS,
    COMPARATIVES,
    DEGREE_OF,
    DEGREE_WORDS,
    SUPERLATIVES,
)
from cluewise.zebra.english.doubts import Refusal, StrayWord
from cluewise.zebra.english.meanings import Match, Meaning, Meanings
from cluewise.zebra.english.measures import KINDS, Measure
from cluewise.zebra.english.symbols import MARK, Symbol
from cluewise.zebra.english.words import NUMBER, ORDINAL, number_in, stem

_OF_PLACES = re.compile(r"\brank\b.*\|")  # the words that may also speak of a row
_TIMES: dict[str, Fraction | int] = {
    "twice": 2,
    "double": 2,
    "thrice": 3,
    "triple": 3,
    "half": Fraction(1, 2),
}
_TIMES |= {"third": Fraction(1, 3), "quarter": Fraction(1, 4)}
_BEGINS = re.compile(
    r" (?:joined|start(?:ed|s)|began|begun|wed|married|hired|opened|founded|planted|built|moved"
    r"|enrolled|enlisted|signed|established|took up|bought|set up|qualified|recruited) "
)
_ENDS = re.compile(r" (?:finish\w*|crossed|complete[sd]|came|reached|done|ready|home|stopped) ")
_STEPS_OF_ONE = ("place", "spot", "position", "floor", "level", "rank", "slot", "size", "point")
_STEPS = {stem(word) for word in (*v.PLACES, "step", "size", "turn")}


def _one_of(words: Iterable[str]) -> str:
    return f" (?:{'|'.join(sorted(words))})(?= )"


_COMPARATIVE = _one_of(COMPARATIVES)
_PREPOSITION = (
    " (?:before|after|prior to|ahead of|behind|in front of|above|below|beneath|underneath"
    "|(?:senior|junior) to)"
)
_VERB = (
    " (?:out(?:scored|sold|weighs|weighed|lasted|spent|bid|ranked|ranks)|exceed(?:s|ed)|beats?"
    "|p(?:re|ost)date[sd]|tops(?! out)|topped(?! with| out| by| off)|surpassed|out(?:earn|number)ed"
    "|defeated|trail(?:s|ed)|lost(?: out)? to|beaten|(?:follow|preced|succeed)(?:e?s|ed"
    "|ing))(?: by)?"
)
_NO_NOUN = v.KNOWN - v.NOUNS - v.COUNTABLE | COMPARATIVES | {"sometime", "somewhat", "slightly"}
_NOUN = rf"(?:(?!{_one_of(_NO_NOUN)}| [a-z]+ed ) [a-z]+){{0,2}}?"
_BOUND = " (?:at least|at most|no more than|(?:more|less|fewer) than|over|under|up to)"
_EXACTLY = "(?: exactly| precisely| just| only| a full| a mere)?"
_BY = (
    rf"(?P<bound>{_BOUND})?{_EXACTLY}(?<! the)(?<! #)"
    rf"(?P<amount>{a.QUANTITY}| an?(?={_one_of(_STEPS_OF_ONE)}))(?P<noun>{_NOUN})"
)
_CLOSE = "(?P<close> directly| immediately| just| right| straight| exactly| next)"
_LOOSE = "(?P<loose> somewhere| anywhere| some ?time| at some point| somewhat| further| farther)"
_LIMIT = rf"(?P<limit>{a.CLOCK}|{a.DATE}|(?! the | one (?:of|who|that) ){a.QUANTITY})"
_CONTEST = "(?:race|contest|competition|tournament|election|vote|quiz|match|game|title|event|day)"
_GAP = "(?: age| price)?(?: gap| difference)?"
_WITHIN = r"(?P<kept>(?: (?!than |but |and |or |not )\S+){0,8}?)"

# Where a number is a difference or a bound, and so not one of the values.
_NOT_A_VALUE = re.compile(
    rf"{_BY}(?=(?: (?:an?|per) [a-z]+)?{_COMPARATIVE}| or{_COMPARATIVE}(?! than)| or (?:over|under|above|below) "
    r"(?:,|and|but|$)"
    rf"|{_GAP} between| apart | separate| times (?:as|the|what|that|more) | (?:up|down|away) from |"
    rf"(?<!\d){_PREPOSITION} )"
    rf"| [$£€] \S+(?= (?:above|below) )"
    r"|(?<= the) first(?= two | three )"
    rf"|(?<= the) {NUMBER}(?={_one_of(SUPERLATIVES)}| odd| even)"
    rf"|(?:(?<= the top)|(?<= the bottom)|(?<= the first)|(?<= the last)) {NUMBER}(?= )"
    rf"|(?:(?<= than)|(?<= at least)|(?<= at most)|(?<= over)|(?<= under)|(?<= within)"
    rf"|(?<= by)|(?<= by exactly)|(?<= by just)|(?<= by only))(?! the ){a.QUANTITY}(?! old| 's| [ap] ?m | o clock)"
)
_A_DIFFERENCE = re.compile(rf" (?:difference|gap) .*?between .* (?:is|was)(?P<of>{a.QUANTITY}) $")


class _Choice(NamedTuple):
    measure: Measure
    sign: int  # 1 if the phrase says that its subject has more
    amount: Fraction | None = None
    in_steps: bool = False  # the amount counts values, and not units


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
    how = f"(?P<no> no)?(?:{_BY}|{_CLOSE}|{_LOOSE})?"
    both = f"(?:{_COMPARATIVE}|{_PREPOSITION})"
    others = (
        " (?:any(?:one|body|thing)(?: else)?|every(?:one|body) else|(?:all|any)(?: of)? the others"
        "|any other [a-z]+)"
    )
    factor = rf" (?P<factor>{'|'.join(_TIMES)}|{NUMBER}(?= times))(?: times)?"
    relation = rf"(?:{_COMPARATIVE}(?: \w+)? than|{_PREPOSITION}|{_VERB}| leads| led)"
    yield (
        rf"(?P<said>{relation}(?: \S+){{1,9}}?) by(?P<by>(?:{_BOUND})?{_EXACTLY}{a.QUANTITY}{_NOUN})(?= ,| and| but| $)",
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
    yield rf"(?P<way>{_PREPOSITION}){others}", _extreme
    everyone = "(?P<all>every(?:one|body)(?: else)?|all (?:of )?the others)|nobody|no one"
    yield (
        rf"^ (?:{everyone})(?: else)?(?: [a-z]+){{1,3}}?(?P<way>{_COMPARATIVE}{_NOUN} than"
        rf"|{_PREPOSITION})",
        _of_all,
    )
    yield " (?:closest|nearest|next)(?: in)(?: [a-z]+) to(?P<way>)", _closest
    yield rf"(?: exactly)?(?: an?| one)?{factor} as(?P<way> \w+){_WITHIN} as", _times
    yield (
        rf"(?: exactly)?{factor}(?P<way>)(?! past| an? | of an? )(?= the| that| what| of| {MARK})",
        _times,
    )
    yield rf"{how}(?P<way>{_COMPARATIVE}){_WITHIN} than(?(amount)|{_LIMIT}?)", _compared
    yield rf"{how}(?P<way>{_PREPOSITION}| (?:up|down) from){_LIMIT}?", _compared
    yield rf"{how}(?P<way>{_VERB})", _compared
    yield rf"{_BY}(?P<way> leads| led)(?P<no>)(?P<close>)", _compared
    some = r"(?P<count>two|three|four|[2-4])"
    yield rf"(?: one of| among| in)? the(?P<way>{_one_of(SUPERLATIVES)}) {some}", _outermost
    yield rf"(?: one of| among| in|^ of)? the {some}(?P<way>{_one_of(SUPERLATIVES)})", _outermost
    yield rf"(?P<way> at least| at most| over| under){_LIMIT}", _bounded
    yield rf" as(?P<way>{_one_of(DEGREE_OF)}){_WITHIN} as", _as_much
    yield " (?P<count>next|second)(?: to| from)?(?P<way> last)", _extreme
    yield (
        rf"(?: (?P<count>{ORDINAL}))?(?P<way>{_one_of(SUPERLATIVES)})(?P<but> but one)?",
        _extreme,
    )


def orderings() -> Iterator[tuple[str, Meaning]]:
    """For a logic grid, where the places are some attribute's values."""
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
    yield f"(?:{_CLOSE}|{_LOOSE})?(?: in)? between", _between
    yield "(?: in the)? middle(?! name| school| of(?! the \\w+ $))", _middle
    yield f" (?P<count>{ORDINAL})", _nth
    yield rf"{_one_of(v.PLACES | {'number'})} (?P<count>\d\d?)", _numbered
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


def _choices(meanings: Meanings, match: Match, kinds: str, sign: int = 1) -> list[_Choice]:
    """The measures that fit best, by the unit, then the words around, then the kind."""
    groups = match.groupdict()
    earlier = match.string[: match.start()]
    near = re.split(rf"{MARK}\d+", earlier)[-1] + match[0] + _noun_after(match)
    quantity = a.quantity_in(groups["amount"]) if groups.get("amount") else None
    counted = {stem(word) for word in (groups.get("noun") or "").split()}
    limit, (liked, _, passable) = groups.get("limit"), kinds.partition("|")
    spoken = match[0] + _noun_after(match) + (near if " number" in near else "")
    scored = []
    for measure in meanings.scene.measures:
        named = [kind for kind in (liked + passable).split() if kind.lstrip("-?") == measure.kind]
        cues = measure.words | KINDS.get(measure.kind, frozenset())
        said = [{stem(word) for word in text.split()} for text in (near, match.string)]
        if named == ["-age"] and kinds.endswith("count -age") and not quantity:
            continue  # "came before" is not of ages, though "a year before" may be
        if not named or (limit and not _is_in_range(measure, limit)):
            continue
        choice = _Choice(measure, -sign if named[0][0] == "-" else sign)
        if measure.kind == "rank" and {"number", "numbered"} & {*near.split()}:
            choice = choice._replace(sign=sign)
        if named[0][0] == "?":
            choice = choice._replace(sign=0)
        if measure.kind == "duration" and kinds.endswith("duration count -age"):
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


def _noun_after(match: Match) -> str:
    """What a superlative or a bound counts: "the most photos"."""
    is_relation = match[0].endswith((" than", " as")) or re.search(f"{_PREPOSITION}$", match[0])
    return "" if is_relation else " ".join(match.string[match.end() :].split(" ")[:4])


def _is_in_range(measure: Measure, limit: str) -> bool:
    edge, amounts = measure.amount_in(limit), measure.scale.amounts
    return edge is not None and min(amounts) <= edge <= max(amounts)


def _is_a_difference(choice: _Choice, exact: bool) -> bool:
    amounts = choice.measure.scale.amounts
    if not choice.amount or choice.in_steps:
        return choice.amount in range(1, len(amounts))
    return not exact or any(amount + choice.amount in amounts for amount in amounts)


def _chosen(meanings: Meanings, match: Match, kinds: str = "", sign: int = 1) -> _Choice | None:
    if not kinds:
        kinds, sign = _degree(match)
    choices = _choices(meanings, match, kinds, sign)
    if not choices and meanings.scene.free:
        words = re.sub(rf" {MARK}\d+", " …", match[0]).strip().replace("$ ", "$")
        raise StrayWord(words.partition(" ")[0], f'"{words}" fits none of the lists')
    if choices and not choices[0].sign:
        ways = ("later", "earlier") if choices[0].measure.kind == "when" else ("more", "less")
        wording = f'"{match["way"].strip()}"'
        if " wait" in match.string or meanings.doubts.pick(wording, *ways[::sign]) == 0:
            return choices[0]._replace(sign=sign)
        return choices[0]._replace(sign=-sign)
    if len(choices) < 2:
        return choices[0] if choices else None
    verb = match.string[: match.start()].rpartition(" ")[2].strip(f"{MARK}0123456789")
    wording = " ".join(filter(None, [verb, *re.sub(rf"{MARK}\d+", "", match[0]).split()]))
    senses = [f"by {choice.measure.name}" for choice in choices]
    return choices[meanings.doubts.pick(f'"{wording}"', *senses)]


def _is_a_placing(match: Match, meanings: Meanings) -> bool:
    """Whether "top" is that of "the top floor", "the top score" or "came top"."""
    before, after = match.string[: match.start()].split()[-2:], _noun_after(match).split()[:1]
    cues = {
        word for m in meanings.scene.measures for word in m.words | KINDS.get(m.kind, frozenset())
    }
    placed = not {"came", "finished", "placed", "ranked", "at", "out"}.isdisjoint(before)
    return (
        placed
        or before == ["to", "the"]
        and not after
        or after in (["or"], ["nor"], ["and"])
        or any(stem(word) in cues | {"scor", "spot"} for word in after)
    )


def _degree(match: Match) -> tuple[str, int]:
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


def _by_first(_: Meanings, match: Match) -> str:
    """From "older than Bo by two years" to "two years older than Bo"."""
    return match["by"] + match["said"]


def _senior(_: Meanings, match: Match) -> str:
    """From "six years Bo's senior" to "six years senior to Bo"."""
    return f"{match['by'] or ''} {match['way']} to{match['said']}"


def _compared(meanings: Meanings, match: Match) -> Symbol | str:
    groups = match.groupdict()
    is_noun = match[0] in (" trails", " tops") and stem(match[0][1:]) in meanings.scene.story
    if is_noun or not (choice := _chosen(meanings, match)):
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


def _taken_as_next(meanings: Meanings, match: Match, choice: _Choice) -> bool:
    way = match["way"].strip()
    doubtful = way.startswith(("follow", "preced", "succeed"))
    doubtful |= choice.measure.kind == "place" and way in ("above", "below", "behind")
    if not doubtful or match.groupdict().get("loose"):
        return False
    return meanings.doubts.pick(f'"{way}"', "at any distance", "adjacent") == 1


def _by(choice: _Choice, bound: str | None) -> Clue:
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


def _among(measure: Measure, test: Callable[[Fraction], bool]) -> Symbol:
    attribute, amounts = measure.scale
    terms = tuple(Term(attribute, value) for value, amount in enumerate(amounts) if test(amount))
    if not terms:
        raise Refusal(f"no value of {measure.name} fits it")
    return Symbol("unary", among=terms)


def _beyond(choice: _Choice, limit: str, negated: bool) -> Symbol:
    edge = choice.measure.amount_in(limit)
    assert edge is not None
    return _among(choice.measure, lambda amount: (choice.sign * (amount - edge) > 0) != negated)


def _bounded(meanings: Meanings, match: Match) -> Symbol | str:
    sign = 1 if match["way"] in (" over", " at most") else -1
    choice = _chosen(meanings, match, f"{AMOUNTS} age |", sign)
    return _beyond(choice, match["limit"], " at " in match["way"]) if choice else match[0]


def _as_much(meanings: Meanings, match: Match) -> Symbol | str:
    """No two are equal, so this is of use only after "not"."""
    if not (choice := _chosen(meanings, match)):
        return match[0]
    relation = ~Clue(ClueType.LESS, scale=choice.measure.scale)
    return Symbol("binary", relation=relation, swapped=choice.sign < 0)


def _times(meanings: Meanings, match: Match) -> Symbol | str:
    kinds, sign = DEGREE_OF.get(match["way"].strip(), (f"{AMOUNTS} age place |", 1))
    if not (choice := _chosen(meanings, match, kinds, sign)):
        return match[0]
    factor = Fraction(_TIMES.get(match["factor"]) or number_in(match["factor"]))
    relation = Clue(ClueType.TIMES, scale=choice.measure.scale, amount=factor)
    return Symbol("binary", relation=relation, swapped=choice.sign < 0)


def _distance(choice: _Choice, match: Match) -> Clue:
    scale = choice.measure.scale
    if match["bound"]:
        raise Refusal(f'"{match["bound"].strip()}" isn\'t understood there')
    if not choice.amount:
        return Clue(ClueType.NEXT_TO, scale=scale)
    if choice.in_steps:
        return Clue(ClueType.APART, distance=int(choice.amount), scale=scale)
    return Clue(ClueType.DIFFERS_BY, scale=scale, amount=choice.amount)


def _either_way(meanings: Meanings, match: Match) -> Symbol | str:
    if not (choice := _chosen(meanings, match)):
        return match[0]
    if not (choice.amount or match["close"]) or match["no"]:
        raise Refusal
    return Symbol("binary", relation=_distance(choice, match))


def _apart(meanings: Meanings, match: Match, kind: str = "mutual") -> Symbol | str:
    choice = _chosen(meanings, match, f"{AMOUNTS} age when rank place |")
    if choice and match["way"] == " between" and choice.measure.kind not in ("age", "price"):
        raise Refusal('"between" may count the ends or leave them out')
    kind = "gap" if match["way"] else kind
    return Symbol(kind, relation=_distance(choice, match)) if choice else match[0]


def _or_more(meanings: Meanings, match: Match) -> Symbol | str:
    if not (choice := _chosen(meanings, match)):
        return match[0]
    return _beyond(choice._replace(sign=-choice.sign), match["limit"], negated=True)


def _of_all(meanings: Meanings, match: Match) -> Symbol | str:
    """As in "Everyone else is taller than Bo" and "Nobody paid more than Bo"."""
    if not (choice := _chosen(meanings, match)):
        return match[0]
    return _ranked(choice._replace(sign=-choice.sign) if match["all"] else choice, 1)


def _closest(meanings: Meanings, match: Match) -> Symbol | str:
    if not (choice := _chosen(meanings, match, f"{AMOUNTS} age when rank place |")):
        return match[0]
    return Symbol("binary", relation=Clue(ClueType.NEXT_TO, scale=choice.measure.scale))


def _outermost(meanings: Meanings, match: Match) -> Symbol | str:
    """As in "one of the two oldest"."""
    if not (choice := _chosen(meanings, match)):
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
        DEGREE_OF.get(match["way"].strip(), ("",))[0] == "count |" or match["way"] == " best"
    )
    if (
        meanings.scene.free
        and is_adjective
        and (is_foreign or not _choices(meanings, match, *_degree(match)))
    ):
        meanings.doubts.assume(f'"{match[0].strip()}" to add nothing')  # "the last meeting"
        return ""
    if match["way"] in (" top", " bottom") and not _is_a_placing(match, meanings):
        return "" if meanings.scene.free else match[0]  # "a star on top"
    title = {stem(word) for word in match.string[match.start("way") :].split()[:2]}
    if len(title) == 2 and any(title <= measure.words for measure in meanings.scene.measures):
        return match[0]  # "top speed"
    if not (choice := _chosen(meanings, match)):
        return match[0]
    groups = match.groupdict()
    second = groups.get("but") or groups.get("count") == "next"
    ranked = _ranked(choice, 2 if second else number_in(groups.get("count") or "1"))
    return replace(ranked, could_be_idle=match[0].strip())


def _ranked(choice: _Choice, number: int) -> Symbol:
    terms = choice.measure.scale.terms()[:: -choice.sign]
    if not 1 <= number <= len(terms):
        raise Refusal(f"{choice.measure.name} has only {len(terms)} values")
    return Symbol("term", terms[number - 1])


def _axis(meanings: Meanings, match: Match, kinds: str, sign: int = 1) -> _Choice:
    choice = _chosen(meanings, match, kinds, sign)
    assert choice
    return choice


def _nth(meanings: Meanings, match: Match) -> Symbol | str:
    if any(stem(match[0].strip()) in measure.words for measure in meanings.scene.measures):
        return match[0]  # "14 wins"
    count = match["count"] or "1"
    if count in ("1", "runner up"):
        choice = _axis(meanings, match, "rank | -count -length -weight -speed duration when", -1)
        return replace(_ranked(choice, 1 + (count != "1")), is_verb=match[0].split()[0] in v.VERBS)
    if number_in(count) > meanings.scene.houses:
        raise StrayWord(count, f"there are only {meanings.scene.houses} places")
    ranked = _ranked(_axis(meanings, match, "when rank | duration", -1), number_in(count))
    return replace(ranked, could_be_idle=count)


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
    return _ranked(choice, meanings.scene.houses // 2 + 1)


def _parity(meanings: Meanings, match: Match) -> Symbol | str:
    is_adverb = match[0] == " even" and not match.string[: match.start()].endswith(
        (" is", " was", " an")
    )
    if is_adverb and match.string[match.end() :].strip():
        return ""
    measure = _axis(meanings, match, f"{AMOUNTS} age place rank | when").measure
    if measure.kind == "when" and measure.unit != "year":
        raise Refusal(f'"{match["parity"]}" isn\'t understood there')
    return _among(measure, lambda amount: amount % 2 == (match["parity"] == "odd"))


def _part(meanings: Meanings, match: Match) -> Symbol | str:
    """A part of the week or of the day, where the values fall on both sides of it."""
    weekly, late = match["part"].startswith("week"), match["part"] in ("weekend", "afternoon")
    unit, period, turn = ("day", 7, 5) if weekly else ("minute", 1440, 720)
    for measure in meanings.scene.measures:
        sides = {amount % period >= turn for amount in measure.scale.amounts}
        named = measure.kind == "when" and measure.unit == unit and bool(measure.form) != weekly
        if named and len(sides) == 2:
            return _among(measure, lambda amount: (amount % period >= turn) == late)
    return match[0]
