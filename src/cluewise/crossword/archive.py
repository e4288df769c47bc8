"""The user's archive of clues and listed words: one SQLite file, and the only lasting store."""

import hashlib
import itertools
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from cluewise.core.errors import CluewiseError
from cluewise.core.home import home
from cluewise.core.wording import counted
from cluewise.crossword.spelling import words

FORMAT_VERSION = 1
_WAIT_SECONDS = 900  # for another command to finish with the archive

_TABLES = (
    # `id` is a hash of what makes a row the same row, so adding it again changes nothing.
    """CREATE TABLE clues (
        id INTEGER PRIMARY KEY, answer TEXT NOT NULL, clue TEXT NOT NULL,
        source INTEGER NOT NULL REFERENCES sources, date TEXT NOT NULL, puzzle INTEGER NOT NULL)""",
    """CREATE TABLE words (
        answer TEXT PRIMARY KEY, score REAL NOT NULL,
        source INTEGER NOT NULL REFERENCES sources) WITHOUT ROWID""",
    "CREATE TABLE sources (id INTEGER PRIMARY KEY, name TEXT NOT NULL)",
    # Changes with the rows, which is how a cache knows that it is stale.
    "CREATE TABLE revision (token TEXT NOT NULL)",
)


class ClueRow(NamedTuple):
    answer: str  # in A to Z
    clue: str
    date: str = ""  # ISO, or only a year
    puzzle: int = 0  # the fingerprint of the puzzle that it is from; 0 for a row of a list
    publication: str = ""


class WordRow(NamedTuple):
    answer: str
    score: float  # 50 is an ordinary word


class Totals(NamedTuple):
    clues: int
    words: int

    def __str__(self) -> str:
        return f"{counted(self.clues, 'clue')} and {counted(self.words, 'listed word')}"


def archive_path() -> Path:
    return home() / "archive.sqlite"


def fingerprint(*parts: str) -> int:
    """Positive, and small enough for SQLite."""
    digest = hashlib.blake2b("\0".join(parts).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1 | 1


def wording(clue: str) -> str:
    """What stays the same when a clue moves between file formats."""
    return " ".join(words(clue))


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, _WAIT_SECONDS, isolation_level=None)) as connection:
            _version(connection)
            yield connection
    except sqlite3.OperationalError as error:
        raise CluewiseError(f"can't use the archive {path}: {error}.") from error
    except sqlite3.DatabaseError as error:
        raise CluewiseError(
            f"the archive {path} is damaged ({error}). Move it away, and index again."
        ) from error


def _version(connection: sqlite3.Connection) -> int:
    found: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if found > FORMAT_VERSION:
        raise CluewiseError(
            f"the archive {archive_path()} has format {found}, and this cluewise reads up to "
            f"{FORMAT_VERSION}. Upgrade cluewise."
        )
    return found


class Archive:
    """The archive as it stood when it was opened."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def revision(self) -> str:
        token: str = self._connection.execute("SELECT token FROM revision").fetchone()[0]
        return token

    def totals(self) -> Totals:
        counts = "SELECT (SELECT count(*) FROM clues), (SELECT count(*) FROM words)"
        return Totals(*self._connection.execute(counts).fetchone())

    def clues_by_length(self) -> Iterator[tuple[int, str, str, str, int]]:
        """Each row's id, answer, clue, date and puzzle, the shortest answers first."""
        return self._connection.execute(
            "SELECT id, answer, clue, date, puzzle FROM clues ORDER BY length(answer), id"
        )

    def newest_clues(self, most: int) -> Iterator[tuple[int, str, str, str, int]]:
        """Rows as `clues_by_length` gives them."""
        # With a LIMIT, SQLite would sort far more slowly.
        query = "SELECT id, answer, clue, date, puzzle FROM clues ORDER BY date DESC, id"
        with closing(self._connection.execute(query)) as rows:
            yield from itertools.islice(rows, most)

    def wordy_origins(self, least_words: float, least_letters: float) -> set[int | str]:
        """The puzzles, and the dates in lists, whose clues and answers are so long on average."""
        query = """SELECT coalesce(nullif(puzzle, 0), date) AS origin FROM clues GROUP BY origin
            HAVING avg(length(clue) - length(replace(clue, ' ', '')) + 1) >= ?
            AND avg(length(answer)) >= ?"""
        return {
            origin for (origin,) in self._connection.execute(query, (least_words, least_letters))
        }

    def word_scores(self) -> Iterator[tuple[str, float]]:
        return self._connection.execute("SELECT answer, score FROM words")

    def clue(self, row: int) -> tuple[str, str] | None:
        """A row's clue and date."""
        found = self._connection.execute("SELECT clue, date FROM clues WHERE id = ?", (row,))
        return next(found, None)


@contextmanager
def opened() -> Iterator[Archive | None]:
    """None when nothing has been indexed."""
    if not archive_path().is_file():
        yield None
        return
    with _connected(archive_path()) as connection:
        connection.execute("BEGIN")
        yield Archive(connection) if _version(connection) else None


class Batch:
    """Rows on their way in. They wait in temporary tables, to keep the archive unlocked."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        connection.execute("CREATE TEMP TABLE new_clues (id, answer, clue, source, date, puzzle)")
        connection.execute("CREATE TEMP TABLE new_words (answer, score, source)")
        connection.execute("CREATE TEMP TABLE new_sources (id, name)")

    def add(self, name: str, clues: Iterable[ClueRow], listed: Iterable[WordRow]) -> None:
        """All of one file's rows or, if reading them raises, none."""
        name = name.encode(errors="replace").decode()
        source = fingerprint(name) >> 24  # each row repeats it, so it is kept short
        with self._connection as connection:
            connection.execute("BEGIN")
            connection.execute("INSERT INTO new_sources VALUES (?, ?)", (source, name))
            connection.executemany(
                "INSERT INTO new_clues VALUES (?, ?, ?, ?, ?, ?)",
                ((_identity(r), r.answer, r.clue, source, r.date, r.puzzle) for r in clues),
            )
            rows = ((*row, source) for row in listed)
            connection.executemany("INSERT INTO new_words VALUES (?, ?, ?)", rows)

    def commit(self) -> Totals:
        """Add the rows in one transaction, and say how many were new."""
        with self._connection as connection:
            connection.execute("BEGIN IMMEDIATE")
            if not _version(connection):
                for table in _TABLES:
                    connection.execute(table)
                connection.execute("INSERT INTO revision VALUES ('')")
                connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            clues = connection.execute(
                "INSERT OR IGNORE INTO clues SELECT * FROM new_clues ORDER BY id"
            ).rowcount
            listed = connection.execute(
                """INSERT INTO words SELECT answer, max(score), source FROM new_words
                GROUP BY answer ON CONFLICT DO UPDATE
                SET score = excluded.score, source = excluded.source WHERE excluded.score > score"""
            ).rowcount
            if clues or listed:
                connection.execute("INSERT OR IGNORE INTO sources SELECT * FROM new_sources")
                connection.execute("UPDATE revision SET token = ?", (secrets.token_hex(8),))
        return Totals(clues, listed)


def _identity(row: ClueRow) -> int:
    """A clue that comes again in another puzzle is another row: repeats are evidence."""
    origin = str(row.puzzle) if row.puzzle else f"{row.publication} {row.date}"
    return fingerprint(origin, row.answer, wording(row.clue))


@contextmanager
def adding() -> Iterator[Batch]:
    try:
        home().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CluewiseError(f"can't make the folder {home()}: {error.strerror}.") from error
    with _connected(archive_path()) as connection:
        yield Batch(connection)
