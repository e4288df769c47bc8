"""From a command's arguments to puzzles."""

import io
import itertools
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from cluewise.core.errors import CluewiseError
from cluewise.core.puzzle import Keyed
from cluewise.reading import read_keyed, read_stream

_TYPED_KENKEN = re.compile(r"\d+[a-z]*:[_a-z0-9]+,")
_TYPED_CELL = re.compile(r"[0-9._*…]")
_FILE_NAME = re.compile(r"[^=]*\w\.(?:txt|[ct]sv|json|sd[km]|i?puz)", re.I)


def keyed_puzzles(inputs: Iterable[str], kind: str | None) -> Iterator[Keyed]:
    # A list, so that a missing file is refused before any work is done.
    return itertools.chain.from_iterable([_read(argument, kind) for argument in inputs])


def text_of(argument: str) -> str:
    """A file's text, standard input's for `-`, or the argument itself if it names no file."""
    from cluewise.core.document import Document

    if argument == "-":
        return Document.from_stream("<stdin>", sys.stdin.buffer).text
    if not _exists(argument):
        if _FILE_NAME.fullmatch(argument):
            raise CluewiseError(f"{argument}: no such file.")
        return argument
    with Path(argument).open("rb") as stream:
        return Document.from_stream(argument, stream).text


def refuse_to_overwrite(inputs: Iterable[str], output: Path | None) -> None:
    if output and output.exists() and any(_exists(i) and output.samefile(i) for i in inputs):
        raise CluewiseError(f"{output} is an input, and would be lost. Choose another name for -o.")


def _read(argument: str, kind: str | None) -> Iterator[Keyed]:
    if argument == "-":
        return read_stream("<stdin>", sys.stdin.buffer, kind=kind)
    if not _exists(argument) and _TYPED_KENKEN.match(argument):
        return read_stream("<typed>", io.BytesIO(os.fsencode(argument)), kind=kind or "kenken")
    if not _exists(argument) and _is_typed_sudoku(argument):
        return read_stream("<typed>", io.BytesIO(os.fsencode(argument)), kind=kind or "sudoku")
    return read_keyed(argument, kind=kind)


def _exists(argument: str) -> bool:
    # Path.exists raises on a name as long as a typed 16×16.
    return os.path.exists(argument)  # noqa: PTH110


def _is_typed_sudoku(argument: str) -> bool:
    cells = len(_TYPED_CELL.findall(argument))
    return (
        cells >= 12
        and cells > len(argument) / 4
        and not re.search(r"[h-wyz]{2}|\.[a-z]{2,7}$", argument)
    )
