"""Whether a riddle has exactly one solution, under which reading, and if not, why not."""

import itertools
import time
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from cluewise.core.result import Result, Status
from cluewise.core.wording import listed, quoted
from cluewise.zebra.clues import Clue, ClueType, Term, combined
from cluewise.zebra.network import Network, network_of, settled
from cluewise.zebra.puzzle import Reading, Zebra
from cluewise.zebra.search import clashing, first_two, solutions

_CLASH_SECONDS = 2.0
_CUSTOMS = attrgetter("customs")


class Verdict(NamedTuple):
    result: Result
    riddle: Zebra  # under the reading that was taken
    house_of: dict[Term, int]  # the result's solution, if it has one


class _Outcome(NamedTuple):
    reading: Reading
    found: list[dict[Term, int]]  # no solution, one, or two that matter
    whole: bool = True  # false if there are other solutions with the same reply

    @property
    def senses(self) -> tuple[str, ...]:
        return self.reading.senses


def verdict(puzzle: Zebra, deadline: float) -> Verdict:
    try:
        outcomes = _outcomes(puzzle, deadline)
    except TimeoutError:
        message = "the search ran out of time. Give it more with --timeout."
        return Verdict(Result(Status.UNSOLVED, message=message), puzzle, {})
    single = sorted((each for each in outcomes if len(each.found) == 1), key=lambda o: not o.whole)
    possible = [each for each in outcomes if each.found]
    taken = (single or possible or outcomes)[0]
    riddle = puzzle.read_as(taken.reading)
    if single:
        result = _of_single(riddle, single, len(outcomes))
    elif possible:
        one, other = taken.found
        result = _multiple(riddle, one, other, "A clue may be missing.")
    else:
        result = _impossible(riddle, len(outcomes), deadline)
    if puzzle.assumed:
        note = f"took {listed(puzzle.assumed)}."
        result = replace(result, message=_sentences(result.message, note))
    if puzzle.unread:
        note = f"can't read the question {quoted(puzzle.unread[0], 120)}, so there is no reply."
        result = replace(result, message=_sentences(result.message, note))
    return Verdict(result, riddle, taken.found[0] if taken.found else {})


def sole_solutions(puzzle: Zebra, deadline: float) -> list[dict[Term, int]]:
    """Each table that is the only one under some reading. Raises `TimeoutError` at `deadline`."""
    outcomes = _outcomes(replace(puzzle, questions=()), deadline)
    tables = [each.found[0] for each in outcomes if len(each.found) == 1]
    return [table for at, table in enumerate(tables) if table not in tables[:at]]


def _outcomes(puzzle: Zebra, deadline: float) -> list[_Outcome]:
    if not puzzle.readings:
        return [_outcome(puzzle, Reading((), puzzle.clues), network_of(puzzle), deadline)]
    # Readings share most of their clues, so one network holds them all.
    clues = {id(clue): clue for reading in puzzle.readings for clue in reading.clues}
    others = [clues[key] for key in clues.keys() - map(id, puzzle.clues)]
    index = {id(clue): at for at, clue in enumerate((*puzzle.clues, *others))}
    network = network_of(puzzle, others)
    outcomes: list[_Outcome] = []
    for _, alike in itertools.groupby(sorted(puzzle.readings, key=_CUSTOMS), _CUSTOMS):
        if any(len(each.found) == 1 and each.whole for each in outcomes):
            break
        for reading in alike:
            own = network.only([index[id(clue)] for clue in reading.clues])
            outcomes.append(_outcome(puzzle, reading, own, deadline))
    return outcomes


def _outcome(puzzle: Zebra, reading: Reading, network: Network, deadline: float) -> _Outcome:
    if time.monotonic() > deadline:
        raise TimeoutError
    found = [settled(each, puzzle.houses) for each in first_two(network, deadline)]
    if len(found) < 2 or not puzzle.questions:
        return _Outcome(reading, found)
    replies = zip(puzzle.questions, puzzle.replies(found[0]) or (), strict=True)
    same_replies = [Clue(ClueType.SAME, (question.about, reply)) for question, reply in replies]
    differently = network_of(puzzle.read_as(reading), [~combined(ClueType.ALL, same_replies)])
    if (other := next(solutions(differently, deadline), None)) is None:
        return _Outcome(reading, found[:1], whole=False)
    return _Outcome(reading, [found[0], settled(other, puzzle.houses)])


def _of_single(riddle: Zebra, single: list[_Outcome], readings: int) -> Result:
    taken, (house_of,) = single[0], single[0].found
    answer = riddle.answer(house_of)
    for rival in single:
        (other,) = rival.found
        if riddle.answer(other) != answer if answer else other != house_of:
            ours = listed(sense for sense in taken.senses if sense not in rival.senses)
            theirs = listed(sense for sense in rival.senses if sense not in taken.senses)
            why = f"The first takes {ours}, and the second takes {theirs}. Reword it to say which."
            return _multiple(riddle, house_of, other, why)
    reading = None
    if len(single) < readings:
        needed = [s for s in taken.senses if all(s in other.senses for other in single)]
        reading = f"took {listed(needed or taken.senses)}, which gives a single solution."
    is_open = not taken.whole or any(each.found != taken.found for each in single if each.whole)
    rest = "the reply is certain, but the clues allow other tables." if is_open else None
    message = _sentences(reading, rest)
    return Result(Status.SOLVED, riddle.table(house_of), answer=answer, message=message)


def _multiple(riddle: Zebra, one: dict[Term, int], other: dict[Term, int], why: str) -> Result:
    if riddle.questions:
        choice = f"the reply can be {riddle.answer(one)} or {riddle.answer(other)}"
    else:
        term = next(term for term in one if one[term] != other[term])
        places = f"{riddle.place} {one[term] + 1} or {other[term] + 1}"
        choice = f"{riddle.name(term)} can be in {places}"
        if riddle.grid:
            rows = listed((riddle.name(Term(0, each[term])) for each in (one, other)), "or")
            choice = f"{riddle.name(term)} can go with {rows}"
    message = f"there is more than one solution: {choice}. {why}"
    return Result(Status.MULTIPLE, riddle.table(one), riddle.table(other), message=message)


def _impossible(riddle: Zebra, readings: int, deadline: float) -> Result:
    clues = clashing(network_of(riddle), min(deadline, time.monotonic() + _CLASH_SECONDS))
    fault = "can't all hold" if clues[2:] else "can't both hold" if clues[1:] else "can't hold"
    however = ", however it is read" if readings > 1 else ""
    message = f"there is no solution{however}: {riddle.cited(clues)} {fault}."
    return Result(Status.IMPOSSIBLE, message=message)


def _sentences(first: str | None, second: str | None) -> str | None:
    return f"{first} {second[0].upper()}{second[1:]}" if first and second else first or second
