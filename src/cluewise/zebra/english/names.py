"""What first names show, where a riddle leans on it."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cluewise.zebra.clues import HOUSE, Clue, ClueType, Term
from cluewise.zebra.english.mentions import Lexicon, Listing
from cluewise.zebra.english.symbols import Symbol
from cluewise.zebra.english.verbs import main_verb
from cluewise.zebra.english.words import NUMBERS, words_of

_HE = {"mr", "man", "men", "boy", "boys", "gentleman", "guy", "lad", "male", "sir"}
_HE |= {"uncle", "uncles", "gentlemen", "lads", "guys", "males", "lord", "king", "prince"}
_SHE = {"mrs", "ms", "miss", "woman", "women", "girl", "girls", "lady", "ladies", "female", "lass"}
_SHE |= {"aunt", "aunts", "auntie", "females", "madame", "dame", "queen", "princess"}
_TITLES = {"mr", "mrs", "ms", "miss", "sir"}
_PRONOUNS = {"he": True, "his": True, "she": False, "her": False}
_PRONOUNS |= {"himself": True, "herself": False}
_WHO_IS = re.compile("(?:(?:, )?who (?:is|was) a)?")
_SEX = "(?P<sex>girls|boys|women|men|ladies|gentlemen)"
_NAMES = r"(?P<names>(?:[A-Z][a-z]+,? ){1,14}and [A-Z][a-z]+)"
_SAID_OF = (
    re.compile(rf"\b{_SEX}\W+(?:(?:named|called|are|were) )?{_NAMES}"),
    re.compile(rf"{_NAMES} (?:\(|are )(?:the )?{_SEX}\b"),
)
_INITIALS = re.compile(
    r"(?:no|nobody|none|not)\b.* (?:same (?:first )?(?:letter|initials?)"
    r"|shares? an? (?:first letter|initial))\b"
    r"|(?:each|every)\w* .* different (?:first letter|letter|initial) (?:from|than|to)\b"
)


def with_sexes(listings: Sequence[Listing], text: str) -> list[Listing]:
    """With what "two women, Lee and Sam," says, which counts for more than any list of names."""
    said: dict[bool, set[str]] = {True: set(), False: set()}
    for pattern in _SAID_OF:
        for match in pattern.finditer(text):
            said[match["sex"] in _HE] |= {*words_of(match["names"])} - {"and", ","}
    men, women = map(frozenset, said.values())
    return [listing._replace(men=men - women, women=women - men) for listing in listings]


def by_sex(symbols: Sequence[Symbol], lexicon: Lexicon) -> list[Clue]:
    """That the "Mrs. Boone" or "the woman who bought the lamp" of a clue is not Carl."""
    found = []
    for term, is_male in _sexes(symbols):
        found += _not_with(term, not is_male, lexicon)
    return found


def of_sex_alone(symbols: Sequence[Symbol], lexicon: Lexicon) -> list[Clue]:
    """For "The cat belongs to a girl" and "The winner wasn't one of the men"."""
    kinds = [symbol.kind for symbol in symbols if symbol.kind != "not"]
    said = [word in _HE for symbol in symbols for word in symbol.gap if word in _HE | _SHE]
    denials, terms = len(symbols) - len(kinds), [s.term for s in symbols if s.kind == "term"]
    if " ".join(kinds).replace("term and ", "") != "term stop" or len(said) != 1 or denials > 1:
        return []
    if terms[1:] and (_HE | _SHE).isdisjoint(symbols[-1].gap[2:]):
        return []
    return [clue for term in terms for clue in _not_with(term, said[0] == denials, lexicon)]


def the_two_of_one_sex(symbols: list[Symbol], lexicon: Lexicon) -> list[Symbol]:
    """For "Both girls" and "Of the two ladies, one …", puts their names in place of the words."""
    is_both = symbols[0].kind == "both" and (_HE | _SHE) & {*symbols[1].gap[:1]}
    if is_both and len(pair := _not_with(Term(HOUSE, 0), symbols[1].gap[0] in _HE, lexicon)) == 2:
        one, other = (Symbol("term", clue.terms[1]) for clue in pair)
        return [
            one,
            Symbol("and"),
            other,
            replace(symbols[1], gap=symbols[1].gap[1:]),
            *symbols[2:],
        ]
    text = " ".join(symbols[0].gap) + " "
    opening = re.match(
        r"(?:of the (?:two )?(?=\w+ , one )|one of the (?:two )?)(\w+) (?:, one )?", text
    )
    if not any(symbol.kind == "the other" for symbol in symbols):
        return symbols
    if not opening or opening[1] not in _HE | _SHE or symbols[1].kind == "and":
        return symbols
    known = [clue.terms[1] for clue in _not_with(Term(HOUSE, 0), opening[1] in _HE, lexicon)]
    two = known if known[1:] else of_the_sex(opening[1], lexicon)
    rest = replace(symbols[0], gap=[",", "one", *text[opening.end() :].split()])
    named = [Symbol("term", term) for term in two]
    return [named[0], Symbol("and"), named[1], rest, *symbols[1:]] if len(two) == 2 else symbols


def of_the_sex(word: str, lexicon: Lexicon) -> tuple[Term, ...]:
    """Everyone who could be what "girl" or "men" says, unless that is all of them."""
    barred = _not_with(Term(HOUSE, 0), word in _SHE, lexicon) if word in _HE | _SHE else []
    if not barred or word in _TITLES:
        return ()
    attribute = barred[0].terms[1].attribute
    everyone = (Term(attribute, at) for at in range(len(lexicon.attributes[0].values)))
    return tuple(term for term in everyone if all(term not in clue.terms for clue in barred))


def of_unknown_sex(lexicon: Lexicon) -> list[str]:
    people = (v for at, (_, v) in enumerate(lexicon.attributes) if lexicon.is_person(Term(at, 0)))
    known = lexicon.men | lexicon.women | _HE | _SHE
    return [name for name in next(people, ()) if known.isdisjoint(words_of(name)[:1])]


def among_one_sex(term: Term, after: list[str], lexicon: Lexicon) -> bool:
    """Whether it is "the oldest girl", where there are boys too."""
    is_measured = any(measure.scale.attribute == term.attribute for measure in lexicon.measures)
    noun = next((word for word in after if word not in ("of", "the") and word not in NUMBERS), "")
    return is_measured and noun in _HE | _SHE and bool(_not_with(term, noun in _SHE, lexicon))


def by_initials(sentence: str, lexicon: Lexicon) -> list[Clue]:
    """For "Nobody's pet begins with the same letter as their name"."""
    words = words_of(sentence)
    text = " ".join(words)
    if not _INITIALS.match(text) or "no two" in text:
        return []
    attributes = range(len(lexicon.attributes))
    people = [at for at in attributes if lexicon.is_person(Term(at, 0))]
    named = [at for at in attributes if any(lexicon.is_title(at, word) for word in words)]
    if re.search("first (?:name )?and last", text):
        named = [
            at for at in attributes if re.search("(?i)surname|last", lexicon.attributes[at].name)
        ]
    pair = [*dict.fromkeys([*people[:1], *named])]
    if len(pair) != 2:
        return []
    one, other = (
        [(Term(at, i), x[0].lower()) for i, x in enumerate(lexicon.attributes[at].values)]
        for at in pair
    )
    return [
        Clue(ClueType.SAME, (a, b), negated=True)
        for (a, first), (b, second) in itertools.product(one, other)
        if first == second
    ]


def _sexes(symbols: Sequence[Symbol]) -> Iterator[tuple[Term, bool]]:
    terms: list[Term] = []
    for previous, symbol in itertools.pairwise([Symbol("start"), *symbols]):
        verb = main_verb(symbol.gap)[:1] if symbol.main else []
        cut = symbol.gap.index(verb[0]) if verb else 0
        for at, word in enumerate(symbol.gap):
            if word in _PRONOUNS and len(terms) == 1:
                yield terms[0], _PRONOUNS[word]
            elif word not in _HE | _SHE or word in ("men", "women", "boys", "girls", "ladies"):
                continue
            elif previous.kind == "term" and _WHO_IS.fullmatch(" ".join(symbol.gap[:at])):
                yield previous.term, word in _HE
            elif symbol.kind == "term" and (at >= cut or not terms):
                yield symbol.term, word in _HE
        terms += [symbol.term] * (symbol.kind == "term")


def _not_with(term: Term, men: bool, lexicon: Lexicon) -> list[Clue]:
    """`term` goes with none of the men, or none of the women."""
    names = lexicon.men | _HE if men else lexicon.women | _SHE
    for attribute, (_, values) in enumerate(lexicon.attributes):
        if lexicon.is_person(Term(attribute, 0)):
            barred = [at for at, value in enumerate(values) if {*words_of(value)[:1]} & names]
            if attribute == term.attribute or len(barred) == len(values):
                return []
            return [Clue(ClueType.SAME, (term, Term(attribute, at)), True) for at in barred]
    return []
