"""A logic grid's ellipses and roundabout wordings, put as the grammar would have them.

They are matched before any other phrase, so every mark is one of the values.
"""

import re
from collections.abc import Iterator

from cluewise.zebra.english import amounts as a
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.degrees import DEGREE_WORDS
from cluewise.zebra.english.doubts import Refusal
from cluewise.zebra.english.meanings import Match, Meaning, Meanings
from cluewise.zebra.english.symbols import MARK
from cluewise.zebra.english.words import NUMBER, number_in, stem

_VALUE = rf" {MARK}\d+"
_WORD = " (?!and |but |or |nor |not |than |n?either )[a-z']+"
_PHRASE = f"(?:{_WORD})*{_VALUE}(?:{_WORD})*?"  # with one value, and no logic
_JOINT = "(?:(?: ,)? (?:and|but|while|though)| ;)"
_DOES = " (?:is|was|are|were|does|did|do|has|had)"
_SOMEONE = f" (?:{'|'.join(sorted(v.PEOPLE | v.AGENTS))})"
_MORE = (
    " (?:later|earlier|sooner|longer|older|younger|higher|lower|taller|more|less|fewer"
    "|[a-z]+er(?= still| yet))"
)
_RELATES = re.compile(r"\b(?:than|before|after|behind|ahead|not|n?either|both|of)\b")
_LOSSES = {"lost", "lose", "missing", "mislaid", "forgot", "forgotten", "stolen", "robbed"}
_COMPARATIVE_OF = {"first": "earlier", "last": "later", "least": "less", "most": "more"}


def paraphrases() -> Iterator[tuple[str, Meaning]]:
    for pattern, plain in (*_roundabout(), *_ellipses()):
        yield pattern, _put_as(plain)
    yield (
        rf"(?:(?<= ;)|(?<= and)|(?<= but)|(?<= ,)) (?:the (?:latter|former)|that{_SOMEONE}"
        rf"(?! who| that| with))",
        _named_earlier,
    )
    yield (
        rf"(?P<said>{_JOINT}{_PHRASE}(?:{a.QUANTITY})?{_MORE})(?: still| yet)?(?= $)",
        _than_the_subject,
    )
    yield (
        rf"(?P<said>{_JOINT} the)(?: very)? (?:next|following){_SOMEONE}(?!.* after )",
        _after_the_subject,
    )
    yield (
        r" (?P<word>[a-z]+er(?=(?: [a-z]+)? than )|(?<=the )[a-z]+iest|out(?:[a-z]+ed|ran|did))",
        _more_or_less,
    )
    yield (
        r"(?:(?<= nor)|(?<= and)|(?<= but)|(?<= ;)|(?<= than)|(?<= before)|(?<= after)) "
        rf"(?:the [a-z]+ (?:who|that|which)|whoever){_DOES}(?={_DOES}| $| ,)",
        _who_did,
    )
    yield (
        " (?:still (?:had|has|have)|remember(?:ed|s)?|(?:held|hung) on to|with no|without(?: an?"
        "| his| her)?)"
        f"(?=(?: [a-z]+)?{_VALUE})",
        _lost_or_not,
    )
    yield " never left(?= the | his | her )", _stayed_or_not
    yield r"(?: the)? next (?P<degree>[a-z]+)est after", _next_along
    yield (
        rf"(?:^|(?<= and)|(?<= ;))(?: there{_DOES})?(?: exactly| just| only)? "
        rf"(?P<count>no one|nobody|{NUMBER})"
        rf"(?:{_WORD}){{1,4}}? between(?: the two| them|(?P<pair>{_PHRASE} and{_PHRASE}))(?= $)",
        _with_some_between,
    )
    yield (
        r"^(?: in order)?(?: ,)? from (?P<end>[a-z]+est|first|last|least|most) to [a-z]+ [,:]"
        r"(?:[a-z ]*? (?:are|were|came|is|was))?(?P<said> .*)(?= $)",
        _in_a_chain,
    )


