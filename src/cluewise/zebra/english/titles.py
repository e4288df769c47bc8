"""What to call a list of values, where the riddle gives it no heading."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from cluewise.zebra.english import amounts as a
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.first_names import FIRST_NAMES
from cluewise.zebra.english.knowledge import CATEGORY_OF, SIGN_OF
from cluewise.zebra.english.words import NUMBERS, ORDINAL, ORDINALS, folded, singular, words_of

_BEFORE_A_TITLE = {"different", "unique", "distinct", "favorite", "same"}
_NOT_IN_A_TITLE = (v.KNOWN - v.CATEGORIES - v.SUSPECT - {"child", "children"}) | v.GENERAL
_NOT_IN_A_TITLE |= {"kind", "kinds", "type", "types", "sort", "brand", "brands", "something"}
_NOT_IN_A_TITLE |= {"everybody", "these", "possible", "available", "number", "numbers", "variety"}
_NOT_IN_A_TITLE |= {*NUMBERS, *ORDINALS, "through", "this", "follows", "now", "namely", "order"}
# No list of words is called by these.
_OF_FIGURES = {singular(unit) for unit in a.UNITS} | {"age", "price", "time", "number", "apiece"}
_SAID_OUTRIGHT = (
    (r".*\b(?:(?:last|family) names?|surnames?|surnamed)(?: \S+){0,3} …", "surname"),
    (r".*\bfirst names?(?: \w+){0,2} …", "first name"),
    (
        r".*… (?:years? )?(?:old|of age)|.*\b(?:aged|ages?|turn(?:ing|ed|s)?)"
        r"(?: of the \w+)?(?: range from| are"
        r"| were| of)? … ",
        "age",
    ),
    (r".*… (?:\w+ )?(?:tall|high)\b", "height"),
    (r".*… (?:\w+ )?long\b", "length"),
    (r".*\bweigh\w*(?: in at)? …", "weight"),
)
_BY_THEIR_FORM = (
    (f" (?:{a.WEEKDAYS.replace(' ', '|')})s?", "day"),
    (f" (?:{a.MONTHS.replace(' ', '|')})", "month"),
    (a.CLOCK, "time"),
    (a.DATE, "date"),
    (r" (?:1\d|20)\d\d", "year"),
)


def is_label(heading: str) -> bool:
    """Whether it can stand as a title just as it is."""
    words = words_of(heading)
    grammar = v.DETERMINERS | v.GENERAL | v.FINITE - v.CATEGORIES | {"they", ",", "and", *NUMBERS}
    return len(words) == 1 or (0 < len(words) <= 3 and grammar.isdisjoint(words))


def title_of(before: str, values: Sequence[str], after: str, named: bool) -> str:
    """From the words on either side of the list. `named` if the people have names already."""
    words, following = words_of(before.rpartition(")")[2].rstrip(" ,:–—(")), words_of(after)[:3]
    texts = [" " + " ".join(words_of(value)) for value in values]
    for pattern, title in _SAID_OUTRIGHT:
        fits = "name" in title or re.match(a.QUANTITY, texts[0])
        if fits and re.match(pattern, " ".join([*words, "…", *following, ""])):
            return title
    if all(words_of(value)[:1] in (["mr"], ["mrs"], ["ms"], ["miss"], ["dr"]) for value in values):
        return "surname" if named else "name"
    for pattern, title in _BY_THEIR_FORM:
        if all(re.fullmatch(pattern, text) for text in texts):
            return title
    if re.fullmatch(a.CLOCK, texts[-1]) or (words[-1:] == ["at"] and "." in texts[0]):
        return "time"
    people = sum(value.istitle() and folded(value.split()[0]) in FIRST_NAMES for value in values)
    if not named and 2 * people >= len(values):
        return "name"
    nouns = _nouns(words)
    if all(re.fullmatch(f"(?: {ORDINAL}|{a.QUANTITY})", text) for text in texts):
        return _of_figures(nouns, words, texts[0], following)
    guesses = _titles_of_words(nouns, words, values, following, named)
    return next(title for title in guesses if _OF_FIGURES.isdisjoint(title.split()[-1:]))


def _titles_of_words(
    nouns: list[tuple[str, bool]],
    words: list[str],
    values: Sequence[str],
    following: list[str],
    named: bool,
) -> Iterator[str]:
    """The likeliest first."""
    kinds = Counter(CATEGORY_OF.get(singular(folded(value.split()[-1]))) for value in values)
    kind, members = next(((k, n) for k, n in kinds.most_common() if k), ("", 0))
    if kind == "pet" and not any(SIGN_OF.get(word) == "pet" for word in words):
        kind = "animal"
    yield from [noun for noun, is_marked in nouns if is_marked][-1:]
    if words[-2:-1] == ["different"]:
        yield singular(words[-1])
    capitals = all(value[0].isupper() for value in values)
    is_subject = words[-1:] in (["are"], ["were"], ["include"], ["included"])
    if (
        is_subject
        and len(words) == 3
        and words[1] not in v.PEOPLE
        and singular(words[1]) != words[1]
    ):
        yield singular(words[1])  # "The guides are"
    if is_subject and nouns and len(words) <= 5 and (named or not capitals):
        yield nouns[-1][0]
    if capitals and words[-1:] in (["from"], ["in"], ["to"], ["at"]):
        yield "location"
    yield from [noun for noun, _ in nouns if noun.split()[-1] in v.CATEGORIES][-1:]
    if members == len(values) and words[-1:] != ["named"]:
        yield "country" if kind == "nationality" and words[-1:] == ["to"] else kind
    if 2 * members >= len(values) and not capitals:
        yield kind
    yield from [
        SIGN_OF[word] for word in words[-4:] if word in SIGN_OF and not word.startswith("ke")
    ][-1:]
    is_object = not (v.HAVING | v.PREPOSITIONS).isdisjoint(words[-1:])
    if not named and (capitals or (not is_object and v.PEOPLE.issuperset(words[-1:]))):
        yield "name"
    yield from (singular(word) for word in following[:1] if singular(word) != word)
    if nouns and words[-1] in (*nouns[-1][0].split(), f"{nouns[-1][0]}s"):
        yield nouns[-1][0]
    yield "attribute"


def _nouns(words: list[str]) -> list[tuple[str, bool]]:
    """Each run of words that might be a title, and whether "different" or the like leads to it."""
    found, marked = [], False
    for skipped, group in itertools.groupby(words, _is_skipped):
        run = list(group)
        if not skipped:
            found.append((" ".join(map(singular, run)), marked))
        marked = skipped and not _BEFORE_A_TITLE.isdisjoint(run)
    return found


def _is_skipped(word: str) -> bool:
    return word in _NOT_IN_A_TITLE or not word.isalpha() or (word.endswith("ed") and len(word) > 5)


def _of_figures(
    nouns: list[tuple[str, bool]], words: list[str], first: str, following: list[str]
) -> str:
    counted = [
        word for word in following[:1] if word in a.UNITS | v.PLACES or not _is_skipped(word)
    ]
    if counted and (counted[0] in v.PLACES or re.fullmatch(f" {ORDINAL}", first)):
        return "place" if counted[0] == "prize" else singular(counted[0])
    if words[-2:-1] == ["different"] and words[-1] in v.PLACES:
        return singular(words[-1])
    marked = [noun for noun, is_marked in nouns if is_marked and noun != "amount"]
    if marked and not marked[-1].endswith("ly") and not (counted and marked[-1] in a.UNITS):
        return marked[-1]
    if first.split()[0] in "$£€¥":
        return "price"
    if words[-1:] in (["nos"], ["numbers"], ["numbered"]) and not v.PLACES & {*words[-3:]}:
        return "number"
    places = [singular(word) for word in words[-4:] if word in v.PLACES]
    if re.fullmatch(f" {ORDINAL}", first) and not places:
        return "place"
    return [*counted, *places[-1:], *(noun for noun, _ in nouns[-1:] if noun != "child"), "number"][
        0
    ]
