"""Lists within a sentence: "Ann, Bo and Cy each chose a pet (a cat, a dog or a fox)"."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from cluewise.zebra.english import amounts as a
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.knowledge import CATEGORY_OF
from cluewise.zebra.english.words import NUMBERS, ORDINAL, ORDINALS, folded, words_of

COMMA = re.compile(r",(?!\d{3}\b)|;| / | [·•] ")
LAST_OF_LIST = re.compile(r"(?:^| )(?:and|or|&) ", re.I)
IN_ANY_ORDER = re.compile(
    r",? (\()?(?:but |though |although )?(?:not necessarily (?:listed |respectively)?|not "
    r"(?=in that order)"
    r"|in (?:some|no particular|any|random|alphabetical) order|in one order or another)"
    r"(?:in (?:that|this|the) order(?: given| listed)?)?(?(1)\)|,?)",
    re.I,
)

_PART = re.compile(r"(?:[^;:()\[\]{}–—]|(?<=\d)[:–](?=\d))+")
_CHUNK = re.compile(r"(?:[^,]|,(?=\d{3}\b))+")
_HOURS = re.compile(r"\b(\d\d?):00(?: ?[ap]\.?m\.?)? (?:to|through|until) (\d\d?):00")
_RANGE = re.compile(
    r"\b(\w+)(?: through| thru| +to|"
    r"(?<=\d) ?[-–]) ?(\w+)\b",
    re.I,
)
_SUMS = re.compile(r"(?:between|from) ([$£€])(\d\d?) (?:and|to) \1(\d\d?)\b(?![.,]\d)")
_STARTING = re.compile(
    r"(\w+) (?:successive|consecutive) \w+,? \(?(?:starting|beginning) (?:on |in |with )?(\w+)"
)
_GROUP = re.compile(
    r"\b(?:wom[ae]n|m[ae]n|girls?|boys?|sisters?|brothers?|ladies|gentlemen)\W+"
    r"(?:named |called |are |were )?"
    r"((?:[A-Z][a-z]+(?:, and |, | and ))*[A-Z][a-z]+)"
)
_GROUP_NAMED_AFTER = re.compile(
    r"((?:[A-Z][a-z]+(?:, and |, | and ))*[A-Z][a-z]+) "
    r"(?:\(|are )(?:the )?(?:women|men|girls|boys)\b"
)
_ANOTHER = "(?:one|another|the other|(?:a|the) (?:second|third|fourth|fifth|sixth|last))"
_ITEM = r"(?:(?! and )[^,]|,(?=\d{3}\b))+"
_ONE_BY_ONE = re.compile(
    rf"\b(?:[Oo]ne|[Tt]he first) {_ITEM}(?:(?:,| and|, and) {_ANOTHER} {_ITEM}){{2,}}"
)
_IN_A_SERIES = rf"(?:{'|'.join(f'{a.WEEKDAYS} {a.MONTHS}'.title().split())}|[$£€]?\d+(?:[.:]\d\d)?)"
_UNJOINED = re.compile(rf"{_IN_A_SERIES}(?:, {_IN_A_SERIES}){{2,}}\b")
_SHORT = r"[\w'-]+(?: [\w'-]+){0,2}"
_AFTER_ARE = re.compile(
    rf"(?:(?<= are )|(?<= were )){_SHORT}(?:, {_SHORT}){{2,}}?(?=(?:, one each)?\W*$)"
)
_FIGURES = re.compile(rf"(?: #)?(?:{a.CLOCK}|{a.DATE}| {ORDINAL}|(?! an? | the ){a.QUANTITY})")
_SERIES = (
    a.WEEKDAYS.title().split(),
    a.MONTHS.title().split(),
    [*ORDINALS],
    ["1st", "2nd", "3rd", *(f"{n}th" for n in range(4, 16))],
    [*NUMBERS],
    [str(number) for number in range(2100)],
)
_LEADING = v.DETERMINERS | v.PREPOSITIONS
_BEFORE_A_VALUE = v.DETERMINERS | {"called", "named", "namely"}
_NEVER_IN_A_VALUE = v.FINITE - v.NOUNS | v.RELATIVES | v.GENERAL | {"not", "they", "he", "she"}
_BOUNDS = _LEADING | _NEVER_IN_A_VALUE | v.BEING - v.NOUNS | {"either", "and", "or", "namely"}
_BOUNDS |= {"but", "though", "respectively", "this", "last", "were", "include", "included"}
_TITLES = {"messrs", "mr.", "mrs.", "ms.", "miss", "dr.", "mr", "mrs", "ms", "dr"}
_FORMS_OF_ADDRESS = {"aunt", "auntie", "uncle", "cousin", "grandma", "grandpa", "granny", "nana"}
_FORMS_OF_ADDRESS |= {"sir", "lady", "lord", "captain", "colonel", "major", "professor", "father"}
_LONGEST = 4  # words in a value


class Run(NamedTuple):
    start: int
    stop: int
    values: tuple[str, ...]
    set_off: bool = False  # by brackets, dashes or a colon, so that it is surely a list


def runs_in(sentence: str, elsewhere: str) -> list[Run]:
    """`elsewhere` is the rest of the riddle's words, which show where a value starts and stops."""
    found: list[Run] = []
    for part in _PART.finditer(sentence):
        chunks = [*_CHUNK.finditer(sentence, part.start(), part.end())]
        opened = part.start() > 0 and sentence[part.start() - 1] not in ")]}"
        if opened and (values := _whole([chunk[0] for chunk in chunks])):
            stop = sentence.find(values[-1], chunks[-1].start()) + len(values[-1])
            found.append(Run(part.start(), max(stop, chunks[-1].start()), values, set_off=True))
        elif one_each := _one_by_one(sentence, *part.span()):
            before, after = (
                [*_CHUNK.finditer(sentence, *span)]
                for span in ((part.start(), one_each.start), (one_each.stop, part.end()))
            )
            found += [*_within(sentence, before, elsewhere), one_each]
            found += _within(sentence, after, elsewhere)
        else:
            found += [*_within(sentence, chunks, elsewhere)] or _series(sentence, chunks)
    return found