def _roundabout() -> Iterator[tuple[str, str]]:
    yield (
        rf"^(?:{_WORD})* (?:all|the) ({NUMBER})(?:{_WORD})*(?: [:–—]|(?<=four)|(?<=five))"
        f"((?:{_PHRASE} ,)+(?:{_PHRASE})?"
        f" and{_PHRASE})(?= $)",
        r" the \1 are\2",
    )
    yield "^ the [a-z]+ did not (?:start|begin|open) with", " the first was not"
    yield "^ the [a-z]+ did not (?:end|close|finish) with", " the last was not"
    yield " (?:had to )?wait(?:ed)? (?:until|till|for)(?= the (?:very )?end| last)", " came at"
    turn = "(?= (?:act|number|item|slot|song|speech|talk|performer) )"
    yield f"(?<= the) opening{turn}", " first"
    yield f"(?<= the) closing{turn}", " last"
    yield (
        f"^(?:{_WORD})+ not (?:start|begin) (?:his|her|their|the) [a-z]+ (?:with|by|at|in)",
        " the first was not",
    )
    yield " at the (?:very )?end(?= $| ,| and| but)", " last"
    bill = (
        " the (?:show|program(?:me)?|concert|recital|evening|day|week|event|proceedings|bill|parade"
        "|procession|session|season|festival|series|batting|lineup|contest)"
    )
    yield (
        f" (?:open(?:ed|s)?|kick(?:ed|s)? off|le(?:d|ads?)(?: off)?|beg[ai]ns?){bill}(?! with)",
        " came first",
    )
    yield (
        f" (?:clos(?:ed|es?)|round(?:ed|s)? (?:off|out)|wrap(?:ped|s)? up|conclud(?:ed|es?)){bill}"
        "(?! with)",
        " came last",
    )
    table = " the (?:poll|table|list|chart|league|leaderboard|standings|rankings|field)s?"
    yield (
        f" (?:(?:top(?:ped|s)?|head(?:ed|s)?){table}|was elected|took the (?:title|crown))",
        " won",
    )
    yield " at the (?:very )?(?:start|beginning)(?= $| ,| and| but)", " first"
    yield (
        f"^(?:{_WORD})+ (?:started|began|kicked off) (?:his|her|their|the) [a-z]+ (?:with|by)",
        " the first was",
    )
    # Denials that affirm.
    yield (
        " (?:not|never) (?:wait (?:to|for)|resist|get enough of|be (?:happi|proud)er (?:with|of)"
        "|(?:[a-z]+ ){0,3}(?:without|(?:any|no)thing (?:but|except|other than))|tires? of)"
        "| no stranger to| nothing but",
        " have",
    )
    yield " (?:either|any) of the(?: two| three)? (wom|m)en", r" a \1an"
    yield " (?:either|any) of the(?: two| three)? (boy|girl)s", r" a \1"
    yield f"( between{_PHRASE} and the) (?:later|earlier)", r"\1"
    yield f"(?<= ,) (?:(?:al)?though|yet)(?={_VALUE})", " but"
    yield f"{_JOINT} the same (?:is true (?:of|for)|goes for|applies to)", " , and so is"
    yield "(?: ,)?(?: but)? (?:[a-z]+ ){0,3}not (?:sure|know|say) which is which", " in some order"
    yield "(?<= one) (?:won|wins)(?= and the other| , the other| ; the other)", " came first"
    yield (
        r"( (?:before|after|later|earlier) .*?)(?: ,)? (?:in|on) the same (?:year|month|week|day)"
        r"(?= $)",
        r"\1",
    )
    yield " beat every(?:one|body)(?: else)?", " came first"
    yield f" an? (difference|gap) of({a.QUANTITY})(?= between)", r" a\2 \1"
    yield (
        f"^( there{_DOES} .* than .*{_JOINT})( more| fewer)({_VALUE}) than",
        r"\1\3 are\2 than",
    )
    yield " behind the (?:wheel|counter|bar|camera)", " in charge"
    yield "(?<! not) share[sd] an?(?: [a-z]+){1,3} with(?= the )", " is not"
    yield " even(?= (?:more|less|worse|(?!number )[a-z]+er) )", ""  # not parity
    yield " not only(?=.* but )", ""
    yield r"( (?:love|like|enjoy)[sd]?(?: \S+){1,3}) more than anything(?: else)?", r"\1"
    yield "(?: ,)?(?: but| though)? not necessarily respectively", " in some order"
    yield "(?<= of) (?:those|these) two", " them"
    yield (
        r"(?: (?:right|directly|just|closely))? follow(?:s|ed)(?=(?: [a-z]+)? (?:behind|after) )",
        " came",
    )
    yield "(?<= 's) elder", " senior"
    yield (
        " failed to| missed out on| (?:has|have) yet to| (?:opted|backed|chickened) out of"
        "| (?:steer(?:ed|s)?|stay(?:ed|s)?|kept|keeps?)(?: well)? (?:clear of|away from|out of|off)"
        "| (?:decided|voted|opted) against| (?:drew|draws) the line at| sat out| ruled out"
        "| turn(?:ed|s) (?:up [a-z]+ nose|[a-z]+ nose up) at| (?:went|goes|did|does) without"
        "| (?:is|was|went|goes|lives|came) nowhere near| (?:is|was) a stranger to",
        " did not have",
    )
    yield f" g[ai]ves?({_PHRASE}) (?:a miss|a wide berth|the cold shoulder)", r" did not have\1"
    yield (
        f" (?:left|leaves)({_PHRASE})(?: well alone| to (?:the )?others| to someone else)",
        r" did not have\1",
    )
    yield " (hand|fork|turn)(ed|s) over", r" \1\2"
    rate = " (?:a|an|per|each) (?:day|night|week|month|year|hour|head|person)"
    yield rf"( [$£€] \S+| dollars| pounds| euros| miles| hours){rate}", r"\1"
    yield r"( (?:not|never)(?: [a-z]+){1,2} as) well as", r"\1 much as"
    yield (
        f"( (?:{'|'.join(sorted(v.PLACES))}|number))s( \\d+)((?: , \\d+)*)(?: ,)? (and|or)( \\d+)",
        r"\1\2\3 \4\1\5",
    )
    yield (
        "(?:(?<= ,)|(?<= ;)) (?:yet|though|although)(?= not| [a-z]+er | more | less | before "
        "| after )",
        " but",
    )
    yield (
        " (?:was|is|'s|came|arrived|turned up)(?: far| much)? too [a-z]+ (?:for|to)",
        " did not have",
    )
    yield rf" not((?:{_WORD}|{_VALUE}){{0,4}}) (?:until|till)", r"\1 at"
    yield f"^({a.QUANTITY}) separate[sd]?({_PHRASE} and{_PHRASE})(?= $)", r"\2 are\1 apart"
    yield (
        f"^ the(?: [a-z]+)? (?:difference|gap)(?: in [a-z]+)? between({_PHRASE} and{_PHRASE})"
        f" (?:is|was)({a.QUANTITY})(?= $)",
        r"\1 are\2 apart",
    )
    yield f"^ by the time({_PHRASE}) ,({_PHRASE}) had(?:{_WORD})+(?= $)", r"\2 came before\1"
    yield f" had(?: already)?(?:{_WORD}){{1,3}} (?:by the time|when)(?={_PHRASE})", " came before"
    yield f" followed(?: ,)?({a.QUANTITY}) later(?: ,)? by", r"\1 before"
    yield (
        rf"^ there{_DOES}((?:{a.QUANTITY})? (?:more|fewer|less) [a-z]+) of({_VALUE}"
        "(?: , which [^,]* ,)?) than(?: of)?",
        r"\2 has\1 than",
    )
    yield f"^ every(?:one|body) (?:except|but|apart from)(?: for)?({_VALUE})", r"\1 does not"
    yield (
        f"^ either({_PHRASE}) or({_VALUE})( [^,]*(?: ,)? and the other)",
        r" of\1 and\2 , one\3",
    )


