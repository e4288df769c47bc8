"""The next thing for a player to see."""

from dataclasses import replace

from cluewise.core.errors import CluewiseError, PuzzleError
from cluewise.core.hint import Hint
from cluewise.core.method import Options
from cluewise.core.result import Status, Step
from cluewise.zebra import walkthrough
from cluewise.zebra.clues import HOUSE, Clue, ClueType, Term
from cluewise.zebra.deduction import warm_up
from cluewise.zebra.network import network_of, settled
from cluewise.zebra.progress import marks_in
from cluewise.zebra.puzzle import Zebra
from cluewise.zebra.search import solutions
from cluewise.zebra.trimming import trimmed
from cluewise.zebra.tutor import Tutor
from cluewise.zebra.verdict import verdict

_IDEAS = {
    "one clue": "See what {} rules out, given what you have.",
    "two clues": "Take {} together, and see what no arrangement allows.",
    "three clues": "Take {} together, and see what no arrangement allows.",
    "only place": "A value in {} has only one place left.",
    "only value": "A cell in {} has only one value left.",
    "trial": "No three clues show more. Make a trial: suppose a place for {}, and follow it.",
    "choice": "The clues leave {} open. Choose any place that fits.",
    "search": "No short line of reasoning turned up in time for {}.",
}


def hint(puzzle: Zebra, progress: str | None, slot: str | None) -> Hint:
    if slot is not None:
        raise CluewiseError("--slot is for crosswords.")
    marks = marks_in(progress or "", puzzle)
    warm_up(deduction=True)
    try:
        return _hint(puzzle, marks, Options().deadline())
    except PuzzleError as error:
        return Hint(Status.INVALID, message=str(error))
    except TimeoutError:
        return Hint(Status.UNSOLVED, message="the search ran out of time.")


def _hint(puzzle: Zebra, marks: list[Clue], deadline: float) -> Hint:
    proof, riddle, solution = verdict(puzzle, deadline)
    if proof.status is not Status.SOLVED:
        return Hint(proof.status, message=proof.message)
    tutor = Tutor(riddle)
    if riddle.grid:
        marks = [
            *(Clue(ClueType.SAME, (Term(0, n), Term(HOUSE, n))) for n in range(riddle.houses)),
            *marks,
        ]
    for count, mark in enumerate(marks, 1):
        # Where only the reply is certain, a mark may differ from our table and still be right.
        if not mark.holds(solution, riddle.houses):
            found = next(solutions(network_of(riddle, marks[:count]), deadline), None)
            if found is None:
                return replace(_slip(riddle, mark), message=proof.message)
            solution = settled(found, riddle.houses)
        term, other = mark.terms
        if other.attribute == HOUSE and mark.negated:
            tutor.strike(term, other.value, [riddle.cell(term.attribute, other.value)])
        elif other.attribute == HOUSE:
            tutor.write(term, other.value)
    if len(tutor.written) == len(solution):
        return Hint(Status.SOLVED, message="the table is full, and right.")
    lessons = []
    for lesson in walkthrough.to_the_end(tutor, solution, deadline):
        lessons.append(lesson)
        if lesson.step.set:
            break
    lessons = trimmed(tutor, lessons, deadline)
    rule, where = lessons[0].step.rule, lessons[0].where
    steps = [lesson.step for lesson in lessons]
    return Hint(
        Status.SOLVED, steps, f"Look at {where}.", _IDEAS[rule].format(where), proof.message
    )


def _slip(riddle: Zebra, mark: Clue) -> Hint:
    term, other = mark.terms
    name, attribute = riddle.name(term), riddle.attributes[term.attribute].name
    line = f"the {attribute} {'column' if riddle.grid else 'row'}"
    cells = [riddle.cell(term.attribute, other.value)] if other.attribute == HOUSE else []
    owner = riddle.name(Term(0, other.value) if cells else other)
    if cells and not riddle.grid:
        place = riddle.where([other.value])
        wrong = f"The {attribute} {place} is not {riddle.spelling(term)}"
    else:
        place, wrong = f"for {owner}", f"It is wrong to pair {name} with {owner}"
    if not mark.negated:
        text = f"{wrong}: the riddle has no solution with it. Rub it out."
        nudge, rule = f"Check your entries in {line}.", f"The entry {place} is wrong."
        return Hint(Status.SOLVED, [Step("wrong entry", text, clear=cells)], nudge, rule)
    text = f"You have ruled out {name} {place}, but the clues don't. Put it back."
    restore = {"restore": {cell: [riddle.spelling(term)] for cell in cells}} if cells else {}
    nudge, rule = f"Check your marks in {line}.", f"Too much is ruled out {place}."
    return Hint(Status.SOLVED, [Step("wrong marks", text, detail=restore)], nudge, rule)
