"""What the words between symbols say of how the symbols join, as the strain of each way."""

import itertools

from cluewise.zebra.clues import Term
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.forks import DOUBTFUL, LIKELY, NEVER, UNLIKELY
from cluewise.zebra.english.freehand import is_someone
from cluewise.zebra.english.mentions import Lexicon
from cluewise.zebra.english.symbols import Symbol

ENDS = ("and", "stop", "the other")  # of a clause
PRONOUNS = {"he", "she", "it", "his", "her", "hers", "its", "they", "their"}
OBJECTS = {"it", "there", "them"}

_NO_VERB = v.DETERMINERS | v.PREPOSITIONS | v.NOUNS - v.VERBS | {",", "'s", "mr", "mrs", "ms"}
_ANOTHER = v.PEERS | v.KIN | {"near", "opposite", "across", "beside", "alongside", "neighbor"}
_MAY_DENY = v.SUSPECT | {"away", "against", "clear"}


def goes_on(symbol: Symbol) -> bool:
    """Whether it opens as a predicate does, and not as a noun phrase."""
    word = _opening(symbol)
    if symbol.kind != "term" or word in PRONOUNS:
        return word not in ("the", "whoever", "there") or symbol.kind == "stop"
    return word in v.AUXILIARIES or (symbol.main and word not in v.DETERMINERS | {"whoever"})


def _opening(symbol: Symbol) -> str:
    """The first word after any comma."""
    return next(iter(" ".join(symbol.gap).rpartition(",")[2].split()), "")


def as_story(symbol: Symbol, following: Symbol) -> float:
    """Of passing it over, as the "and" of "pride and joy" should be."""
    leads_nowhere = following.kind in ENDS or "," in following.gap
    match symbol.kind:
        case "and" if leads_nowhere or (goes_on(following) and not {*symbol.gap} <= _NO_VERB):
            return LIKELY
        case "and":
            is_a_pair = symbol.gap and following.gap[1:] and following.gap[0] not in _NO_VERB
            return DOUBTFUL if is_a_pair else UNLIKELY
        case "not":
            is_idle = "," in following.gap or (leads_nowhere and OBJECTS.isdisjoint(following.gap))
            return DOUBTFUL if is_idle else NEVER
        case "binary" if following.kind == "binary":  # "followed right behind"
            return 0 if symbol.is_verb else UNLIKELY
        case "binary" if not leads_nowhere and (symbol.relation.amount or not following.gap[2:]):
            return NEVER
        case "binary" | "between":
            return DOUBTFUL if leads_nowhere else UNLIKELY
        case "either" | "both" | "then" | "not both" | "or both":
            return LIKELY
        case "in order":
            return DOUBTFUL
        case "term" if symbol.could_be_idle:
            return DOUBTFUL
        case "unary" | "mutual" | "echo" | "the other":
            return UNLIKELY
    return NEVER


def as_predicate(symbol: Symbol, of_several: bool) -> float:
    """Of taking it to say something of the subject."""
    if symbol.main:
        return 0
    if not v.VERBS.isdisjoint(symbol.gap[:1]):
        strain = LIKELY
    elif symbol.kind != "term" or not {*symbol.gap} <= _NO_VERB or (of_several and symbol.gap):
        strain = DOUBTFUL
    else:
        strain = UNLIKELY
    strain += DOUBTFUL * ("," in symbol.gap and not goes_on(symbol))
    return strain if symbol.kind == "term" else strain / 2


def as_description(symbol: Symbol, following: Symbol) -> tuple[float, float]:
    """Of taking it to tell more of the one just named, and of not doing so."""
    if not v.RELATIVES.isdisjoint({*symbol.gap} - {"whoever"}):
        is_closed = "," in symbol.gap and _opening(symbol) not in v.RELATIVES
        return DOUBTFUL * (symbol.main or is_closed), LIKELY * (not symbol.main)
    if symbol.kind != "term":
        return (UNLIKELY if symbol.main else DOUBTFUL + LIKELY), 0
    if "," not in symbol.gap:
        is_verb = not (v.VERBS - v.PASSIVE - v.NOUNS).isdisjoint(symbol.gap[:1])
        return (DOUBTFUL if symbol.main else LIKELY * is_verb), 0
    is_aside = "," in following.gap and goes_on(following) and not goes_on(symbol)
    if is_aside and following.kind not in ("and", "or", "nor"):  # "Ann, the vet, has"
        return LIKELY, 0
    return DOUBTFUL + LIKELY + LIKELY * symbol.main, 0


def as_someone_else(
    subject: Term | None, symbol: Symbol, following: Symbol, lexicon: Lexicon
) -> tuple[float, float]:
    """Of taking the term not to be the subject's, as in "Ann met the vet", and to be so."""
    words = {word for word in symbol.gap if not lexicon.is_cue(word)}
    if words & _ANOTHER and not lexicon.has_couples:
        is_in_passing = words & PRONOUNS and "is" not in words  # "went to see her sister in"
        return (NEVER, 0) if is_in_passing else (LIKELY, LIKELY)
    if words & _MAY_DENY:
        return DOUBTFUL, LIKELY
    verb = [*itertools.takewhile(lambda word: word not in ("the", "whoever"), symbol.gap)]
    noun = symbol.gap[len(verb) :]
    equates = {*verb} <= (_NO_VERB | v.BEING | v.RELATIVES | v.ASIDES)
    if equates or not subject or not lexicon.is_person(subject):
        return NEVER, 0
    if noun == ["the"] and lexicon.is_job(symbol.term):
        return LIKELY, LIKELY
    return (0, DOUBTFUL) if is_someone(noun, following) else (NEVER, 0)