def _ellipses() -> Iterator[tuple[str, str]]:
    pair = f"^({_PHRASE}) and({_PHRASE})"
    yield (
        f"^({_PHRASE}{_WORD} (in|on|at|to|for)(?: the)?{_VALUE})(?: ,| and| , and)({_PHRASE})"
        rf"( \2(?: the)?{_VALUE})(?= $)",
        r"\1 ;\3 is\4",
    )
    yield (
        f"^({_VALUE}(?:{_WORD})+ (?:the|an?){_VALUE})(?: ,| and| , and)({_VALUE})"
        f"( (?:the|an?){_VALUE})(?= $)",
        r"\1 ;\2 has\3",
    )
    yield (
        f"(?:{_JOINT}| ,) nor({_DOES})({_VALUE})((?:{_WORD})+{_VALUE})(?= $)",
        r" ;\2\1 not\3",
    )
    yield f" not(?:{_WORD})+ , so (?:he|she|it|they){_DOES} not", " not"
    yield (
        f"^((?:{_PHRASE} ,)+(?:{_PHRASE})? and(?:{_WORD})*{_VALUE})(?:{_WORD})* (?:not|never)"
        " (?:like|know|trust|speak to|met|meet)[a-z]* (?:each other|one another)(?= $)",
        r"\1 are different",
    )
    yield f"^ not({_PHRASE}) but({_VALUE})({_PHRASE})(?= $)", r"\2\3 ;\1 does not\3"
    yield rf"(?<=[a-z]) not( to| by| in| on)({_PHRASE}) but\1({_PHRASE})(?= $)", r"\1\3 , not\2"
    yield f"( (?:chose|picked|prefers|preferred){_PHRASE}) (?:over|to)(?= the| {MARK})", r"\1 , not"
    yield (
        f"{pair} , neither of (?:whom|which)([^,]*) ,([^,]*)(?= $)",
        r" neither\1 nor\2\3",
    )
    related = (
        f"^((?:{_WORD})*({_VALUE})(?:{_WORD}| {NUMBER})* (?:than|before|after)(?:{_WORD})*"
        f"({_VALUE})(?:{_WORD})*){_JOINT}"
    )
    said = f"((?:{_WORD}| than)+{_VALUE}(?:{_WORD})*)(?= $)"
    yield f"{related} neither(?: of them)?{said}", r"\1 ;\2 does not\4 ;\3 does not\4"
    yield f"{related}(?: they)? both(?: of them)?{said}", r"\1 ;\2\4 ;\3\4"
    yield f"{related} one of (?:them|the two){said}", r"\1 ; either\2 or\3\4"
    yield (
        f"^({_PHRASE}) ,({_PHRASE})(?: ,)? and(?:{_WORD})*({_VALUE})(?:{_WORD})* consecutive"
        "(?: [a-z]+)? , in that order(?= $)",
        r"\1 is just before\2 ;\2 is just before\3",
    )
    yield f"^({_PHRASE}) , unlike({_PHRASE}) ,({_PHRASE})(?= $)", r"\1\3 ;\2 does not\3"
    yield f"^({_PHRASE})({_PHRASE}) , unlike({_PHRASE})(?= $)", r"\1\2 ;\3 does not\2"
    yield f"^({_PHRASE}{_DOES} not({_PHRASE}){_JOINT}{_PHRASE}{_DOES})(?= $)", r"\1\2"
    yield (
        f"^({_VALUE} and{_VALUE}((?:{_WORD})* consecutive(?:{_WORD})*))(?: , in some order)? ,"
        f" (?:as|and so){_DOES}({_PHRASE} and{_PHRASE})(?= $)",
        r"\1 ;\3\2",
    )
    yield (
        f"( (?:in|at|to)(?: the)?{_VALUE})({_JOINT}{_PHRASE} not(?: [a-z]+)?) there(?= $)",
        r"\1\2\1",
    )


