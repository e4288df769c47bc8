"""A riddle's attributes: "Pets: cat, dog, fish", or "Ann, Bo and Cy sit in a row"."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cluewise.zebra.english import runs
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.layout import Sentence
from cluewise.zebra.english.mentions import Listing
from cluewise.zebra.english.questions import is_question
from cluewise.zebra.english.runs import COMMA, IN_ANY_ORDER, LAST_OF_LIST, Run
from cluewise.zebra.english.scene import in_a_row, relates, stated_houses
from cluewise.zebra.english.titles import is_label, title_of
from cluewise.zebra.english.words import ORDINAL, stem, words_of
from cluewise.zebra.puzzle import Attribute

_HEADED = re.compile(
    r"([^=]+?)(?:: +| +[-–—=] +|(?<!\d):(?=[^:=]*,[^:=]*$))(.+?)(?:(?<![ap]\.m)\.|;)?"
)
_QUOTED = re.compile(r'`([^`]+)`|"([^"]+?)[,.]?"')
_AN_INSTRUCTION = re.compile(
    r"\b(?:match(?! :)|determine|figure out|work out|find|identify|deduce|discover|tell"
    r"|each \w+ 's)\b"
)
_AND_FRIENDS = re.compile(r"\b([A-Z][a-z]+) and (?:\w+ ){1,5}?\W*$")
_LONGEST_VALUE = 6  # in words
_OF_A_ROW = {"house", "houses", "seat", "seats", "position", "positions"}


class _Found(NamedTuple):
    before: str
    values: tuple[str, ...]
    after: str = ""
    wording: frozenset[str] = frozenset()
    headed: bool = False  # it follows a heading, and so is a list whatever its length


def listings_in(sentences: Sequence[Sentence]) -> tuple[list[Listing], list[Sentence], list[str]]:
    """The attributes, the sentences that list none, and those that do."""
    texts = [sentence.text for sentence in sentences]
    spoken = [" ".join(words_of(text)) for text in texts]
    row, stated = in_a_row(" . ".join(texts)), stated_houses(texts)
    headed = [_headed(text) for text in texts]
    lengths = Counter(len(found.values) for lists in headed for found in lists)
    usual = {stated, *(length for length, lists in lengths.items() if lists > 1)}
    headed = [[f for f in lists if len(f.values) in usual or _is_tidy(f)] for lists in headed]
    headed = [
        [
            f
            for f in lists
            if f.values[2:] or len(f.values) in usual or _is_used(f, _all_but(spoken, at))
        ]
        for at, lists in enumerate(headed)
    ]
    found = [
        lists if sentence.label else _in_prose(sentence.text, lists, _all_but(spoken, at), row)
        for at, (sentence, lists) in enumerate(zip(sentences, headed, strict=True))
    ]
    houses = _houses([each for lists in found for each in lists], stated)
    seen = {frozenset(map(str.casefold, each.values)) for lists in headed for each in lists}
    listings: list[Listing] = []
    others, listing = [], []
    for at, sentence in enumerate(sentences):
        lists = []
        for each in _completed(found[at], houses):
            elsewhere = _all_but(spoken, at)
            unused = not _occurs(each.values[0], elsewhere)
            unused |= each.before.endswith("different ")  # "a different pet, a cat, a dog or a fox"
            if unused and not each.headed and len(each.values) == houses + 1:
                each = each._replace(values=each.values[1:])  # "In Leeds, Ann, Bo and Cy"
            if each.headed and Attribute(each.before, each.values) in (
                x.attribute for x in listings
            ):
                continue  # a blank answer table repeats a list
            stands_out = sentence.label or (sentence.itemised and _repeats(each, listings))
            is_sure = each.headed and (is_label(each.before) or not stands_out)
            if is_sure or _is_a_list(each, houses, seen, elsewhere):
                lists.append(each)
                seen.add(frozenset(map(str.casefold, each.values)))
        for each in lists:
            in_turn = not each.values[0][-1].isdigit()  # "1st" may be a place in a race
            if not (
                _lists_the_places(each) and (row or (_OF_A_ROW & each.wording and not in_turn))
            ):
                listings.append(Listing(_attribute(each, listings), each.wording))
        if lists or (found[at] and re.fullmatch(r"\([^()]*\)\.", sentence.text)):  # a blank chart
            listing.append(sentence.text)
        else:
            others.append(sentence._replace(frames=not listing))
    if all(sentence.frames for sentence in others if not is_question(sentence.text)):
        others = [sentence._replace(frames=False) for sentence in others]  # the lists come last
    return listings, others, listing


def _repeats(found: _Found, earlier: list[Listing]) -> bool:
    """Whether it names values of two earlier lists, as a clue's roll call does."""
    said = f" {' '.join(words_of(' , '.join(found.values)))} "
    named = (any(_occurs(value, said) for value in each.attribute.values) for each in earlier)
    return sum(named) > 1


