"""The solver's moves, told as steps with their evidence."""

import math
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

from cluewise.core.result import Step
from cluewise.core.wording import listed, quoted
from cluewise.zebra.clues import HOUSE, Term
from cluewise.zebra.deduction import MOST_CLUES, Board
from cluewise.zebra.english.words import singular
from cluewise.zebra.kernels import BY_CLUES, CLUES, NO_VALUE, NONE, ONLY_HOUSE, RULE, TERM
from cluewise.zebra.network import houses_in, network_of, number_of, term_of
from cluewise.zebra.puzzle import Zebra

_MOST_RECITED = 2
_RULE_FOR = {1: "one clue", 2: "two clues", 3: "three clues"}


class Cross(NamedTuple):
    """That a value is not in a house."""

    term: Term
    house: int


class Lesson(NamedTuple):
    step: Step
    where: str  # what a nudge points to
    needs: frozenset[Term]  # the values whose houses it reasons from
    gives: frozenset[Term]  # those whose houses it narrows
    proof: Sequence[Cross] = ()  # what shows its first placement
    # For a lesson that is drawn from clues:
    clues: Sequence[int] = ()
    crosses: Sequence[Cross] = ()
    before: Sequence[int] = ()  # the candidates


class Tutor:
    """A riddle being worked, and what has been said about it so far."""

    def __init__(self, riddle: Zebra) -> None:
        self.riddle = riddle
        self.board = Board(network_of(riddle))
        self.written: dict[Term, int] = {}
        self._masks = self.board.candidates.tolist()
        self._struck_by: dict[tuple[Term, int], Sequence[str]] = {}
        self._line = "column" if riddle.grid else "row"  # of the table, as it is drawn

    def copy(self) -> "Tutor":
        twin = copy(self)
        twin.board, twin.written = self.board.copy(), dict(self.written)
        twin._masks, twin._struck_by = list(self._masks), dict(self._struck_by)
        return twin

    def rewound(self, candidates: Sequence[int]) -> "Tutor":
        """As it was when these were the candidates."""
        twin = self.copy()
        twin._masks, twin.board.candidates[:] = list(candidates), candidates
        twin.written = {t: house for t, house in self.written.items() if not twin.houses(t)[1:]}
        return twin

    def cross_out(self, clues: Sequence[int], crosses: Iterable[Cross]) -> Lesson:
        """The lesson that draws just these crosses from these clues."""
        before = list(self._masks)
        for term, house in crosses:
            self._narrow(term, ~(1 << house))
        return self._by_clues(clues, before)

    def houses(self, term: Term) -> list[int]:
        return houses_in(self._masks[number_of(term, self.riddle.houses)])

    def write(self, term: Term, house: int) -> None:
        """Put a value in a house with no reason given."""
        self._narrow(term, 1 << house)
        self.written[term] = house

    def strike(self, term: Term, house: int, because: Sequence[str]) -> None:
        self._narrow(term, ~(1 << house))
        self._struck_by[term, house] = because

    def _narrow(self, term: Term, mask: int) -> None:
        number = number_of(term, self.riddle.houses)
        self._masks[number] &= mask
        self.board.candidates[number] &= mask

    def deduce(self, deadline: float = math.inf, most_clues: int = MOST_CLUES) -> Iterator[Lesson]:
        """As far as deduction reaches. If `board` ends broken, the last lesson says how."""
        if self.riddle.grid and Term(0, 0) not in self.written:
            yield self._rows()
        for moves, states in self.board.deduce(deadline, most_clues):
            for move, after in zip(moves.tolist(), states.tolist(), strict=True):
                before, self._masks = self._masks, after
                if move[RULE] == BY_CLUES:
                    yield self._by_clues([clue for clue in move[CLUES:] if clue != NONE], before)
                    continue
                term = term_of(move[TERM], self.riddle.houses)
                if move[RULE] == NO_VALUE:
                    yield self._dead_end(term.attribute)
                    continue
                if term not in self.written:
                    yield self._by_elimination(term, move[RULE] == ONLY_HOUSE)
                cell = self.riddle.cell(term.attribute, self.written[term])
                for other in self._row(term.attribute):
                    self._struck_by.setdefault((other, self.written[term]), [cell])
                if 0 in after:
                    yield self._dead_end(term.attribute)

    def _rows(self) -> Lesson:
        (name, values), terms = self.riddle.attributes[0], self._row(0)
        self.written |= {term: term.value for term in terms}
        cells = {self.riddle.cell(0, row): value for row, value in enumerate(values)}
        step = Step(
            "rows", f"Give a row each to {listed(map(self.riddle.name, terms))}.", set=cells
        )
        return Lesson(step, f"the {name} column", frozenset(), frozenset())

    def _row(self, attribute: int) -> list[Term]:
        return [Term(attribute, value) for value in range(self.riddle.houses)]

    def _by_clues(self, clues: Sequence[int], before: list[int]) -> Lesson:
        riddle, where = self.riddle, self.riddle.cited(clues)
        cited = [f"clue:{riddle.label(clue)}" for clue in clues]
        named = dict.fromkeys(
            term
            for clue in clues
            for part in riddle.clues[clue].relations()
            for term in (*part.terms, *(part.scale.terms() if part.scale else ()))
            if term.attribute != HOUSE and not (riddle.grid and term.attribute == 0)
        )
        known = {term: self.written[term] for term in named if term in self.written}
        because = [*cited, *(riddle.cell(t.attribute, house) for t, house in known.items())]
        if 0 in self._masks:
            step = Step("contradiction", f"{where} can't hold", because)
            return Lesson(step, where, frozenset(named), frozenset())
        placed, struck = {}, dict[str, list[str]]()
        narrowed, found, premises, partly_known = [], [], [], []
        crosses: list[Cross] = []
        proof: list[Cross] = []
        for term in named:
            had, left = houses_in(before[number_of(term, riddle.houses)]), self.houses(term)
            gone = [house for house in had if house not in left]
            if riddle.grid and 1 < len(had) < riddle.houses:
                partly_known.append(f"{riddle.name(term)} {riddle.where(had)}")
            elif len(had) < riddle.houses and (len(named) > 1 or len(left) == 1):
                premises.append(f"{riddle.name(term)} {riddle.where(had)}")
            if not gone:
                continue
            narrowed.append(term)
            crosses += (Cross(term, house) for house in gone)
            for house in gone:
                struck.setdefault(riddle.cell(term.attribute, house), []).append(
                    riddle.spelling(term)
                )
                self._struck_by[term, house] = cited
            if len(left) == 1:
                proof = proof or [Cross(term, h) for h in range(riddle.houses) if h != left[0]]
                self.written[term] = left[0]
                placed[riddle.cell(term.attribute, left[0])] = riddle.spelling(term)
            found.append(
                self.says(term, *((left, True) if len(left) <= len(gone) else (gone, False)))
            )
        # A comparison may rest on too many to recite.
        premises += ["the crosses so far"] if partly_known[_MOST_RECITED:] else partly_known
        words = riddle.clues[clues[0]].text.rstrip(".")
        source = (
            f"{where} together" if clues[1:] else where + f" ({quoted(words, 200)})" * bool(words)
        )
        given = f", {'given' if riddle.grid else 'with'} {listed(premises)}," if premises else ","
        text = f"By {source}{given} {listed(found)}."
        step = Step(_RULE_FOR[len(clues)], text, because, placed, struck)
        return Lesson(
            step, where, frozenset(named), frozenset(narrowed), proof, clues, crosses, before
        )

    def _by_elimination(self, term: Term, only_house: bool) -> Lesson:
        riddle, (house,) = self.riddle, self.houses(term)
        name, place = riddle.name(term), riddle.where([house]).partition(" ")[2]
        attribute, row = riddle.attributes[term.attribute].name, self._row(term.attribute)
        if only_house:
            noun, *labels = riddle.headings
            rule, text = "only place", f"The only {_one(noun)} left for {name} is {labels[house]}."
            ruled_out = [Cross(term, other) for other in range(riddle.houses) if other != house]
        else:
            rule, text = "only value", f"The only {_one(attribute)} left for {place} is {name}."
            ruled_out = [Cross(other, house) for other in row if other != term]
        self.written[term] = house
        because = dict.fromkeys(ref for each in ruled_out for ref in self._struck_by.get(each, ()))
        cell = {riddle.cell(term.attribute, house): riddle.spelling(term)}
        step = Step(rule, text, list(because), cell)
        where = f"the {attribute} {self._line}"
        return Lesson(step, where, frozenset(row), frozenset(row), ruled_out)

    def _dead_end(self, attribute: int) -> Lesson:
        riddle, row = self.riddle, self._row(attribute)
        name = riddle.attributes[attribute].name
        if homeless := [term for term in row if not self.houses(term)]:
            text = f"no {_one(riddle.headings[0])} is left for {riddle.name(homeless[0])}"
        else:
            empty = set(range(riddle.houses)).difference(*map(self.houses, row))
            text = f"no {_one(name)} is left for {riddle.where(sorted(empty)).partition(' ')[2]}"
        return Lesson(
            Step("contradiction", text), f"the {name} {self._line}", frozenset(row), frozenset()
        )

    def says(self, term: Term, houses: Iterable[int], is_there: bool = True) -> str:
        """`tea is in house 2`; in a logic grid, `tea doesn't go with Ann or Bo`."""
        verbs = ("doesn't go", "goes") if self.riddle.grid else ("is not", "is")
        return f"{self.riddle.name(term)} {verbs[is_there]} {self.riddle.where(houses)}"


def _one(heading: str) -> str:
    """The "pet" of "Pets"."""
    word = singular(heading.lower())
    return heading if word == heading.lower() else word


def needed_for_last(lessons: Sequence[Lesson]) -> list[Lesson]:
    """The last lesson, after those that it rests on."""
    kept, needs = [lessons[-1]], set(lessons[-1].needs)
    for lesson in reversed(lessons[:-1]):
        # A value that is written in also leaves its house closed to the rest of its row.
        rows = {term.attribute for term in lesson.gives} if lesson.step.set else set()
        if lesson.gives & needs or any(term.attribute in rows for term in needs):
            kept.append(lesson)
            needs |= lesson.needs
    return kept[::-1]
