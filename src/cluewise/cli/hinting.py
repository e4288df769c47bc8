"""`cluewise hint`."""

import itertools
from typing import Annotated, Literal

import typer

from cluewise.cli import flags
from cluewise.cli.console import emit, say, warn
from cluewise.cli.solving import exit_status
from cluewise.core.errors import CluewiseError


def hint(
    source: Annotated[str, typer.Argument(metavar="INPUT", help=flags.INPUT_HELP)],
    progress: Annotated[
        str | None,
        typer.Option(metavar="GRID", help="Your entries or pencil marks, typed or as a file."),
    ] = None,
    level: Annotated[
        Literal["nudge", "rule", "answer"],
        typer.Option(help="Where to look, which idea applies, or all of it."),
    ] = "answer",
    slot: Annotated[str | None, typer.Option(help="A crossword's slot, such as 17A.")] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Check a crossword's entries against the file's key.")
    ] = False,
    kind: flags.Kind = None,
    as_json: flags.Json = False,
) -> None:
    """Show the next step, and no more."""
    from cluewise import solving
    from cluewise.cli.inputs import keyed_puzzles, text_of
    from cluewise.core.hint import Level

    if source == progress == "-":
        raise CluewiseError("standard input can hold the puzzle or --progress, but not both.")
    first = list(itertools.islice(keyed_puzzles([source], kind), 2))
    if len(first) > 1:
        warn(f"There are several puzzles here. This hint is for the first, {first[0][0].source}.")
    statuses = []
    for puzzle, key in first[:1]:
        if check and key is None and puzzle.kind == "crossword":
            raise CluewiseError(f"{puzzle.source} has no key to check against. Leave out --check.")
        found = solving.hint(
            puzzle, progress=progress and text_of(progress), slot=slot, key=key if check else None
        )
        statuses.append(found.status)
        if as_json:
            emit({"source": puzzle.source, "kind": puzzle.kind} | found.to_dict(Level(level)))
            continue
        if found.steps:
            say(found.text(Level(level)))
        if found.message:
            say(f"{puzzle.source}: {found.message}")
    raise typer.Exit(exit_status(statuses))
