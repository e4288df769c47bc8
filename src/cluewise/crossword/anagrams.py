"""Words and phrases that some letters make."""

import re
from dataclasses import dataclass

import numpy as np

from cluewise.core.errors import CluewiseError
from cluewise.core.wording import quoted
from cluewise.crossword.cache import Array
from cluewise.crossword.spelling import MAX_LETTERS, letters

_BEAM = 300  # phrases that are kept as each word is added


@dataclass(frozen=True)
class Rack:
    """Letters to rearrange, where `.` is any."""

    marks: str

    @classmethod
    def typed(cls, text: str) -> "Rack":
        parts = re.findall(r"[._?]|[^\s._?,+'’-]+", text)
        marks = ["." if part in "._?" else letters(part) for part in parts]
        if not all(marks) or not 0 < len("".join(marks)) <= MAX_LETTERS:
            raise CluewiseError(
                f"can't rearrange {quoted(text)}. Give 1 to {MAX_LETTERS} letters, "
                "with ? for one that is unknown."
            )
        return cls("".join(marks))

    def __len__(self) -> int:
        return len(self.marks)

    def makes(self, codes: Array) -> Array:
        """Which of those rows of 0 to 25 can be spelt from it."""
        matched = np.zeros(len(codes), int)
        for letter in set(self.marks) - {"."}:
            times = (codes == ord(letter) - ord("A")).sum(1)
            matched += times.clip(max=self.marks.count(letter))
        made: Array = codes.shape[1] - matched <= self.marks.count(".")
        return made

    def phrases(self, choices: list[tuple[Array, Array]]) -> list[str]:
        """A word from each of `choices`: rows of letters, with the logs of their frequencies."""
        made, logs = np.empty((1, 0), np.uint8), np.zeros(1)
        for codes, chances in choices:
            usable = np.flatnonzero(self.makes(codes))
            usable = usable[np.argsort(-chances[usable], kind="stable")[: 5 * _BEAM]]
            old, new = np.divmod(np.arange(len(made) * len(usable)), max(len(usable), 1))
            made, logs = (
                np.hstack([made[old], codes[usable[new]]]),
                logs[old] + chances[usable[new]],
            )
            kept = np.flatnonzero(self.makes(made))
            kept = kept[np.argsort(-logs[kept], kind="stable")[:_BEAM]]
            made, logs = made[kept], logs[kept]
        return [bytes(row + ord("A")).decode() for row in made]