def ranges_in(sentence: str) -> Iterator[Run]:
    """As in "Monday through Friday", "first to fourth place" and "aged 7 to 10"."""
    for match in _HOURS.finditer(sentence):
        hours = [(int(match[1]) + step - 1) % 12 + 1 for step in range(12)]
        if int(match[2]) in hours:
            times = (f"{hour}:00" for hour in hours[: hours.index(int(match[2])) + 1])
            yield Run(match.start(), match.end(), tuple(times))
    for match in _SUMS.finditer(sentence):
        sums = (f"{match[1]}{n}" for n in range(int(match[2]), int(match[3]) + 1))
        yield Run(match.start(), match.end(), tuple(sums))
    for match in _STARTING.finditer(sentence):
        for series in _SERIES[:2]:
            if match[2] in series and match[1].lower() in NUMBERS:
                values = (2 * series)[series.index(match[2]) :][: NUMBERS[match[1].lower()]]
                yield Run(match.start(), match.end(), tuple(values))
    spans = re.sub(r"(?<=[Bb]etween )(\w+) and (?=\w)", r"\1  to ", sentence)  # of the same length
    for match in _RANGE.finditer(spans):
        if re.search(r"(?i)\b(?:qs?|questions?|pages?|pp)\.? $", sentence[: match.start()]):
            continue
        ends = [end.lower().replace("noon", "12") for end in match.groups()]
        for series in _SERIES:
            lower = [each.lower() for each in series]
            if ends[0] in lower and ends[1] in lower:
                first, last = map(lower.index, ends)
                comes_round = series[0].istitle() and last < first
                values = (2 * series)[first : last + 1 + len(series) * comes_round]
                yield Run(match.start(), match.end(), tuple(values))


def groups_in(sentence: str) -> list[Run]:
    """The names of "two women, Ann and Di, and two men, Bo and Cy"."""
    found = [
        Run(*match.span(1), tuple(re.findall(r"[A-Z][a-z]+", match[1])), set_off=True)
        for match in _GROUP.finditer(sentence)
    ]
    found = found or [
        Run(*match.span(1), tuple(re.findall(r"[A-Z][a-z]+", match[1])), set_off=True)
        for match in _GROUP_NAMED_AFTER.finditer(sentence)
    ]
    return found if found[1:] else []


def less_closing_unit(values: list[str]) -> list[str]:
    """The unit in "3, 4, 6 or 8 nights" belongs to them all."""
    *others, last = values or [""]
    number, _, unit = last.partition(" ")
    all_bare = all(" " not in value and _is_figures(value) for value in (*others, number))
    is_unit = unit.replace(" ", "").isalpha() and unit.lower() not in (
        "am",
        "pm",
        "noon",
        "million",
    )
    return [*others, number] if others and all_bare and is_unit else values


def bare(item: str) -> str:
    """The "tea" of "the tea"."""
    words = re.sub(r'[.,]"\W*$', "", item).strip(" '\"`").split()
    while words[1:] and (words[0].lower() if item.isupper() else words[0]) in _BEFORE_A_VALUE:
        del words[0]
    return " ".join(words).strip('"`')


def described(item: str) -> str:
    """The "tea" of "one is a tea drinker"."""
    words = item.strip(" .'\"`").split()
    leading = v.VERBS | _LEADING | v.ASIDES | {"one", "another", "other", "and", *ORDINALS, "last"}
    while words[1:] and words[0].lower() in leading:
        del words[0]
    return " ".join(words[:-1] if words[1:] and words[-1].lower() in v.AGENTS else words)


