"""Wording with two meanings: each clue is read every way, and the ways are matched up."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from cluewise.core.errors import PuzzleError
from cluewise.zebra.clues import Clue
from cluewise.zebra.puzzle import MAX_READINGS, Reading

# For each doubtful wording, the sense taken. One wording keeps one sense throughout a riddle.
Senses: TypeAlias = dict[str, str]

# What many setters mean without saying it. It is taken only where the words alone fall short.
DISTINCT, SEXES = "those named together", "first names"
OBJECT = 'a sentence\'s opening "he" or "she"'
_CUSTOMS = {DISTINCT: "different people", SEXES: 'who is "he" and who is "she"'}
_CUSTOMS[OBJECT] = "the last one named"


class Refusal(Exception):
    """A sentence that can't be read. The message, if any, says what was in the way."""


class StrayWord(Refusal):
    """One word was in the way, and it may be only story."""

    def __init__(self, word: str, message: str = "") -> None:
        super().__init__(message or f'"{word}" isn\'t understood there')
        self.word = word


class Doubts:
    """Answers a parser's doubts from `senses`, and notes the ways not yet tried."""

    def __init__(self, senses: Senses, assumed: list[str] | None = None) -> None:
        self.senses = dict(senses)
        self.assumed = [] if assumed is None else assumed
        self.untried: list[Senses] = []

    def assume(self, sense: str) -> None:
        """Take words one way with no other to try. The result will say so."""
        self.assumed.append(sense)

    def by_custom(self, wording: str) -> bool:
        return self.pick(wording, "", _CUSTOMS[wording]) == 1

    def pick(self, wording: str, *senses: str) -> int:
        if wording not in self.senses:
            self.untried += [{**self.senses, wording: sense} for sense in reversed(senses[1:])]
            self.senses[wording] = senses[0]
        # The same words can be torn between other values elsewhere in a sentence.
        if self.senses[wording] not in senses:
            raise Refusal(f"{wording} could mean too many things")
        return senses.index(self.senses[wording])


def every_way(parse: Callable[[Doubts], Clue], assumed: list[str]) -> list[tuple[Senses, Clue]]:
    ways: list[tuple[Senses, Clue]] = []
    pending: list[Senses] = [{}]
    while pending:
        doubts = Doubts(pending.pop(), assumed)
        clue = parse(doubts)
        ways.append((doubts.senses, clue))
        pending += doubts.untried
        _check_count(len(ways))
    return ways if len({clue for _, clue in ways}) > 1 else [({}, ways[0][1])]


def readings_of(clues: Sequence[Sequence[tuple[Senses, Clue]]]) -> list[Reading]:
    """Each choice of one way for every clue in which the senses agree."""
    partial: list[tuple[Senses, tuple[Clue, ...]]] = [({}, ())]
    for ways in clues:
        partial = [
            (so_far | senses, (*read, clue))
            for so_far, read in partial
            for senses, clue in ways
            if all(so_far.get(wording, sense) == sense for wording, sense in senses.items())
        ]
        _check_count(len(partial))
    return [
        Reading(
            tuple(f"{wording} to mean {sense}" for wording, sense in senses.items() if sense),
            read,
            customs=sum(bool(senses.get(wording)) for wording in _CUSTOMS),
        )
        for senses, read in partial
    ]


def _check_count(readings: int) -> None:
    if readings > MAX_READINGS:
        raise PuzzleError(
            f"its wording can be read in over {MAX_READINGS} ways. Say which attribute each "
            'shared value belongs to, as in "color:red".'
        )
