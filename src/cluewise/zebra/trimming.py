"""Cuts the lessons before a placement down to the crosses that it needs."""

from collections.abc import Iterable, Sequence

import numpy as np

from cluewise.zebra.network import Network, number_of
from cluewise.zebra.search import solutions
from cluewise.zebra.tutor import Cross, Lesson, Tutor, needed_for_last


def trimmed(tutor: Tutor, lessons: Sequence[Lesson], deadline: float) -> list[Lesson]:
    """`tutor` has just given `lessons`, of which only the last places a value."""
    moves = [lesson for lesson in lessons if lesson.clues]
    if not moves or not lessons[-1].proof or len(moves) < len(lessons) - 1:
        return needed_for_last(lessons)  # a trial rests on the whole table
    start, needed = moves[0].before, set(lessons[-1].proof)
    plan: list[tuple[Sequence[int], list[Cross]]] = []
    for at, move in reversed([*enumerate(moves)]):
        if not (wanted := [cross for cross in move.crosses if cross in needed]):
            continue
        network = tutor.board.network.only([*move.clues])
        given = [cross for each in moves[:at] for cross in each.crosses if cross.term in move.needs]
        # A cross that a later step needs is best made here, if these clues show it too.
        for cross in sorted(given, key=lambda each: each not in needed)[::-1]:
            others, own = [each for each in given if each != cross], [cross] * (cross in needed)
            if _follow([*wanted, *own], network, start, others, deadline):
                given, wanted = others, [*wanted, *own]
        needed = needed.difference(wanted).union(given)
        plan.insert(0, (move.clues, wanted))
    teller = tutor.rewound(start)
    told = [teller.cross_out(clues, crosses) for clues, crosses in plan]
    return told if lessons[-1].clues else [*told, lessons[-1]]


def _follow(
    wanted: Iterable[Cross],
    network: Network,
    start: Sequence[int],
    given: Iterable[Cross],
    deadline: float,
) -> bool:
    candidates = np.array(start)
    for term, house in given:
        candidates[number_of(term, network.houses)] &= ~(1 << house)
    for term, house in wanted:
        supposed = candidates.copy()
        supposed[number_of(term, network.houses)] = 1 << house
        if next(solutions(network, deadline, supposed), None) is not None:
            return False
    return True