def _put_as(plain: str) -> Meaning:
    return lambda _, match: match.expand(plain)


def _subject(meanings: Meanings, match: Match, wording: str) -> str:
    """The first value of the sentence, if it stands for the one that the sentence is about."""
    first = re.search(_VALUE, match.string[: match.start()])
    if not first or _RELATES.search(match.string[: first.start()]):
        raise Refusal(f'it isn\'t clear who "{wording}" speaks of')
    meanings.doubts.assume(f'"{wording}" to refer to the first one that its clue names')
    return first[0]


def _named_earlier(meanings: Meanings, match: Match) -> str:
    wording = match[0].strip()
    if wording == "the former":
        return _subject(meanings, match, wording)
    if not (earlier := re.findall(_VALUE, match.string[: match.start()])):
        return match[0]
    meanings.doubts.assume(f'"{wording}" to refer to the last one named before it')
    return str(earlier[-1])


def _who_did(meanings: Meanings, match: Match) -> str:
    """As in "Ann didn't buy the fox, and the child who did is 8"."""
    denied = re.findall(f" not(?:{_WORD})*({_VALUE})", match.string[: match.start()])
    return str(denied[-1]) if denied else match[0]


def _lost_or_not(meanings: Meanings, match: Match) -> str:
    """Where the list is of what people lost, whoever still has a thing doesn't go with it."""
    if meanings.scene.cues.isdisjoint(map(stem, _LOSSES)):
        return match[0]
    wording = f'"{match[0].strip()}"'
    if match[0].startswith(" with"):
        return match[0] if meanings.doubts.pick(wording, '"goes with"', '"not"') else " with"
    meanings.doubts.assume(f'{wording} to mean "not"')
    return " did not have"


