"""A riddle whose lists and scene are settled, and whose clues are still words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from cluewise.core.errors import PuzzleError
from cluewise.core.wording import quoted
from cluewise.zebra.clues import Clue, ClueType, combined
from cluewise.zebra.english.attempts import parse_clue
from cluewise.zebra.english.doubts import Doubts, Refusal, Senses, every_way, readings_of
from cluewise.zebra.english.layout import Sentence, checked_length
from cluewise.zebra.english.mentions import Lexicon
from cluewise.zebra.english.questions import parse_questions
from cluewise.zebra.english.scene import Scene
from cluewise.zebra.english.words import typed
from cluewise.zebra.puzzle import Question, Zebra
from cluewise.zebra.unread import Rewordings, UnreadClue, UnreadCluesError


class Read(NamedTuple):
    """What was made of one clue. A remark has no ways, and neither has a clue with a fault."""

    ways: Sequence[tuple[Senses, Clue]] = ()
    assumed: Sequence[str] = ()
    fault: UnreadClue | None = None

    @classmethod
    def as_remark(cls, sentence: Sentence) -> "Read":
        return cls(assumed=[f"{quoted(sentence.text.rstrip('.'), 120)} to add nothing"])


@dataclass(frozen=True)
class Draft:
    lexicon: Lexicon
    scene: Scene
    clues: Sequence[Sentence | Clue]
    asked: Sequence[Question | str]
    rewordings: Rewordings

    @cached_property
    def by_the_grammar(self) -> list[Read]:
        return [self._read(clue, number) for number, clue in enumerate(self.clues, 1)]

    def puzzle(self) -> Zebra:
        """Raises `UnreadCluesError` unless the grammar reads every clue."""
        if faults := [read.fault for read in self.by_the_grammar if read.fault]:
            raise UnreadCluesError(self.lexicon.attributes, faults)
        return self.read_as(self.by_the_grammar)

    def read_as(self, reads: Sequence[Read]) -> Zebra:
        readings = readings_of([read.ways for read in reads if read.ways])
        if not readings:
            raise PuzzleError(
                'its values can\'t be told apart. Name their attributes: "color:red".'
            )
        return replace(
            self._without_clues,
            clues=readings[0].clues,
            readings=tuple(readings) if readings[1:] else (),
            assumed=tuple(dict.fromkeys(note for read in reads for note in read.assumed)),
        )

    @cached_property
    def _without_clues(self) -> Zebra:
        lexicon, scene = self.lexicon, self.scene
        questions: list[Question] = []
        unread, replied_to = [], []
        for each in self.asked:
            try:
                more = parse_questions(each, lexicon, scene) if isinstance(each, str) else [each]
                questions += more
                replied_to += [each] if more and isinstance(each, str) else []
            except Refusal:
                unread.append(str(each))
        return Zebra(
            lexicon.attributes,
            (),
            # A title may ask what the last line asks again. With one unread, replies would mislead.
            () if unread else tuple(dict.fromkeys(questions[::-1]))[::-1],
            place=scene.place,
            unread=tuple(unread),
            grid=scene.grid,
            asked=() if unread else tuple(replied_to),
        )

    def _read(self, clue: Sentence | Clue, number: int) -> Read:
        if isinstance(clue, Clue):
            return Read([({}, clue)])
        if clue.aside:
            return Read.as_remark(clue)
        sentences = [checked_length(typed(each)) for each in self.rewordings.get(clue.text, ())]
        assumed: list[str] = []
        try:
            ways = every_way(partial(self._all_of, sentences or [clue.text]), assumed)
        except Refusal as refusal:
            return Read(fault=UnreadClue(clue.label or str(number), clue.text, str(refusal)))
        return Read(
            [(s, replace(way, text=clue.text, label=clue.label)) for s, way in ways], assumed
        )

    def _all_of(self, sentences: Sequence[str], doubts: Doubts) -> Clue:
        parts = [
            parse_clue(each.rstrip(";,"), self.lexicon, self.scene, doubts) for each in sentences
        ]
        return combined(ClueType.ALL, parts)
