"""`cluewise clue` and `cluewise index`."""

import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NoReturn, TypeAlias

import typer

from cluewise.cli import flags
from cluewise.cli.console import emit, progress, say, warn
from cluewise.core.errors import CluewiseError
from cluewise.core.wording import counted

if TYPE_CHECKING:
    from cluewise.core.hint import Level
    from cluewise.crossword.anagrams import Rack
    from cluewise.crossword.enumeration import Shape
    from cluewise.crossword.lookup import Answer

_ANSWERS, _MATCHES = 10, 100  # listed for a clue, and for a pattern alone

_Model: TypeAlias = Callable[["list[Answer]"], "list[Answer]"]  # adds a language model's answers


def clue(
    text: Annotated[
        str, typer.Argument(metavar="TEXT", help='The clue, or "" to list what fits the pattern.')
    ] = "",
    pattern: Annotated[
        str | None,
        typer.Argument(
            metavar="[PATTERN]",
            help="5, 5,4, 3-6 or P...H,L..E. Not needed if the clue ends like (5,4).",
        ),
    ] = None,
    cryptic: Annotated[
        bool, typer.Option("--cryptic", help="Work the answer out from the clue's wordplay.")
    ] = False,
    answer: Annotated[
        str | None, typer.Option(metavar="WORD", help="Explain how a cryptic clue gives this.")
    ] = None,
    anagram: Annotated[
        str | None, typer.Option(metavar="LETTERS", help="Rearrange these letters. ? is any.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="List at most N answers: 10, or 100 with no clue."),
    ] = None,
    llm: flags.Llm = None,
    max_cost: flags.MaxCost = None,
    device: flags.Device = None,
    as_json: flags.Json = False,
    level: Annotated[
        Literal["nudge", "rule", "answer"],
        typer.Option(help="For a cryptic clue: its definition, its device too, or all of it."),
    ] = "answer",
) -> None:
    """List answers to one crossword clue, best first."""
    from cluewise.core.hint import Level
    from cluewise.crossword import lookup
    from cluewise.crossword.anagrams import Rack
    from cluewise.crossword.enumeration import Shape

    if sum(option is not None for option in (answer, anagram, llm)) > 1:
        raise CluewiseError("give only one of --answer, --anagram and --llm.")
    if llm is None and (max_cost, device) != (None, None):
        raise CluewiseError("--max-cost and --device are for a language model. Add --llm.")
    if answer is not None:
        _explain(text, pattern, answer, Level(level), as_json)
    if level != "answer" and not cryptic:
        raise CluewiseError("--level is for a cryptic clue. Add --cryptic or --answer.")
    rack = None if anagram is None else Rack.typed(anagram)
    usual = None if rack is None else Shape("." * len(rack))
    wording, shape = lookup.question(text, pattern, usual)
    if doubt := lookup.miscounted(wording, shape):
        warn(doubt)
    if rack is not None and len(rack) != len(shape):
        raise CluewiseError(
            f"--anagram has {counted(len(rack), 'letter')}, and the pattern has {len(shape)}."
        )
    if not wording and (cryptic or llm is not None):
        raise CluewiseError("--cryptic and --llm need a clue.")

    def with_the_model(own: "list[Answer]") -> "list[Answer]":
        from cluewise.assisted.lookup import with_a_model
        from cluewise.llm.client import connect

        client = connect(str(llm), max_cost=max_cost, device=device)
        return with_a_model(own, client, wording, shape, cryptic=cryptic)

    most = limit or (_ANSWERS if wording else _MATCHES)
    find = partial(_cryptic_answers, Level(level)) if cryptic else _plain_answers
    records = find(wording, shape, most + 1, rack, None if llm is None else with_the_model)
    for record in records[: most if level == "answer" else 1]:
        _show(record, as_json)
    if not records:
        warn("No word or phrase that cluewise knows fits that pattern.")
    elif len(records) > most and not wording:
        warn(f"More than {most:,} fit. Raise --limit to see them.")
    raise typer.Exit(0 if records else 1)


def _plain_answers(
    wording: str, shape: "Shape", limit: int, rack: "Rack | None", model: _Model | None
) -> list[dict[str, Any]]:
    from cluewise.crossword import lexicon, lookup

    library = lexicon.load_library()
    found = lookup.answers(library, wording, shape, limit, rack)
    if rack is not None:
        found = lookup.with_phrases(found, library, shape, rack)
    if wording and not (library.clues or model or rack):
        warn(lexicon.NO_ARCHIVE)
    return [each._asdict() for each in (model(found) if model else found)]


def _cryptic_answers(
    level: "Level",
    wording: str,
    shape: "Shape",
    limit: int,
    rack: "Rack | None",
    model: _Model | None,
) -> list[dict[str, Any]]:
    from cluewise.crossword.cryptic import answering
    from cluewise.crossword.cryptic.knowledge import load_knowledge

    knowledge = load_knowledge()
    found = answering.best_answers(knowledge, wording, shape, limit, rack)
    verdicts = answering.verdicts(knowledge, wording, model(found) if model else found)
    return [each.to_dict(level) for each in (answering.reweighed(verdicts) if model else verdicts)]


def _explain(text: str, pattern: str | None, typed: str, level: "Level", as_json: bool) -> NoReturn:
    from cluewise.crossword import lookup
    from cluewise.crossword.cryptic import answering
    from cluewise.crossword.cryptic.knowledge import load_knowledge

    answer, spaced = lookup.typed_answer(typed)
    wording, shape = lookup.question(text, pattern, spaced)
    verdict = answering.verdict_on(load_knowledge(), wording, shape, answer)
    record = verdict.to_dict(level)
    if "why" in record and not verdict.explanation.checked:
        record["why"] = "cluewise can't explain it: it finds no wordplay that checks"
    if as_json:
        emit(record)
    else:
        say(record.get("text") or f"{answer}: {record['why']}.")
    raise typer.Exit(0 if verdict.explanation.checked else 1)


def _show(record: dict[str, Any], as_json: bool) -> None:
    if as_json:
        emit(record)
    elif "text" in record:
        say(record["text"])
    else:
        say(f"{record['answer']}  {record['score']:6.1%}  {record['why']}")


def index(
    sources: Annotated[
        list[Path],
        typer.Argument(
            metavar="SOURCE...",
            help="Crosswords with keys, CSV or TSV clue lists, WORD;score lists, folders or zips.",
        ),
    ],
) -> None:
    """Add crosswords, clue lists or word lists to your archive."""
    from cluewise.crossword import archive, indexing
    from cluewise.crossword.cryptic.memory import learn_wordplay

    gc.set_threshold(100_000)  # looking for cycles among millions of rows takes seconds
    documents = indexing.building_the_dictionary(indexing.documents_at(sources))
    done = indexing.index(progress(documents, "Reading"), warn)
    if not done.files + done.skipped:
        raise CluewiseError("there are no files to index there.")
    learn_wordplay()
    skipped = f", and skipped {done.skipped:,}" if done.skipped else ""
    say(f"Read {counted(done.files, 'file')}{skipped}. Added {done.added}.")
    say(f"The archive at {archive.archive_path()} holds {done.held}.")
    raise typer.Exit(1 if done.skipped else 0)
