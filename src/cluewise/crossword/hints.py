"""The next thing for a player to see."""

import re

from cluewise.core.errors import CluewiseError
from cluewise.core.hint import Hint
from cluewise.core.method import Options
from cluewise.core.puzzle import Key
from cluewise.core.result import Status, Step
from cluewise.core.wording import listed, quoted
from cluewise.crossword.cryptic.explaining import Explanation, explain
from cluewise.crossword.cryptic.grids import WordplayAdviser, adviser_for
from cluewise.crossword.explaining import Explainer
from cluewise.crossword.filling import SECONDS, SURE, Fill, fill
from cluewise.crossword.lexicon import load_library
from cluewise.crossword.numbering import runs, split_into
from cluewise.crossword.progress import with_progress
from cluewise.crossword.puzzle import Crossword, Place, Rows, Slot, reference
from cluewise.crossword.spelling import MAX_LETTERS, letters

_CHECKED = "checked against the puzzle's key."
_SLOT_NAME = re.compile(r"([ad]?)(\d+)[ -]*(?:(a)(?:c|cross)?|(d)(?:n|own)?)?\.?", re.I)


def hint(puzzle: Crossword, progress: str | None, slot: str | None, key: Key | None = None) -> Hint:
    """With a `key`, the entries and the hint itself are checked against it."""
    if progress is not None:
        puzzle = with_progress(puzzle, progress)
    asked = puzzle.slots if slot is None else (_slot_named(puzzle, slot),)
    true = key.solution if key is not None and isinstance(key.solution, list) else None
    if true and (wrong := _against_the_key(puzzle, true, asked)):
        return wrong
    known = {place for place in puzzle.places() if puzzle[place].prefilled or puzzle[place].entry}
    unfinished = [each for each in asked if not known.issuperset(each.squares)]
    full = "the grid is full" if slot is None else f"{asked[0].name} is full"
    if true and not unfinished:
        return Hint(Status.FILLED, message=f"{full}, and it matches the puzzle's key.")
    library = load_library()
    engine = adviser_for(puzzle, library)
    found = fill(puzzle, library, Options().deadline(SECONDS), [engine] if engine else [])
    if not found.finished:
        return Hint(Status.UNSOLVED, message=f"time ran out after {SECONDS:g} s.")
    if not true and (wrong := _against_the_fill(puzzle, found, asked, engine)):
        return wrong
    if not unfinished:
        return Hint(Status.FILLED, message=f"{full}, and nothing in it is clearly wrong.")
    rows = true or found.rows
    # A hint never rests on a letter of the player's that the fill has changed.
    known = {(r, c) for r, c in known if puzzle[r, c].entry in ("", rows[r][c])}
    explainer, told = Explainer(puzzle, found, library), _explanations(engine, unfinished, rows)

    def promise(each: Slot) -> tuple[bool, bool, bool, float]:
        right, checked = (
            each.read(rows) == each.read(found.rows),
            each in told and told[each].checked,
        )
        sure = true is not None or explainer.confidence(each) >= SURE
        return right, sure, checked, explainer.ease(each, known)

    best = max(unfinished, key=promise)
    if best.read(rows) == best.read(found.rows):
        step = explainer.step(best, known)
    else:
        step = _from_the_key(best, rows, known, told.get(best))
    chances = dict.fromkeys(best.squares, 1.0) if true else found.chances
    gentler = _gentler(best, told.get(best), _one_letter(best, rows, chances, known))
    return Hint(Status.FILLED, [step], *gentler, message=_CHECKED if true else None)


def _explanations(
    engine: WordplayAdviser | None, slots: list[Slot], rows: Rows
) -> dict[Slot, Explanation]:
    if engine is None:
        return {}
    answers = {slot: letters(slot.read(rows)) for slot in slots if slot in engine.opinions}
    return {
        slot: explain(engine.knowledge, slot.clue, answer)
        for slot, answer in answers.items()
        if 0 < len(answer) <= MAX_LETTERS
    }


def _gentler(slot: Slot, told: Explanation | None, one_letter: str) -> tuple[str, str]:
    """The nudge, and the rule. For a cryptic clue they are its definition, and its device."""
    look = f"Look at {slot.name}, {quoted(slot.printed, 120)}."
    if told is None or not told.nudge:
        return look, one_letter
    return f"{look} {told.nudge}", f"{look} {told.nudge} {told.device_hint or one_letter}"


def _from_the_key(slot: Slot, true: Rows, known: set[Place], told: Explanation | None) -> Step:
    text = f"{slot.name}, {quoted(slot.printed, 120)}, is {slot.read(true)} in the puzzle's key"
    text += f": {told.text}." if told and told.checked else ". cluewise can't say why."
    placed = {reference((r, c)): true[r][c] for r, c in slot.squares if (r, c) not in known}
    return Step("key", text, set=placed)