def _is_value(chunk: str) -> bool:
    words = words_of(bare(chunk))
    if not 0 < len(words) <= _LONGEST + 2 or len(bare(chunk).split()) > _LONGEST:
        return False
    return len(words) == 1 or bare(chunk).istitle() or _NEVER_IN_A_VALUE.isdisjoint(words)


def _whole(chunks: list[str]) -> tuple[str, ...]:
    """The values of a list that has nothing before or after it."""
    *items, last = (chunk.strip() for chunk in chunks or [""])
    last = last.rstrip("?!") if re.search(r"[ap]\.m\.$", last) else last.rstrip(".?!")
    items += filter(None, LAST_OF_LIST.split(last, maxsplit=1))
    if (
        len({item.partition(" ")[0] for item in items}) == 1
        and items[0].partition(" ")[0] in v.PREPOSITIONS
    ):
        items = [item.partition(" ")[2] for item in items]  # "for a pony, for skates, for a drum"
    values = [bare(item) for item in items if item]
    if len(values) < 2 or not all(map(_is_value, values)):
        return ()
    values = less_closing_unit(values)
    if all(value[0].isupper() for value in values[1:]):  # "surnames Ames, Bell and Cole"
        values[0] = re.sub(r"^(?:[a-z]+ )+(?=[A-Z])(?<!\bde )(?<!\bvan )(?<!\bvon )", "", values[0])
    sizes = [len(value.split()) for value in values]
    if max(sizes[0], sizes[-1]) > max(sizes[1:-1], default=1) + 1:
        return ()
    figures = [_is_figures(value) for value in values]
    opening = values[0].split()[0].lower()
    if sizes[0] > 1 and (opening in _BOUNDS - v.DETERMINERS or (figures[1] and not figures[0])):
        return ()
    return tuple(values) if figures[-1] or not figures[-2] else ()


def _one_by_one(sentence: str, start: int, stop: int) -> Run | None:
    """As in "One is an actor, one a banker and one a chemist"."""
    if not (match := _ONE_BY_ONE.search(sentence, start, stop)):
        return None
    items = re.split(rf"(?:,| and|, and) (?={_ANOTHER} )", match[0])
    values = [*map(described, items)]
    figures = [re.findall(r"[$£€]?\d[\d.,:]*\b", item) for item in items]
    usual = max(len(value.split()) for value in values[1:-1])
    if all(len(found) == 1 for found in figures):
        values = [found[0] for found in figures]
    for at, value in enumerate(values):  # "One child has a cat", "another juggles clubs"
        words = value.split()
        leads = [n for n, word in enumerate(words[:-1]) if word in _LEADING | v.VERBS - v.NOUNS]
        if leads and (len(words) > usual or not at):
            values[at] = " ".join(words[leads[-1] + 1 :])
        elif not at and len(words) > usual and words[0].islower():
            values[at] = " ".join(words[-usual:])
    if not all(map(_is_value, values)):
        return None
    last = sentence.rindex(values[-1], 0, match.end()) + len(values[-1])
    return Run(sentence.index(values[0], match.start()), last, tuple(values))


def _series(sentence: str, chunks: list[re.Match[str]]) -> list[Run]:
    """With no "and" before the last: days, months or figures, or all that follows "are"."""
    span = (chunks[0].start(), chunks[-1].end()) if chunks else (0, 0)
    match = _UNJOINED.search(sentence, *span) or _AFTER_ARE.search(sentence, *span)
    values = tuple(map(bare, match[0].split(", "))) if match else ()
    return [Run(*match.span(), values)] if match and all(map(_is_value, values)) else []


def _within(sentence: str, chunks: list[re.Match[str]], elsewhere: str) -> Iterator[Run]:
    texts = [chunk[0] for chunk in chunks]
    free = 1  # the first chunk that may be in the middle of a list
    for at in range(1, len(texts)):
        *inner, last = LAST_OF_LIST.split(texts[at].strip(), maxsplit=1)
        if not inner or (inner[0] and not _is_value(inner[0])):
            continue
        earlier = [*itertools.takewhile(_is_middle, reversed(texts[free:at]))][::-1]
        middle = [bare(each) for each in (*earlier, *inner) if each]
        skipped = next((n for n in range(len(middle) - 1, 0, -1) if _differ(middle, n)), 0)
        head, middle = at - len(earlier) + skipped - 1, middle[skipped:]
        if not middle:
            continue
        first = _edge(texts[head], middle, elsewhere, backward=True)
        if " " in first and first.split()[0].lower() in NUMBERS and not _is_figures(middle[0]):
            first = ""  # "Four friends, Ann, Bo and Cy"
        if not first or (
            first.split()[-1].lower() in a.WEEKDAYS.split() and "day" not in middle[0]
        ):
            head, (first, *middle) = head + 1, middle  # "On Monday, Ann, Bo and Cy"
        if middle and (final := _edge(last, middle, elsewhere, backward=False)):
            start = sentence.rfind(first, 0, chunks[head].end())
            stop = sentence.find(final, chunks[at].end() - len(last) - 1) + len(final)
            yield Run(start, stop, (bare(first), *middle, bare(final)))
            free = at + 1 + (last.strip() == final)


