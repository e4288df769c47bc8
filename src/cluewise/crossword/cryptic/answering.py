"""Answers to one cryptic clue, away from any grid."""

import re
from typing import Any, NamedTuple

import numpy as np

from cluewise.core.errors import CluewiseError
from cluewise.core.hint import Level
from cluewise.core.result import without_empty
from cluewise.core.wording import counted
from cluewise.crossword.anagrams import Rack
from cluewise.crossword.cache import Array
from cluewise.crossword.cryptic.clue import Clue
from cluewise.crossword.cryptic.explaining import Explanation, explain, explain_all
from cluewise.crossword.cryptic.knowledge import Knowledge
from cluewise.crossword.cryptic.stock import Answers
from cluewise.crossword.cryptic.weighing import Weighing
from cluewise.crossword.enumeration import Shape
from cluewise.crossword.lookup import Answer, rounded

_OWN = "cluewise thought of it"
_LONG_SHOT = 0.4
_CHECKED_ODDS = 8.0  # for an answer from elsewhere whose wordplay checks, over one whose doesn't


class Verdict(NamedTuple):
    """An answer, and what the check made of it."""

    found: Answer
    explanation: Explanation

    @property
    def why(self) -> str:
        source = "" if self.found.why == _OWN else f"{self.found.why}; "
        return source + self.explanation.text

    @property
    def is_long_shot(self) -> bool:
        """Among thousands of answers, some get wordplay by luck."""
        unlikely = self.found.why == _OWN and self.found.score < _LONG_SHOT
        return unlikely and not self.explanation.confirmed

    def to_dict(self, level: Level = Level.ANSWER) -> dict[str, Any]:
        """Holds nothing that `level` keeps back."""
        told = self.explanation
        if level is not Level.ANSWER:
            text = told.nudge or "cluewise finds no definition that it trusts."
            if level is Level.RULE:
                text += f" {told.device_hint or 'No wordplay checks.'}"
            return {"level": level.value, "text": text, "checked": told.checked}
        record = self.found._asdict() | {"why": self.why, "checked": told.checked}
        shown = told.definition if told.checked or told.confirmed else ""
        return record | without_empty(
            {"definition": shown, "device": told.device, "steps": list(told.steps)}
        )


def best_answers(
    knowledge: Knowledge, text: str, shape: Shape, limit: int, rack: Rack | None = None
) -> list[Answer]:
    """Those that have the letters of `shape`, and are made from any `rack`. `verdicts` says why."""
    stock = knowledge.stock(len(shape))
    fit = stock.fit(shape.known) & (rack is None or rack.makes(stock.codes))
    chances = _chances(knowledge, text, shape, stock, fit)
    best = np.argsort(-chances, kind="stable")[:limit].tolist()
    return [
        Answer(stock.answers[at].decode(), rounded(chances[at]), _OWN) for at in best if fit[at]
    ]


def verdict_on(knowledge: Knowledge, text: str, shape: Shape, answer: str) -> Verdict:
    """With its chance by the clue alone. It need not be one that cluewise knows."""
    if len(answer) != len(shape):
        raise CluewiseError(f"{answer} has {counted(len(answer), 'letter')}, not {len(shape)}.")
    if not re.fullmatch(shape.known, answer):
        raise CluewiseError(f'{answer} doesn\'t fit the pattern "{shape.known}".')
    spelt = np.union1d(knowledge.stock(len(shape)).answers, [answer.encode()])
    answers = Answers(knowledge.thesaurus, knowledge.memory, spelt)
    chances = _chances(knowledge, text, shape, answers, answers.fit(shape.known))
    found = Answer(answer, rounded(chances[spelt.searchsorted(answer.encode())]), _OWN)
    return Verdict(found, explain(knowledge, text, answer))


def verdicts(knowledge: Knowledge, text: str, answers: list[Answer]) -> list[Verdict]:
    """Checks the wordplay of each, wherever it came from. A long shot is called a guess."""
    told = explain_all(knowledge, text, [found.answer for found in answers]) if answers else ()
    return [
        Verdict(each.found, Explanation("", confirmed=False)) if each.is_long_shot else each
        for each in map(Verdict, answers, told)
    ]


def reweighed(judged: list[Verdict]) -> list[Verdict]:
    """Moves score to the answers whose wordplay checks. A model's votes don't allow for that."""
    odds = [v.found.score * _CHECKED_ODDS**v.explanation.checked for v in judged]
    scale = sum(verdict.found.score for verdict in judged) / (sum(odds) or 1.0)
    pairs = sorted(zip(odds, judged, strict=True), key=lambda pair: -pair[0])
    return [v._replace(found=v.found._replace(score=rounded(each * scale))) for each, v in pairs]


def _chances(knowledge: Knowledge, text: str, shape: Shape, answers: Answers, fit: Array) -> Array:
    weighing = Weighing(knowledge, Clue(text, knowledge.indicators), answers, shape.words)
    log_odds = np.where(fit, weighing.log_odds(fit)[0], -np.inf).astype(float)
    # As many of the answers that aren't known would fit as of those that are.
    unknown = weighing.unknown_log_odds + np.log((fit.sum() + 1) / (len(fit) + 1))
    return np.asarray(np.exp(log_odds - np.logaddexp.reduce(log_odds, initial=unknown)))
