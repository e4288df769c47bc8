"""What a clue says of `SOMEONE`, and how that is then said of its subjects."""

import itertools
from dataclasses import replace
from fractions import Fraction

from cluewise.zebra.clues import HOUSE, Clue, ClueType, Term, combined
from cluewise.zebra.english.doubts import Refusal

SOMEONE, THE_OTHER = Term(HOUSE - 1, 0), Term(HOUSE - 1, 1)
_OF_HOUSES = {ClueType.LESS: ClueType.LEFT_OF, ClueType.DIFFERS_BY: ClueType.APART}


def all_of(clues: list[Clue]) -> Clue:
    if not clues:
        raise Refusal
    return combined(ClueType.ALL, [part for clue in clues for part in clue.conjuncts()])


def one_each(pair: list[Term], one: list[Clue], other: list[Clue]) -> Clue:
    """Of A and B, one drinks tea and the other has a cat."""
    ways = tuple(
        all_of([about(all_of(one), first), about(all_of(other), second)])
        for first, second in (pair, pair[::-1])
    )
    if all(map(is_absurd, ways)):
        raise Refusal
    apart = Clue(ClueType.SAME, tuple(pair), negated=True)
    return all_of([apart, Clue(ClueType.EITHER, parts=ways)])


def apart(people: list[Term]) -> list[Clue]:
    """Two values of one attribute go without saying, unless that is all there is to say."""
    pairs = [*itertools.combinations(people, 2)]
    needed = [
        (one, other) for one, other in pairs if one.attribute != other.attribute or one == other
    ]
    return [Clue(ClueType.SAME, pair, negated=True) for pair in needed or pairs[:1]]


def about(clue: Clue, someone: Term, other: Term = THE_OTHER) -> Clue:
    terms = tuple({SOMEONE: someone, THE_OTHER: other}.get(term, term) for term in clue.terms)
    if THE_OTHER in terms:
        raise Refusal
    return replace(clue, terms=terms, parts=tuple(about(p, someone, other) for p in clue.parts))


def anchored(said: list[Clue]) -> tuple[list[Term], list[Clue]]:
    """The subject and predicates of "The one next to Ann has the cat", which names nobody first."""
    if (anchor := next(filter(is_identity, said), None)) and said[1:]:
        return [anchor.terms[1]], [each for each in said if each is not anchor]
    if said[1:] and not said[2:] and is_identity(~said[1]):  # "… doesn't have the cat"
        return [said[1].terms[1]], [~said[0]]
    raise Refusal


def is_identity(clue: Clue) -> bool:
    """Whether it says outright who `SOMEONE` is."""
    same = clue.type is ClueType.SAME and not clue.negated
    return same and clue.terms[0] == SOMEONE and clue.terms[1] != THE_OTHER


def is_absurd(clue: Clue) -> bool:
    pairs = [p.terms for p in clue.conjuncts() if p.type is ClueType.SAME and not p.negated]
    held = {(one, other) for pair in pairs for one, other in (pair, pair[::-1])}
    twice = len({(one, other.attribute) for one, other in held}) < len(held)
    return twice or any(one.attribute == other.attribute for one, other in pairs)


def shared_out(people: list[Term], values: list[Term]) -> list[Clue]:
    """They have one each, in some order."""
    one_of = [
        Clue(ClueType.EITHER, parts=tuple(Clue(ClueType.SAME, (one, value)) for value in values))
        for one in people
    ]
    return [*apart(people), *apart(values), *one_of]


def in_places(clue: Clue) -> Clue:
    """A comparison of places in an order, as the relation of houses that it is."""
    if not clue.scale or clue.scale.attribute != HOUSE:
        return replace(clue, parts=tuple(map(in_places, clue.parts)))
    plain = replace(
        clue, scale=None, amount=Fraction(0), distance=clue.distance or int(clue.amount)
    )
    if clue.type is ClueType.MORE_BY:
        return replace(plain, type=ClueType.LEFT_BY, terms=clue.terms[::-1])
    if clue.type in (ClueType.MORE_BY_AT_LEAST, ClueType.TIMES):
        raise Refusal
    return replace(plain, type=_OF_HOUSES.get(clue.type, clue.type))
