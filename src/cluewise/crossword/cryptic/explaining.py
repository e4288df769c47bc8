"""How a cryptic clue gives an answer, where that can be checked."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cluewise.crossword.cache import Array
from cluewise.crossword.cryptic.clue import Clue
from cluewise.crossword.cryptic.devices import Device, Play, Span, checks
from cluewise.crossword.cryptic.knowledge import Knowledge
from cluewise.crossword.cryptic.stock import Answers
from cluewise.crossword.cryptic.weighing import Weighing
from cluewise.crossword.cryptic.wording import device_of, steps_of
from cluewise.crossword.cryptic.wordplay import WORTHS

WORDPLAY, GUESS = "wordplay", "guess"  # the rules of steps
DOUBLE = "double definition"
_MEANINGS = (Device.SYNONYM, Device.ABBREVIATION, Device.LITERAL)

# In nats. Some reading of some words will spell almost anything, so wordplay is only taken for the
# setter's when its letters, and its definition's fit, are worth enough more than its cost.
_LEAST_MARGIN = 1.0
_LETTERS_SHARE, _FIT_SHARE = 0.5, 3.0
_CONFIRMED = 2.5  # a definition that suits the answer this well is one that the dictionary knows
_TWICE_DEFINED = 4.0  # and each half of a double definition must suit it this well


@dataclass(frozen=True)
class Explanation:
    """With no `steps`, the answer is a guess from its likeliest definition."""

    definition: str
    confirmed: bool  # whether the dictionary or the archive links the definition and the answer
    device: str = ""
    steps: tuple[str, ...] = ()

    @property
    def checked(self) -> bool:
        return bool(self.steps)

    @property
    def rule(self) -> str:
        """For the step that places the answer."""
        return WORDPLAY if self.checked else GUESS

    @property
    def nudge(self) -> str:
        """The definition, if there is reason to trust it."""
        if not (self.checked or self.confirmed):
            return ""
        return f'The definition {"is" if self.checked else "may be"} "{self.definition}".'

    @property
    def device_hint(self) -> str:
        return f"The device: {self.device}." if self.checked else ""

    @property
    def text(self) -> str:
        """A clause about "it", the answer."""
        if not self.checked:
            basis = f' from "{self.definition}"' if self.confirmed else ""
            return f"it is a guess{basis}, with no wordplay found"
        doubt = "" if self.confirmed else ", though the dictionary doesn't confirm it"
        return "; ".join([f'the definition is "{self.definition}"{doubt}', *self.steps])


def explain(knowledge: Knowledge, text: str, answer: str) -> Explanation:
    """`answer` is in A to Z. It need not be one that cluewise knows."""
    return next(explain_all(knowledge, text, [answer]))


def explain_all(knowledge: Knowledge, text: str, answers: list[str]) -> Iterator[Explanation]:
    """Those answers are of one length."""
    clue, spelt = Clue(text, knowledge.indicators), np.array(answers, "S")
    distinct, places = np.unique(spelt, return_inverse=True)
    weighing = Weighing(knowledge, clue, Answers(knowledge.thesaurus, knowledge.memory, distinct))
    return (explained(weighing, at) for at in places.tolist())


def explained(weighing: Weighing, at: int) -> Explanation:
    """The likeliest reading of that answer, of those that pass the check."""
    fits = weighing.fits[:, at]
    defined = fits + weighing.total(weighing.placings)[:, 0]
    guess = -np.inf, Explanation(*_defining(weighing, int(defined.argmax()), at))
    readings = (
        guess,
        *_by_wordplay(weighing, at, defined),
        *_by_two_definitions(weighing, at, defined),
    )
    return max(readings, key=lambda reading: reading[0])[1]


def _defining(weighing: Weighing, span: int, at: int) -> tuple[str, bool]:
    return weighing.clue.quote(*weighing.spans[span]), bool(weighing.fits[span, at] >= _CONFIRMED)


def _by_wordplay(
    weighing: Weighing, at: int, defined: Array
) -> Iterator[tuple[float, Explanation]]:
    clue, chosen, answer = weighing.clue, np.array([at]), weighing.answers.answers[at].decode()
    parsed = weighing.parsed(chosen)
    scores = defined + weighing.total(weighing.understood(chosen, parsed.costs))[:, 0]
    worth = WORTHS[weighing.answers.codes[at]].sum()
    margins = _LETTERS_SHARE * worth - parsed.costs[:, 0] + _FIT_SHARE * weighing.fits[:, at]
    margins += defined - weighing.fits[:, at]
    for span in np.flatnonzero(margins >= _LEAST_MARGIN).tolist():
        play = weighing.wordplay.play(answer, int(parsed.items[span, 0]))
        sound = play.letters == answer and checks(play, clue.words)
        # A synonym alone is a second definition, and is held to that standard.
        if not sound or play.device in _MEANINGS or not _uses_up(clue, play, weighing.spans[span]):
            continue
        definition, confirmed = _defining(weighing, span, at)
        if confirmed or _stands_alone(clue, play, weighing.spans[span]):
            told = device_of(play), tuple(steps_of(play, clue))
            yield float(scores[span]), Explanation(definition, confirmed, *told)


def _stands_alone(clue: Clue, play: Play, definition: Span) -> bool:
    """Whether wordplay can do without the dictionary's word on its definition."""
    listed = {span for role in ("around", "inside") for span in clue.indicators[role]}
    containers = {step.indicator for step in play.walk() if step.device is Device.CONTAINER}
    return containers <= listed and clue.links[definition[0]][definition[1]] > 1


def _uses_up(clue: Clue, play: Play, definition: Span) -> bool:
    """Whether each word is in the definition or the wordplay, or only links them."""
    spans = [*clue.indicators["link"], *play.spans()]
    spans += [definition] if definition != (0, len(clue)) else []
    return len({at for span in spans for at in range(*span)}) == len(clue)


def _by_two_definitions(
    weighing: Weighing, at: int, defined: Array
) -> Iterator[tuple[float, Explanation]]:
    for one, other, gap in weighing.doubles:
        # A long span suits many answers loosely, so each must be likely as a definition too.
        if min(defined[one], defined[other]) >= _TWICE_DEFINED:
            score = weighing.fits[[one, other], at].sum() + weighing.total(weighing.double(gap))
            first, second = (weighing.clue.quote(*weighing.spans[span]) for span in (one, other))
            yield float(score), Explanation(first, True, DOUBLE, (f'"{second}" defines it too',))
