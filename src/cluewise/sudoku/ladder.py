"""Every technique, easiest first, and how hard a puzzle is by those that it needs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from cluewise.core.result import Step
from cluewise.sudoku import chains, subsets, wings
from cluewise.sudoku.board import Board, Finding
from cluewise.sudoku.pencil import Pattern, Pencil
from cluewise.sudoku.strategies import Rule

Rung: TypeAlias = Callable[[Pencil], Iterable[Finding | Pattern]]


def _strategy(rule: Rule, pencil: Pencil) -> Sequence[Finding]:
    return pencil.board.find(rule)


PATTERNS: Mapping[str, Rung] = {
    "locked candidate": partial(_strategy, Rule.LOCKED_CANDIDATE),
    "naked pair": partial(_strategy, Rule.NAKED_PAIR),
    "hidden pair": partial(subsets.hidden_subsets, 2),
    "naked triplet": partial(_strategy, Rule.NAKED_TRIPLET),
    "hidden triplet": partial(subsets.hidden_subsets, 3),
    "X-wing": partial(subsets.fish, 2),
    "skyscraper": wings.skyscrapers,
    "two-string kite": wings.kites,
    "XY-wing": partial(_strategy, Rule.XY_WING),
    "unique rectangle": partial(_strategy, Rule.UNIQUE_RECTANGLE),
    "swordfish": partial(subsets.fish, 3),
    "XYZ-wing": wings.xyz_wings,
    "W-wing": wings.w_wings,
    "empty rectangle": wings.empty_rectangles,
    "naked quad": subsets.naked_quads,
    "hidden quad": partial(subsets.hidden_subsets, 4),
    "finned X-wing": partial(subsets.finned_fish, 2),
    "jellyfish": partial(subsets.fish, 4),
    "finned swordfish": partial(subsets.finned_fish, 3),
}


class Technique(NamedTuple):
    rating: float
    difficulty: str
    idea: str  # as a hint puts it, with nothing of the puzzle at hand


_CHAIN = "a run of either-or choices, in which each choice forces the next"
_FISH = "that have a digit in just as many crossing lines"
TECHNIQUES = {
    rule: Technique(rating, difficulty, idea)
    for difficulty, rules in {
        "easy": [
            ("lone single", 1.0, "a cell with only one candidate"),
            ("hidden single", 1.5, "a digit with only one place"),
        ],
        "medium": [
            ("locked candidate", 2.0, "a digit that is confined to where a box and a line cross"),
            ("naked pair", 2.3, "two cells with only two digits between them"),
            ("hidden pair", 2.6, "two digits with only two places between them"),
            ("naked triplet", 2.8, "three cells with only three digits between them"),
            ("hidden triplet", 3.0, "three digits with only three places between them"),
        ],
        "hard": [
            ("X-wing", 3.4, f"two lines {_FISH}"),
            ("skyscraper", 3.6, "a digit with two places in each line, and one of each in line"),
            ("two-string kite", 3.7, "a digit with two places in each line, one of each in a box"),
            ("XY-wing", 3.9, "a cell XY that sees cells XZ and YZ"),
            ("unique rectangle", 4.0, "three corners with the same two candidates"),
            ("swordfish", 4.2, f"three lines {_FISH}"),
            ("XYZ-wing", 4.3, "a cell XYZ that sees cells XZ and YZ"),
            ("W-wing", 4.4, "two cells XY, each of which sees one of the two places for X"),
            ("empty rectangle", 4.6, "a digit on a cross in the box, with two places in the line"),
            ("naked quad", 4.7, "four cells with only four digits between them"),
            ("hidden quad", 4.9, "four digits with only four places between them"),
            ("finned X-wing", 5.0, f"two lines {_FISH}, but for extra places in one box"),
            ("jellyfish", 5.2, f"four lines {_FISH}"),
            ("finned swordfish", 5.4, f"three lines {_FISH}, but for extra places in one box"),
        ],
        "expert": [
            ("X-chain", 6.0, f"{_CHAIN}, all of one digit"),
            ("XY-chain", 6.0, f"{_CHAIN}, through cells with two candidates"),
            ("alternating chain", 6.0, _CHAIN),
            ("grouped chain", 7.0, f"{_CHAIN}, with neighbouring cells taken as one"),
            ("ALS-XZ", 8.0, "two linked sets of cells, each with one digit too many"),
            ("ALS chain", 8.0, f"{_CHAIN}, through cells with one digit too many between them"),
            ("X-wing chain", 8.9, f"{_CHAIN}, through two lines that nearly make an X-wing"),
            ("AALS chain", 8.9, f"{_CHAIN}, through cells with two digits too many between them"),
        ],
        "extreme": [
            ("forcing chain", 9.0, "a chain from each of a few choices, all with the same outcome"),
            ("trial", 9.5, "suppose a digit, and follow it to a contradiction"),
        ],
    }.items()
    for rule, rating, idea in rules
}
_DEEP_TRIAL = 10.0

# What each difficulty may use, once no single is left.
_MEDIUM = [rung for rule, rung in PATTERNS.items() if TECHNIQUES[rule].difficulty == "medium"]
_HARD = list(PATTERNS.values())
_EXPERT: Sequence[Rung] = (
    *_HARD,
    chains.plain,
    chains.grouped,
    chains.with_almost_locked_sets,
    chains.with_x_wings,
    chains.with_partners,
)
_EXTREME: Sequence[Rung] = (*_EXPERT, chains.forcing)
RUNGS: Mapping[str, Sequence[Rung]] = {
    "easy": (),
    "medium": _MEDIUM,
    "hard": _HARD,
    "expert": _EXPERT,
    "extreme": _EXTREME,
}


def easiest(board: Board, rungs: Sequence[Rung] = _EXTREME) -> Finding | Pattern | None:
    """For a board with no single left, of a puzzle that has one solution."""
    pencil = Pencil(board)
    return next((found for rung in rungs for found in rung(pencil)), None)


def climb(board: Board, rungs: Sequence[Rung] = _EXTREME) -> list[Finding | Pattern]:
    """Go as far as `rungs` reach, without the words. Returns what was used besides singles."""
    used: list[Finding | Pattern] = []
    while True:
        board.advance(hardest=Rule.HIDDEN_SINGLE)
        if board.full or (found := easiest(board, rungs)) is None:
            return used
        used.append(found)
        if isinstance(found, Finding):
            board.apply(found)
            continue
        for cell, digit in Pencil(board).literals(found.struck):
            board.strike(cell, digit)


def difficulty(board: Board, at_most: str = "expert") -> str | None:
    """The first whose techniques finish `board`, or None if it is harder than `at_most`."""
    for level, rungs in RUNGS.items():
        climb(board, rungs)
        if board.full:
            return level
        if level == at_most:
            break
    return None


def grade(steps: Iterable[Step]) -> Mapping[str, Any]:
    """What the JSON line says of an explanation's hardest step."""
    hardest = max(steps, key=_rating, default=None)
    if hardest is None:
        return {}
    level = TECHNIQUES[hardest.rule].difficulty
    return {"rating": _rating(hardest), "difficulty": level, "hardest": hardest.rule}


def _rating(step: Step) -> float:
    technique = TECHNIQUES[step.rule]
    if technique.difficulty == "expert":
        links = len(step.detail["nodes"]) // 2
        return round(min(technique.rating + max(links - 2, 0) / 10, technique.rating // 1 + 0.9), 1)
    return _DEEP_TRIAL if step.rule == "trial" and not step.detail else technique.rating