def _is_used(found: _Found, elsewhere: str) -> bool:
    """Not as the halves of "Edit: yes, there is one answer" are."""
    return any(_occurs(value, elsewhere) for value in found.values)


def _occurs(value: str, spoken: str) -> bool:
    """`spoken` is words with a space on each side of every one."""
    return f" {' '.join(words_of(value))} " in spoken


def _all_but(spoken: list[str], at: int) -> str:
    return f" {' . '.join([*spoken[:at], *spoken[at + 1 :]])} "


def _houses(found: list[_Found], stated: int | None) -> int:
    if headed := [len(each.values) for each in found if each.headed]:
        return headed[0]
    longer = [len(each.values) for each in found if len(each.values) > 2]
    lengths = Counter(longer or [len(each.values) for each in found])
    return max(lengths, key=lambda n: (lengths[n] + 1.5 * (n == stated), n), default=stated or 2)


def _is_a_list(found: _Found, houses: int, seen: set[frozenset[str]], elsewhere: str) -> bool:
    """One a value short or over is kept if the clues use it, so that the fault gets named."""
    values = {value.casefold() for value in found.values}
    known = {value for other in seen for value in other}
    said = f" {' '.join(words_of(' , '.join(values - _figures(values))))} "
    repeats = sum(_occurs(value, said) for value in known - _figures(known))
    if frozenset(values) in seen or repeats > (len(values) == houses and not values & known):
        return False
    used = sum(_occurs(value, elsewhere) for value in values - _figures(values))
    return len(found.values) == houses or (abs(len(values) - houses) == 1 and used > 2)


def _figures(values: set[str]) -> set[str]:
    return {value for value in values if any(map(str.isdigit, value))}


def _completed(lists: list[_Found], houses: int) -> list[_Found]:
    """Names may come as "Ann and her friends (Bo, Cy)", or "two boys (…) and two girls (…)"."""
    short = [f for f in lists if len(f.values) < houses and all(map(str.istitle, f.values))]
    if not short:
        return lists
    values = tuple(value for each in short for value in each.values)
    if len(values) == houses - 1 and (host := _AND_FRIENDS.search(short[0].before)):
        values = (host[1], *values)
    if len(values) != houses:
        return lists
    whole = short[0]._replace(before="", values=values)
    return [whole if each is short[0] else each for each in lists if each not in short[1:]]


def _headed(sentence: str) -> list[_Found]:
    parts = re.split(r"; (?=[^;:]+: )", IN_ANY_ORDER.sub("", sentence))
    found = [_list(*match.groups()) for part in parts if (match := _HEADED.fullmatch(part))]
    return [each for each in found if each] if all(found) else []


def _list(heading: str, text: str) -> _Found | None:
    heading = re.sub(r" \(\d+\)$|^\d\d? (?=[a-zA-Z]+$)", "", heading)
    wording = set(words_of(heading))
    if any(part.count("(") != part.count(")") for part in (heading, text)):
        return None
    if (relates(heading) and not is_label(heading)) or "not" in wording:
        return None
    if text.count("(") == 1:  # "1st, 2nd, 3rd (no ties)"
        text = re.sub(r"(?<=\w) \([^(),]*\)$", "", text)
    values = [a or b for a, b in _QUOTED.findall(text)]
    if len(values) < 2:
        if re.search(r" [-–—] |\(.*,.*\)", text.strip("()")):
            return None
        *items, last = COMMA.split(text.strip("[]{}() "))
        # After a comma and "and", a second "and" is part of the value: "tea, and fish and chips".
        items += filter(None, LAST_OF_LIST.split(last.strip(), maxsplit=1))
        openings = [words_of(item)[:1] for item in items[:-1]]
        described = openings and all(word in (["one"], ["another"]) for word in openings)
        values = [(runs.described if described else runs.bare)(i) for i in items if i.strip()]
        if not all(map(_could_be_value, values)):
            return None
        values = runs.less_closing_unit(values)
        wording |= set(words_of(text)) - set(words_of(" ".join(values)))
    if len(values) < 2 or _names_attributes(values):
        return None
    return _Found(heading.strip(), tuple(values), "", frozenset(wording), headed=True)


def _could_be_value(value: str) -> bool:
    words = words_of(value)
    if re.match(r"[$£€]?\d", value):
        return len(words) <= _LONGEST_VALUE and v.AUXILIARIES.isdisjoint(words)
    says_something = not (v.FINITE | v.RELATIVES | v.GENERAL | {"not", ":", "="}).isdisjoint(words)
    return 0 < len(words) <= _LONGEST_VALUE and not (
        says_something and words[1:] and not value.istitle()
    )