def _is_middle(chunk: str) -> bool:
    """Not "and Di teach art", which ends one list and starts another."""
    return _is_value(chunk) and not LAST_OF_LIST.match(chunk.strip())


def _differ(values: list[str], at: int) -> bool:
    """Whether the list only starts at `at`, as in "in March, the cousins Ann, Bo, Cy and Di"."""
    before, rest = values[at - 1], values[at:]
    if all(map(_is_figures, rest)):
        return not _is_figures(before)
    return (
        all(map(str.istitle, rest))
        and not before[0].isupper()
        and (bool(rest[1:]) or " " in before)
    )


def _is_figures(text: str) -> bool:
    return bool(_FIGURES.fullmatch(" " + " ".join(words_of(text))))


def _edge(chunk: str, middle: list[str], elsewhere: str, backward: bool) -> str:
    """As much of one end of `chunk` as looks like the values in the middle of the list."""
    words = chunk.split()
    if not backward:
        while words[1:] and words[0] in _LEADING:
            del words[0]
    spans = [
        " ".join(words[-size:] if backward else words[:size])
        for size in range(1, min(len(words), _LONGEST) + 1)
    ]
    spans = [span if re.search(r"[ap]\.m\.$", span) else span.rstrip(".?!") for span in spans]
    if not spans or not all(text.strip() for text in (*spans, *middle)):
        return ""
    usual = max(len(value.split()) for value in middle)
    if all(map(_is_figures, middle)):
        fits = [span for span in spans if _is_figures(span) and span.split()[0] not in _LEADING]
        timed = [span for span in fits if re.search(r"[ap]\.?m\.?$", span)]
        return next(reversed([s for s in fits if len(s.split()) <= usual] + timed), "")
    shared = set.intersection(*({*value.split()} for value in middle)) if usual > 1 else set()
    if (
        len(shared) == 1
        and middle[1:]
        and spans[usual - 1 :]
        and shared & {*spans[usual - 1].split()}
    ):
        return spans[usual - 1]  # "floor 2, floor 4 and floor 6"

    def is_inside(span: str) -> bool:
        word = span.split()[0 if backward else -1].strip('"')
        shouting = (word + "".join(middle)).isupper()
        named = all(value[0].isupper() or value[0].isdigit() for value in middle)
        if named and not shouting and (middle[1:] or middle[0].istitle()):
            opens = (
                backward
                and span == chunk.strip()
                and " " in span
                and folded(word) in v.KNOWN - v.SUSPECT - _FORMS_OF_ADDRESS
            )
            titled = middle[0].split()[0].lower() in _TITLES
            barred = v.DETERMINERS if titled else v.DETERMINERS | _TITLES
            return not (word[:1].islower() or (opens and not titled)) and folded(word) not in barred
        is_verb = backward and " " in span and usual == 1 and folded(word) in v.VERBS - v.NOUNS
        is_noun = not backward and span == word and chunk.split()[0] in v.DETERMINERS  # "the park"
        return (is_noun or folded(word) not in _BOUNDS) and not (
            is_verb and not word.endswith("ing")
        )

    if (
        not backward
        and re.fullmatch(r"\w+ and \w+", spans[-1])
        and f" {spans[-1].lower()} " in elsewhere
    ):
        return spans[-1]  # "mac and cheese"
    spans = [*itertools.takewhile(is_inside, spans)]
    used = [span for span in spans if f" {' '.join(words_of(span))} " in elsewhere]
    if spans and spans[-1].istitle() and middle[0].istitle():
        is_whole = (
            usual > 1 or spans[-1] in used or folded(spans[-1].split()[0]) in _FORMS_OF_ADDRESS
        )
        return spans[-1] if is_whole or not backward else spans[0]
    if used and (len(used) == len(spans) or backward or usual > 1):
        return used[-1]
    unknown = [*itertools.takewhile(lambda s: _is_new(s, backward), spans[1:3])]
    return "" if not spans else (unknown or spans)[-1 if unknown else 0]


def _is_new(span: str, backward: bool) -> bool:
    word = folded(span.split()[0 if backward else -1])
    is_coloured = not backward and CATEGORY_OF.get(span.split()[0]) == "color"  # "and red hats"
    return word not in v.KNOWN - v.THINGS and not word.endswith("ed") and not is_coloured
