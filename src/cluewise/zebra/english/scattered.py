"""The values of a logic grid that scatters some among its clues, as American magazines do.

They are taken only if just enough of a kind turn up.
"""

import itertools
import re
from collections.abc import Iterator, Sequence

from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.amounts import UNITS
from cluewise.zebra.english.first_names import FIRST_NAMES
from cluewise.zebra.english.layout import Sentence
from cluewise.zebra.english.mentions import Lexicon, Listing
from cluewise.zebra.english.words import folded, is_number, singular, stem, tokens, words_of
from cluewise.zebra.puzzle import Attribute

_ONE_IS = re.compile(r"\(one\b[^()]*|^One\b[^,]*|\b(?:including|one of them) [^,.()]*")
_AND_OTHERS = re.compile(r"\b[A-Z][a-z]+(?= and (?:\w+ ){1,4}?(?:other|of|\w+s\b))")
_TITLES = {"mr", "mrs", "ms", "miss", "dr", "surnamed"}
_BEFORE_A_PLACE = {"to", "from", "in", "at", "visited", "toured", "explored"}
_DIFFERENT = re.compile(r"\b(?:different|one) ([a-z]+)\b")


def scattered(sentences: Sequence[Sentence], known: Sequence[Listing], rows: int) -> list[Listing]:
    story = " ".join(s.text for s in sentences if not s.itemised)
    asides = [found for s in sentences if not s.itemised for found in _ONE_IS.findall(s.text)]
    said = [*_AND_OTHERS.findall(story)[:1], *asides, *(s.text for s in sentences if s.itemised)]
    for aside in asides:
        story = story.replace(aside, "")
    told, lexicon = {stem(word) for word in words_of(story)}, Lexicon(known)
    unlisted = [_less_values(tokens(text), lexicon) for text in said]
    first, last = _names(unlisted)
    things = [*dict.fromkeys(t for words in unlisted for t in _things(words, told))]
    ends = (word for words in unlisted[: len(asides) + 1] for word in words[-1:] if word.islower())
    things += [w for w in ends if w not in v.KNOWN and w not in " ".join(things) and w.isalpha()]
    if len(things) < rows == len(first) == len(things + last):  # "yoga, pottery and Spanish"
        things, last = things + last, []
    nouns = [
        noun
        for noun in _DIFFERENT.findall(story)
        if not any(lexicon.is_title(at, noun) for at in range(len(known)))
    ]
    title = next((noun for noun in nouns if noun not in v.KNOWN - v.CATEGORIES), "thing")
    lists = {"name": first + last, "first name": first, "surname": last, singular(title): things}
    places = _places(unlisted, last)
    if len(first + last) == rows:
        del lists["first name"], lists["surname"]
    elif len(places) == rows:
        people = [name for name in first + last if name not in places]
        lists |= {"name": people, "surname": [n for n in last if n not in places], "place": places}
        lists["first name"] = first if len(people) > rows else []
        lists["surname"] = lists["surname"] if len(people) > rows else []
    return [
        Listing(Attribute(name, tuple(each))) for name, each in lists.items() if len(each) == rows
    ]


def _less_values(written: list[str], lexicon: Lexicon) -> list[str]:
    for mention in reversed(lexicon.find(written)):
        written[mention.start : mention.stop] = [","]
    return written


def _names(sentences: list[list[str]]) -> tuple[list[str], list[str]]:
    """First names, and surnames."""
    pairs = [pair for written in sentences for pair in zip(["", *written], written, strict=False)]
    pairs = [(folded(before), word) for before, word in pairs if word.istitle() and word[1:]]
    names = dict.fromkeys(
        word
        for before, word in pairs
        if folded(word) not in _TITLES and (before or folded(word) not in v.KNOWN | {"someone"})
    )
    titled = {word for before, word in pairs if before in _TITLES}
    first = [name for name in names if folded(name) in FIRST_NAMES and name not in titled]
    return first, [name for name in names if name not in first]


def _places(sentences: list[list[str]], names: list[str]) -> list[str]:
    """Those of `names` that someone goes to or comes from."""
    pairs = (pair for written in sentences for pair in itertools.pairwise(written))
    reached = {word for before, word in pairs if before in _BEFORE_A_PLACE}
    return [name for name in names if name in reached]


def _things(written: list[str], told: set[str]) -> Iterator[str]:
    """Nouns that the story doesn't use, and that nothing more is said of."""
    for at, word in enumerate(written):
        if word.lower() not in ("a", "an", "the"):
            continue
        run = []
        for following in written[at + 1 : at + 3]:
            is_new = following not in v.KNOWN - v.PLACES and stem(following) not in told
            is_new &= following not in UNITS
            if not (following.islower() and is_new and not is_number(following)):
                break
            run.append(following)
        after = written[at + 1 + len(run) :][:1]
        described = word.lower() == "the" and after in (["who"], ["that"], ["to"], ["of"], ["with"])
        if run and not described and not run[0].endswith("est"):
            yield " ".join(run)