def _stayed_or_not(meanings: Meanings, match: Match) -> str:
    """ "Never left the kitchen" is not like "never left the keys"."""
    return match[0] if meanings.doubts.pick('"never left"', '"stayed in"', '"not"') else " was in"


def _than_the_subject(meanings: Meanings, match: Match) -> str:
    """As in "Ann bought the cat, and Bo came an hour later"."""
    *_, before, wording = match["said"].split()
    if before == "or" or not re.search(_VALUE, match.string[: match.start()]):
        return match[0]
    return f"{match['said']} than{_subject(meanings, match, wording)}"


def _after_the_subject(meanings: Meanings, match: Match) -> str:
    return f"{match['said']} one just after{_subject(meanings, match, 'the next')}"


def _more_or_less(meanings: Meanings, match: Match) -> str:
    """A word such as "spicier" must speak of the only ordered list, one way or the other."""
    word = match["word"]
    is_a_noun = match.string[: match.start()].endswith((" more", " less", "er"))
    if word in DEGREE_WORDS | v.KNOWN or is_a_noun or len(meanings.scene.measures) != 1:
        return match[0]
    if not DEGREE_WORDS.isdisjoint(match.string[match.end() :].split()[:1]):
        return match[0]  # "the runner faster than"
    if not DEGREE_WORDS.isdisjoint(match.string[: match.start()].rpartition(MARK)[2].split()):
        return match[0]
    if word.endswith("est") and (
        not meanings.scene.measures[0].form or DEGREE_WORDS & {*match.string.split()}
    ):
        return match[0]  # "was the hungriest, so he had the largest"
    ways = ("most", "least") if word.endswith("est") else ("more", "less")
    way = ways[meanings.doubts.pick(f'"{word}"', *ways)]
    return f" has {way} than" if word.startswith("out") else f" {way}"


def _next_along(meanings: Meanings, match: Match) -> str:
    """Some setters count "the next highest" down from the top, and some count up."""
    degree = match["degree"]
    upward = meanings.doubts.pick(f'"next {degree}est"', f"less {degree}", f"{degree}er")
    return f" just {degree}er than" if upward else f" just less {degree} than"


def _with_some_between(meanings: Meanings, match: Match) -> str:
    earlier = re.findall(_VALUE, match.string[: match.start()])
    if not match["pair"] and len(earlier) != 2:
        return match[0]
    pair = match["pair"] or " and".join(earlier)
    if match["count"].startswith("no"):
        return f"{pair} are consecutive"
    if a.UNITS & {*match[0].partition(" between")[0].split()}:
        return match[0]
    if not any(measure.kind in ("when", "rank", "place") for measure in meanings.scene.measures):
        return match[0]  # "two goals between them" is a difference
    return f"{pair} are {number_in(match['count']) + 1} steps apart"


def _in_a_chain(_: Meanings, match: Match) -> str:
    """As in "From youngest to oldest, they are Ann, the cat's owner and Bo"."""
    people = re.split(" , and| ,| and", match["said"])
    if not people[1:] or not all(re.fullmatch(_PHRASE, each) for each in people):
        raise Refusal
    way = _COMPARATIVE_OF.get(match["end"]) or match["end"].removesuffix("st") + "r"
    values = re.findall(_VALUE, match["said"])
    return " ;".join(f"{values[at]} is {way} than{each}" for at, each in enumerate(values[1:]))