def _is_tidy(found: _Found) -> bool:
    """Whether it is a list whatever its length, and not a remark with a colon and commas."""
    phrases = [words for value in found.values if (words := words_of(value))[1:]]
    if not is_label(found.before) and len(found.values) < 3:
        return False
    said = (v.LOADED | v.VERBS - v.NOUNS) - v.COUNTABLE
    return all(said.isdisjoint(words[1:]) for words in phrases)


def _names_attributes(values: Sequence[str]) -> bool:
    """As in "each has a color, a pet and a drink"."""
    titles = v.CATEGORIES - v.THINGS | v.GENERAL
    named = sum(not titles.isdisjoint(words_of(value)[-1:]) for value in values)
    heads = {word for value in values for word in words_of(value)[-1:]}
    return named > 0 and 2 * (named + len(heads & v.THINGS)) > len(values) == len(heads)


def _in_prose(sentence: str, headed: list[_Found], elsewhere: str, row: bool) -> list[_Found]:
    """The lists of a sentence, in order. Any under a heading close it."""
    if headed[1:] or (headed and is_label(headed[0].before)):
        return headed
    text = headed[0].before if headed else sentence
    text = IN_ANY_ORDER.sub(",", text).replace(",,", ",").replace(" - ", " – ")
    text = re.sub(r"\b(are|were|is|was),", r"\1", text.replace(" -- ", " – ").replace(" / ", ", "))
    text = re.sub(r"\b([Oo]ne|[Tt]hey|[Tt]here|another|other)'(?:s|re)\b", r"\1 is", text)
    found = [run for run in runs.runs_in(text, elsewhere) if _is_of_values(run, text)]
    found += [
        r for r in runs.ranges_in(text) if r.values[2:] and (not row or r.values[0].istitle())
    ]
    found = _with_groups(text, found)
    lists = []
    stops, starts = [0, *(run.stop for run in found)], [*(run.start for run in found), len(text)]
    for run, start, stop in zip(found, stops, starts[1:], strict=False):
        before, after = text[start : run.start], re.split(r"[,;)]| and ", text[run.stop : stop])[0]
        if not run.set_off and len(run.values) < 3:
            continue
        lists.append(_Found(before, run.values, after, frozenset(words_of(f"{before} {after}"))))
    if headed and lists:
        return [*lists, headed[0]._replace(before=text[found[-1].stop :])]
    return lists + headed


def _with_groups(sentence: str, found: list[Run]) -> list[Run]:
    """In order, with the parts of "two women, Ann and Di, and two men, Bo and Cy"."""
    groups = runs.groups_in(sentence)
    apart = [r for r in found if not any(r.start < g.stop and g.start < r.stop for g in groups)]
    return sorted([*groups, *apart])


def _is_of_values(run: Run, sentence: str) -> bool:
    asks = not v.QUESTION_WORDS.isdisjoint(run.values)  # "Who bought what, where, and when?"
    if (
        asks
        or _names_attributes(run.values)
        or any(_AN_INSTRUCTION.match(f"{value} ") and " " in value for value in run.values)
    ):
        return False
    lead = " ".join(words_of(sentence[: run.start]))
    clause = " ".join(words_of(re.split(r"[,)]| and ", sentence[: run.start])[-1]))
    could_be_clue = relates(clause.replace("between them", "")) or bool(
        re.search(r"\b(?:not|n?either)\b", clause)
    )
    if (
        run.values[2:]
        and len(_figures({*run.values})) == len(run.values)
        and " not " not in f"{clause} "
    ):
        return True  # "their scores after six darts were 120, 140 and 160"
    if run.set_off:
        return not could_be_clue or len(run.values) > 2
    plain = all(value.islower() and not any(map(str.isdigit, value)) for value in run.values)
    if plain and is_question(sentence) and re.search(r"\b(?:each|his|her|their)\b", clause):
        return False  # "Can you supply each guest's gift, seat and day?"
    return not (could_be_clue and not v.GENERAL & {*words_of(sentence)}) and not (
        plain and _AN_INSTRUCTION.search(" ".join(lead.split()[-7:]))
    )


def _lists_the_places(found: _Found) -> bool:
    numbers = [re.sub(r"^\w+ (?=\d+$)", "", value.lower()) for value in found.values]
    counting = numbers == [str(n + 1) for n in range(len(numbers))]
    about_places = not (v.PLACES | {"numbered", "order"}).isdisjoint(found.wording)
    ordinals = all(re.fullmatch(ORDINAL, number) for number in numbers)
    return about_places and (counting or ordinals or numbers[::2] == ["left", "right"])


def _attribute(found: _Found, earlier: list[Listing]) -> Attribute:
    taken = [each.attribute.name for each in earlier]
    if found.headed and is_label(found.before):
        name = found.before.strip('`" ')
    else:
        named = stem("name") in (stem(each.lower()) for each in taken)
        name = title_of(found.before, found.values, found.after, named)
    names = (name + f" {n}" * (n > 1) for n in itertools.count(1))
    return Attribute(next(new for new in names if new not in taken), found.values)