def _slot_named(puzzle: Crossword, name: str) -> Slot:
    """A run that a linked answer goes on into stands for that answer."""
    typed = _SLOT_NAME.fullmatch(name.strip())
    way = typed and (typed[3] or typed[4] or typed[1])
    wanted = (f"{typed[2]}{way}" if typed else name.strip()).upper()
    every_run = runs(puzzle.grid)
    named = [slot for slot in puzzle.slots if wanted in (slot.name.upper(), slot.number)]
    if len(named) > 1 and wanted.isdecimal():
        raise CluewiseError(f"say which slot: {listed((slot.name for slot in named), 'or')}.")
    if named:
        return named[0]
    for slot in puzzle.slots:
        for part in split_into(slot, every_run) or ():
            if puzzle[part.squares[0]].number + part.direction[0] == wanted:
                return slot
    raise CluewiseError(
        f"the puzzle has no slot {quoted(name)}. Name one as in {puzzle.slots[0].name}."
    )


def _against_the_key(puzzle: Crossword, true: Rows, asked: tuple[Slot, ...]) -> Hint | None:
    faults = {slot: places for slot in puzzle.slots if (places := _changed(puzzle, slot, true))}
    if not faults:
        return None
    slot = _first_to_mend(faults, asked)
    clear = [reference(place) for place in faults[slot]]
    entries = listed(f"{puzzle[place].entry} in {reference(place)}" for place in faults[slot])
    text = f"In {slot.name}, rub out the {entries}: the puzzle's key differs."
    step = Step("wrong entry", text, [slot.name], clear=clear)
    rule = f"The entry in {clear[0]} is wrong."
    return Hint(Status.FILLED, [step], f"Check {slot.name}.", rule, _CHECKED)


def _changed(puzzle: Crossword, slot: Slot, rows: Rows) -> list[Place]:
    """As in solving apps, its first letter stands for a rebus."""
    return [
        (r, c)
        for r, c in slot.squares
        if puzzle[r, c].entry not in ("", rows[r][c], rows[r][c][:1])
    ]


def _against_the_fill(
    puzzle: Crossword, found: Fill, asked: tuple[Slot, ...], engine: WordplayAdviser | None
) -> Hint | None:
    def wrong_in(slot: Slot) -> list[Place]:
        return [p for p in _changed(puzzle, slot, found.rows) if found.chances[p] >= SURE]

    # Few crossings can speak against an entry in a cryptic, but its own wordplay can.
    certain = engine.certainties() if engine else ()
    for slot, answer, chance in sorted(certain, key=lambda each: each[0] not in asked):
        if len(answer) == len(slot.squares):
            pairs = zip(slot.squares, answer, strict=True)
            if places := [p for p, letter in pairs if puzzle[p].entry not in ("", letter)]:
                return _wrong_entry(puzzle, slot, places, answer, chance)
    faults = {slot: places for slot in puzzle.slots if (places := wrong_in(slot))}
    if not faults:
        return None
    places = faults[slot := _first_to_mend(faults, asked)]
    return _wrong_entry(puzzle, slot, places, slot.read(found.rows), found.chances[places[0]])


def _first_to_mend(faults: dict[Slot, list[Place]], asked: tuple[Slot, ...]) -> Slot:
    """A fault anywhere comes before a hint, and one in an asked slot before any other."""
    return max(faults, key=lambda each: (each in asked, len(faults[each])))


def _wrong_entry(
    puzzle: Crossword, slot: Slot, places: list[Place], likelier: str, chance: float
) -> Hint:
    name, clear = reference(places[0]), [reference(place) for place in places]
    text = (
        f"The {puzzle[places[0]].entry} in {name} looks wrong: {slot.name} is likelier to be "
        f"{likelier}. Rub out what doesn't fit that."
    )
    step = Step("wrong entry", text, [slot.name], clear=clear, confidence=round(chance, 4))
    return Hint(Status.FILLED, [step], f"Check {slot.name}.", f"The entry in {name} looks wrong.")


def _one_letter(slot: Slot, rows: Rows, chances: dict[Place, float], known: set[Place]) -> str:
    """Gives away the surest square that the player lacks."""
    lacking = [place for place in slot.squares if place not in known]
    row, column = place = max(lacking, key=lambda each: round(chances[each], 2))
    verb = "is" if chances[place] >= SURE else "may be"
    position = slot.squares.index(place) + 1
    return f"Letter {position} of {slot.name} {verb} {rows[row][column]}."
