"""From a riddle's text to its puzzle."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from cluewise.core.errors import PuzzleError
from cluewise.core.wording import counted, quoted
from cluewise.zebra.clues import Clue
from cluewise.zebra.english.draft import Draft
from cluewise.zebra.english.guessing import guessed
from cluewise.zebra.english.layout import Sentence, checked_length, sentences_of
from cluewise.zebra.english.listings import listings_in
from cluewise.zebra.english.mentions import Lexicon, Listing
from cluewise.zebra.english.names import with_sexes
from cluewise.zebra.english.scattered import scattered
from cluewise.zebra.english.scene import (
    in_a_row,
    is_stray_order,
    scene_of,
    stated_houses,
    stated_places,
    tells_of_an_order,
)
from cluewise.zebra.english.sorting import as_told, sorted_out
from cluewise.zebra.english.unlisted import unlisted
from cluewise.zebra.english.usage import with_usage
from cluewise.zebra.english.words import tokens, typed, words_of
from cluewise.zebra.puzzle import Question, Zebra, check_clue_count, check_table
from cluewise.zebra.unread import Rewordings, UnreadCluesError


def read_riddle(text: str, rewordings: Rewordings) -> Zebra:
    """Raises `PuzzleError`, naming any clue that can't be read."""
    sentences = sentences_of(text)
    check_clue_count(sum(sentence.itemised for sentence in sentences))
    listings, rest, listing = listings_in(sentences)
    tried: list[Draft] = []
    faults: list[PuzzleError] = []
    for lists in _choices_of_lists(sentences, listings, rest):
        try:
            drafts = _drafts(lists, rest, listing, rewordings)
            tried += drafts
            return _first_read(drafts)
        except PuzzleError as error:
            faults.append(error)
    if puzzle := guessed(tried):
        return puzzle
    # Lists that were pieced together count only if they leave fewer clues unread.
    unread = [fault for fault in faults if isinstance(fault, UnreadCluesError)]
    raise min(unread, key=lambda error: len(error.clues)) if unread[:1] == faults[:1] else faults[0]


def with_english(
    puzzle: Zebra,
    clues: Sequence[Clue | str],
    questions: Sequence[Question | str],
    rewordings: Rewordings,
) -> Zebra:
    """`puzzle` with these clues and questions, any of which may be a sentence."""
    lexicon = Lexicon([Listing(attribute) for attribute in puzzle.attributes])
    said = [checked_length(typed(each)) for each in (*clues, *questions) if isinstance(each, str)]
    scene = scene_of(puzzle.houses, ["house"], said, lexicon.measures)
    sentences = [Sentence(typed(clue)) if isinstance(clue, str) else clue for clue in clues]
    asked = [typed(each) if isinstance(each, str) else each for each in questions]
    draft = Draft(lexicon, replace(scene, free=puzzle.grid), sentences, asked, rewordings)
    return guessed([draft]) or draft.puzzle()


def _choices_of_lists(
    sentences: list[Sentence], listings: list[Listing], rest: list[Sentence]
) -> Iterator[list[Listing]]:
    """Those that it spells out. Then, since some leave lists to the clues, those with more."""
    if not listings:
        stated = stated_houses([sentence.text for sentence in sentences])
        if not (inferred := unlisted(rest, stated)):
            raise PuzzleError('it has no list of values. Add one, as in "Pets: cat, dog, fish".')
        yield inferred
        return
    check_table(tuple(each.attribute for each in listings))
    listed = len(listings[0].attribute.values)
    counts = stated_places([sentence.text for sentence in rest if not sentence.itemised])
    if counts and listed not in counts:
        raise PuzzleError(
            f"it speaks of {counts[0]} places, but {quoted(listings[0].attribute.name)} has "
            f"{counted(listed, 'value')}."
        )
    yield listings
    pieced = [scattered(sentences, listings, listed)]
    with suppress(PuzzleError):
        more = unlisted(rest, listed, listings)
        has_gaps = any(value.startswith("(") for each in more for value in each.attribute.values)
        pieced.insert(has_gaps, more)
    yield from ([*listings, *more] for more in pieced if more)


def _drafts(
    listings: list[Listing], sentences: list[Sentence], listing: list[str], rewordings: Rewordings
) -> list[Draft]:
    """One for each scene that it may be set in, the likeliest first."""
    check_table(tuple(each.attribute for each in listings))
    texts = [sentence.text for sentence in sentences]
    lexicon = Lexicon(with_sexes(with_usage(listings, texts), " ".join([*listing, *texts])))
    clues, questions, prose = sorted_out(sentences, lexicon)
    houses = len(listings[0].attribute.values)
    frames = [_without_values(clue.text, lexicon) for clue in clues]
    scene = scene_of(houses, [*listing, *prose], frames, lexicon.measures)
    cues, cast = frozenset().union(*lexicon.cues), frozenset(words_of(" ".join(prose)))
    scene = replace(scene, headings=lexicon.headings, cues=cues, cast=cast)
    scenes = [scene]
    is_ranked = any(measure.kind == "rank" for measure in lexicon.measures)
    if tells_of_an_order([*listing, *prose], frames):
        # A list of places is the order that it tells of.
        scenes.insert(1 - is_ranked, replace(scene, free=True) if is_ranked else scene.in_order())
    if not scene.free and not in_a_row(" . ".join([*listing, *prose, *frames])):
        scenes.insert(0 if is_stray_order(frames) else 1, replace(scene, free=True))
    elif not scene.free and lexicon.measures and not in_a_row(" . ".join(frames)):
        scenes.append(replace(scene, free=True))  # its "in a row" may be only story
    return [
        Draft(lexicon, each, as_told(clues, lexicon) if each.free else clues, questions, rewordings)
        for each in scenes
    ]


def _first_read(drafts: list[Draft]) -> Zebra:
    faults, unplaced = [], []
    for draft in drafts:
        try:
            puzzle = draft.puzzle()
        except UnreadCluesError as error:
            faults.append(error)
            continue
        # A queue in the story is no row, if no clue says where anyone is in it.
        if puzzle.grid or any(clue.needs_houses() for clue in puzzle.clues):
            return puzzle
        unplaced.append(puzzle)
    if unplaced:
        return unplaced[0]
    raise min(faults, key=lambda error: len(error.clues))


def _without_values(sentence: str, lexicon: Lexicon) -> str:
    written = tokens(sentence)
    for mention in reversed(lexicon.find(written)):
        written[mention.start : mention.stop] = ["value"]
    return " ".join(written)
