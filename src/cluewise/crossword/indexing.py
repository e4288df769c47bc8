"""Adds puzzle files, clue lists and word lists to the archive."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from cluewise.core import sources
from cluewise.core.document import Document
from cluewise.core.errors import PuzzleError
from cluewise.core.parallel import meanwhile
from cluewise.core.puzzle import Key, Unreadable
from cluewise.core.wording import counted
from cluewise.crossword import archive, reading
from cluewise.crossword.archive import ClueRow, Totals
from cluewise.crossword.dictionary import load_dictionary
from cluewise.crossword.lexicon import LEAST_FITTED, load_library
from cluewise.crossword.lists import Listing
from cluewise.crossword.puzzle import Crossword
from cluewise.crossword.shelves import load_shelves
from cluewise.crossword.spelling import MAX_LETTERS, letters

_MANY_FILES = 500


@dataclass(frozen=True)
class Indexed:
    files: int
    skipped: int
    added: Totals
    held: Totals  # by the archive now


def documents_at(paths: Iterable[Path]) -> Iterator[Document | Unreadable]:
    """A path that isn't there is refused before any file is read."""
    return itertools.chain.from_iterable([sources.documents(path) for path in paths])


def building_the_dictionary(
    documents: Iterator[Document | Unreadable],
) -> Iterator[Document | Unreadable]:
    """Enough puzzles to learn from will need it, so another core builds it as they are read."""
    yield from itertools.islice(documents, _MANY_FILES)
    if (following := next(documents, None)) is not None:
        with meanwhile(load_dictionary):
            yield following
            yield from documents


def index(documents: Iterable[Document | Unreadable], warn: Callable[[str], object]) -> Indexed:
    """All at once or, if it is stopped, not at all. `warn` hears of what is left out."""
    files = skipped = 0
    with archive.adding() as batch:
        for document in documents:
            fault = document if isinstance(document, Unreadable) else _add(batch, document, warn)
            if fault is None:
                files += 1
            else:
                skipped += 1
                warn(f"{fault.source}: skipped: {fault.message}")
        added = batch.commit()
    with archive.opened() as kept:
        held = kept.totals() if kept else added
        load_shelves(kept)  # now, so that the next solve doesn't wait for it
    if held.clues >= LEAST_FITTED:
        load_library()
    return Indexed(files, skipped, added, held)


def _add(
    batch: archive.Batch, document: Document, warn: Callable[[str], object]
) -> Unreadable | None:
    try:
        if reading.recognises(document):
            batch.add(document.name, _rows(*reading.read_one(document)), ())
            return None
        listing = Listing(document)
        batch.add(document.name, listing.clues(), listing.words())
    except (PuzzleError, *sources.READ_FAULTS) as error:
        return sources.unreadable(document.name, error)
    if listing.unusable:
        warn(
            f"{document.name}: left out {counted(listing.unusable, 'row')} with fields missing or "
            f"no answer in the letters A to Z, the first at line {listing.first_unusable}."
        )
    return None


def _rows(puzzle: Crossword, key: Key | None) -> list[ClueRow]:
    if key is None or not isinstance(key.solution, list):
        raise PuzzleError("its answer key is missing, incomplete or locked.")
    pairs = [(letters(slot.read(key.solution)), slot.clue) for slot in puzzle.slots]
    pairs = [(answer, clue) for answer, clue in pairs if 0 < len(answer) <= MAX_LETTERS]
    # By its content, so that a copy under another name, or in another format, adds nothing.
    content = archive.fingerprint(*sorted(f"{a} {archive.wording(clue)}" for a, clue in pairs))
    date = puzzle.date.isoformat() if puzzle.date else ""
    return [ClueRow(answer, clue, date, content) for answer, clue in pairs]
