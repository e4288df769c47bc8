"""Why an answer was thought of, in words."""

from typing import NamedTuple

import numpy as np

from cluewise.core.wording import counted, listed, quoted
from cluewise.crossword import archive
from cluewise.crossword.lexicon import Library, Source
from cluewise.crossword.meaning import unit
from cluewise.crossword.senses import meaning_term
from cluewise.crossword.shelf import Query, query_for
from cluewise.crossword.spelling import MAX_LETTERS, words

_NEAR = 0.25  # the least cosine that is worth citing
_NEAR_MEANING = 0.35


class Reason(NamedTuple):
    rule: str
    text: str  # a clause about "it", the answer


def reason(library: Library, clue: str, answer: str) -> Reason:
    """The strongest evidence for `answer` that doesn't come from the grid."""
    index = library.lexicon(len(answer)).find(answer) if 0 < len(answer) <= MAX_LETTERS else None
    if index is None:
        return Reason("unlisted", "it is in no list")
    lexicon = library.lexicon(len(answer))
    archived, defined = lexicon.archived, lexicon.defined
    query, said = query_for(clue), words(clue)
    if times := _same(archived, query, index):
        return Reason("same clue", f"the archive has it for this clue {counted(times, 'time')}")
    if said and _same(defined, Query(meaning_term(said), {}), index):
        return Reason("dictionary", "the dictionary links it with the clue")
    entry, nearness = _nearest(archived, query, index)
    if nearness >= _NEAR and (past := _archived_clue(int(archived.shelf.arrays["rows"][entry]))):
        return Reason("similar clue", f"the archive has it for {past}")
    if _nearest(lexicon.cued, query, index)[1] >= _NEAR:
        return Reason("staple", "it is a crossword staple for clues like this")
    if shared := _defining(defined, clue, index):
        return Reason("dictionary", f"the dictionary describes it with {listed(shared)}")
    meaning = library.dictionary.meaning
    if said and unit(meaning(said)) @ unit(meaning([answer])) >= _NEAR_MEANING:
        return Reason("meaning", "its meaning is near the clue's")
    if uses := int(lexicon.uses[index]):
        others = " for other clues" if said else ""
        return Reason("known answer", f"the archive has it {counted(uses, 'time')}{others}")
    return Reason("known answer", "it is a known word or phrase")


def _same(source: Source, query: Query, index: int) -> int:
    return int((source.answers_of(source.shelf.worded(query)) == index).sum())


def _nearest(source: Source, query: Query, index: int) -> tuple[int, float]:
    entries, cosines = source.shelf.cosines(query)
    cosines = np.where(source.answers_of(entries) == index, cosines, 0)
    return (int(entries[cosines.argmax()]), float(cosines.max())) if len(entries) else (0, 0.0)


def _defining(defined: Source, clue: str, index: int) -> list[str]:
    telling = dict.fromkeys(word for word in words(clue) if len(word) > 3)
    return [quoted(word) for word in telling if _nearest(defined, query_for(word), index)[1]]


def _archived_clue(row: int) -> str | None:
    with archive.opened() as kept:
        found = kept.clue(row) if kept else None
    return found and quoted(found[0]) + (f" ({found[1]})" if found[1] else "")
