"""Which words of a sentence name which values."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from cluewise.zebra.clues import HOUSE, Term
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.amounts import UNITS
from cluewise.zebra.english.doubts import Doubts
from cluewise.zebra.english.first_names import FIRST_NAMES, MEN, WOMEN
from cluewise.zebra.english.knowledge import CATEGORY_OF, SIGN_OF
from cluewise.zebra.english.measures import KINDS, measure_of
from cluewise.zebra.english.words import (
    NUMBERS,
    folded,
    resembles,
    singular,
    stem,
    tokens,
    words_of,
)
from cluewise.zebra.puzzle import Attribute

_SMALL_WORDS = v.DETERMINERS | v.PREPOSITIONS | v.RELATIVES | v.PEOPLE | v.BEING | v.GENERAL
_SMALL_WORDS |= {"has", "have", "and", "or", ",", "'s", ":"}


_TITLES = {"mr", "mrs", "ms", "miss", "dr", "aunt", "auntie", "uncle", "sir", "lady", "lord"}
# What "the doctor" and the like may have before their names, besides that word itself.
_CALLED = {
    "doctor": "Dr",
    "professor": "Prof",
    "reverend": "Rev Revd",
    "vicar": "Rev Revd Reverend",
}
_CALLED |= {"captain": "Capt", "colonel": "Col", "sergeant": "Sgt", "major": "", "nurse": ""}
_CALLED |= {"ladyship": "Lady", "lordship": "Lord", "pilot": "", "countess": "", "judge": ""}
_NAMES = {"name", "first name", *v.PEOPLE}


class Listing(NamedTuple):
    """An attribute, with the words that the riddle used in introducing it."""

    attribute: Attribute
    wording: frozenset[str] = frozenset()
    unit: str = ""  # what the clues put after its numbers: "miles", "year old"
    proper: bool = False  # the clues give its values capitals, so "hope" is not Hope
    men: frozenset[str] = frozenset()  # those of its names that it says are boys or men
    women: frozenset[str] = frozenset()


class Mention(NamedTuple):
    start: int
    stop: int
    terms: tuple[Term, ...]  # more than one, if attributes share the value
    exact: bool


class Lexicon:
    """A riddle's values, indexed by the ways that a clue might put them."""

    def __init__(self, listings: Sequence[Listing]) -> None:
        self.attributes = tuple(listing.attribute for listing in listings)
        self._titles = [words_of(name) for name, _ in self.attributes]
        self.cues = [
            {stem(word) for word in {*title, *listing.wording} - (_SMALL_WORDS - {"child"})}
            for title, listing in zip(self._titles, listings, strict=True)
        ]
        men = {name for listing in listings for name in listing.men}
        women = {name for listing in listings for name in listing.women}
        self.men, self.women = (MEN - women) | men, (WOMEN - men) | women
        self._first_names = FIRST_NAMES | _TITLES | men | women
        self._proper = [listing.proper for listing in listings]
        measures = (measure_of(at, *listing[:3]) for at, listing in enumerate(listings))
        self.measures = tuple(filter(None, measures))
        self._measured = {measure.scale.attribute for measure in self.measures}
        for measure in self.measures:
            self.cues[measure.scale.attribute] |= measure.words
            if measure.kind in ("age", "price", "weight", "length"):
                self.cues[measure.scale.attribute] |= KINDS[measure.kind]
        self._spellings: dict[str, list[Term]] = defaultdict(list)
        self._stems: dict[str, list[Term]] = defaultdict(list)
        self._parts: dict[str, list[Term]] = defaultdict(list)
        self._heads: dict[str, list[Term]] = defaultdict(list)  # by each value's last word
        self._longest = 1
        for attribute, (_, values) in enumerate(self.attributes):
            for index, value in enumerate(values):
                self._add(Term(attribute, index), words_of(value))

    def is_name(self, term: Term) -> bool:
        title = self._titles[term.attribute] if term.attribute != HOUSE else []
        return " ".join(map(singular, title)) in _NAMES

    def is_person(self, term: Term) -> bool:
        """Whether it is one of the riddle's people, by its heading or by the names beside it."""
        if term.attribute == HOUSE or self.is_name(term):
            return self.is_name(term)
        firsts = [
            word for value in self.attributes[term.attribute].values for word in words_of(value)[:1]
        ]
        return 2 * sum(word in self._first_names for word in firsts) >= len(firsts) > 0

    def is_job(self, term: Term) -> bool:
        """Whether it is someone's trade, as "the grocer" is."""
        value = self.attributes[term.attribute].values[term.value].lower()
        is_trade = CATEGORY_OF.get(value) == "job" or value.endswith(("er", "or", "ist", "ian"))
        return (
            term.attribute != HOUSE
            and is_trade
            and any(SIGN_OF.get(singular(w)) == "job" for w in self._titles[term.attribute])
        )

    @cached_property
    def has_couples(self) -> bool:
        """Whether it pairs people off, so that "Ann's husband" can be one of the values."""
        couples = {"bride", "groom", "husband", "wife", "wives", "spouse", "partner", "couple"}
        titled = any(singular(word) in couples for title in self._titles for word in title)
        return titled or sum(self.is_person(Term(at, 0)) for at in range(len(self.attributes))) > 1

    @property
    def headings(self) -> frozenset[str]:
        """The stems in the headings of the lists that have no order."""
        titles = (title for at, title in enumerate(self._titles) if at not in self._measured)
        return frozenset(stem(word) for title in titles for word in title)

    def is_title(self, attribute: int, word: str) -> bool:
        return stem(word) in map(stem, self._titles[attribute])

    def is_cue(self, word: str) -> bool:
        return any(stem(word) in cues for cues in self.cues)

    def is_own_verb(self, word: str) -> bool:
        """As "juggles" is, after "Each juggles something different: balls, clubs, rings"."""
        titled = any(self.is_title(attribute, word) for attribute in range(len(self.attributes)))
        inflected = word.endswith("ed") or (word.endswith("s") and not titled)
        return inflected and word not in v.NOUNS and self.is_cue(word)

    def _add(self, term: Term, words: list[str]) -> None:
        self._longest = max(self._longest, len(words) + 1)
        self._spellings["".join(words)].append(term)
        for stems in {"".join(map(stem, words)), stem("".join(words))}:
            self._stems[stems].append(term)
        self._heads["".join(map(stem, words[-1:]))].append(term)
        for word in dict.fromkeys(words):
            if word[0].isdigit() and term.attribute in self._measured:
                continue
            if word not in v.KNOWN and (len(word) > 2 or word.isdigit()):
                self._parts[stem(word)].append(term)

    def find(self, written: Sequence[str]) -> list[Mention]:
        """The longest mentions, from left to right."""
        words = [folded(token) for token in written]
        found: list[Mention] = []
        at = 0
        while at < len(words):
            spelt = self._whole(written, words, at)
            figures = self._in_figures(words, at)
            mention = figures if figures and (not spelt or figures.stop >= spelt.stop) else spelt
            mention = mention or self._loose(words, at)
            if mention and written[at].islower() and not figures:
                terms = tuple(t for t in mention.terms if not self._is_proper(t))
                mention = mention._replace(terms=terms) if terms else None
            mention = mention or self._by_title(written, at)
            if mention and found and found[-1][1:3] == (at, mention.terms) and not mention.exact:
                mention = mention._replace(start=found.pop().start)
            found += [mention] if mention else []
            at = mention.stop if mention else at + 1
        starts = {mention.start for mention in found}
        return [m for m in found if not self._is_ordinary_word(m, words, starts)]

    def hinted_at(self, word: str) -> tuple[Term, ...]:
        """The value that `word` is a part of, or shares a long opening with."""
        if word in v.NOUNS | v.HAVING and len(self._heads.get(stem(word), ())) == 1:
            return tuple(self._heads[stem(word)])
        if word in v.KNOWN or word in UNITS or not word.isalpha() or self.is_cue(word):
            return ()
        terms = {*self._parts.get(stem(word), ())} or {
            term
            for part, owners in self._parts.items()
            if len(word) > 3 and (part[:4] == word[:4] or (len(part) > 3 and part in word))
            for term in owners
        }
        return tuple(terms) if len(terms) == 1 else ()

    def _is_proper(self, term: Term) -> bool:
        value = self.attributes[term.attribute].values[term.value]
        return self._proper[term.attribute] and value[0].isupper()

    def _in_figures(self, words: list[str], at: int) -> Mention | None:
        """As "$1.25 million" for "$1,250,000", or "the 3rd" for "March 3"."""
        if not self.measures:
            return None
        before, text = words[at - 1] if at else "", " " + " ".join(words[at : at + 8])
        found = [each for m in self.measures if (each := m.value_at(before, text))]
        if not found:
            return None
        longest = max(length for length, _ in found)
        return Mention(at, at + longest, tuple(t for n, t in found if n == longest), True)

    def _whole(self, written: Sequence[str], words: list[str], at: int) -> Mention | None:
        for stop in range(min(len(words), at + self._longest), at, -1):
            run = words[at:stop]
            if terms := self._spellings.get("".join(run)):
                listed = [self.attributes[a].values[i] for a, i in terms]
                # "Will" and "A" are values; "will" and "a" beside them are not.
                common = len(run) == 1 and run[0] in v.KNOWN and written[at].islower()
                common &= run[0] not in v.NOUNS and not any(map(str.islower, listed))
                common &= folded(listed[0]) == run[0]
                article = run == ["a"] and words[stop:] and words[stop] not in v.VERBS | v.LOADED
                split = len(run) > 1 and all(word in v.KNOWN for word in run)
                if not (common or article or (split and len(tokens(listed[0])) == 1)):
                    return Mention(at, stop, tuple(terms), True)
            elif (terms := self._stems.get("".join(map(stem, run)))) and (
                run[-1] not in v.KNOWN or run[-1] in (v.NOUNS if run[1:] else v.NOUNS | v.VERBS)
            ):
                return Mention(at, stop, tuple(terms), False)
        return None

    def _loose(self, words: list[str], at: int) -> Mention | None:
        """A word that belongs to just one value, or is very like one that does."""
        word = words[at]
        if word in v.KNOWN or word in NUMBERS or word in UNITS or self.is_cue(word):
            return None
        # "Apple juice" is not a short way to say "orange juice".
        beside = [*words[max(0, at - 1) : at], *words[at + 1 : at + 2]]
        parts = self._parts.get(stem(word), ())
        if parts and not self._is_proper(parts[0]) and any(map(self._is_stranger, beside)):
            return None
        terms = self._parts.get(stem(word)) or [
            term
            for listed, owners in self._spellings.items()
            if resembles(word, listed)
            for term in owners
        ]
        spellings = {self.attributes[a].values[i].casefold() for a, i in terms}
        return Mention(at, at + 1, tuple(terms), False) if len(spellings) == 1 else None

    def _by_title(self, written: Sequence[str], at: int) -> Mention | None:
        """As "the Major" is Major Blunt, though "major" is a common word."""
        titles = {written[at].title(), *_CALLED.get(written[at].lower(), "").split()}
        is_title = written[at].istitle() or written[at] in _CALLED
        if not at or not is_title or written[at - 1].lower() not in ("the", "his", "her"):
            return None
        terms = [
            Term(attribute, index)
            for attribute, (_, values) in enumerate(self.attributes)
            for index, value in enumerate(values)
            if not titles.isdisjoint(value.replace(".", "").split())
        ]
        return Mention(at, at + 1, tuple(terms), True) if len(terms) == 1 else None

    def _is_stranger(self, word: str) -> bool:
        familiar = word in v.KNOWN or stem(word) in self._parts or self.is_cue(word)
        return word.isalpha() and not familiar

    def _is_ordinary_word(self, mention: Mention, words: list[str], starts: set[int]) -> bool:
        """As "drives" is in "drives a van" though a job is "driver", or "2" in "house 2"."""
        word, rest = words[mention.start], words[mention.stop :]
        if mention.stop - mention.start > 1 or (
            mention.exact and words[: mention.start][-1:] == [":"]
        ):
            return False
        if word.isdigit() or word in NUMBERS:
            before = words[mention.start - 1] if mention.start else ""
            own = any(
                self.is_title(t.attribute, w) for t in mention.terms for w in (before, *rest[:1])
            )
            own |= any(
                stem(before) in measure.words and measure.scale.attribute == term.attribute
                for measure in self.measures
                for term in mention.terms
            )
            houses = len(self.attributes[0].values)
            if word in NUMBERS and rest[:1] in (["different"], ["separate"], ["distinct"]):
                return True
            is_plural = bool(rest) and singular(rest[0]) != rest[0] and rest[0] not in UNITS
            if (
                before in ("the", "all", "your", "our", "these", "those")
                and NUMBERS.get(word) == houses
                and (is_plural or not own)
            ):
                return rest[:2] != ["year", "old"]
            if own and (word != "one" or before != "the"):
                return False
            counts = bool(rest) and (rest[0] in v.PLACES or rest[0] in ("people", "who", "of"))
            counts &= not (word.isdigit() and int(word) > houses)  # "125 people"
            return (
                counts
                or before in v.PLACES
                or (word == "one" and (before == "the" or not mention.exact))
            )
        if word in v.VERBS:
            articles = len(list(itertools.takewhile(v.DETERMINERS.__contains__, rest)))
            takes_object = mention.stop + articles in starts
            return takes_object or (not mention.exact and word in v.BEING)
        if word in v.AGENTS | v.CATEGORIES:
            return not mention.exact and (mention.start - 1 in starts or word in v.CATEGORIES)
        is_verb = words[: mention.start][-1:] == ["not"]  # "doesn't row"
        return not mention.exact and word in v.KNOWN and not is_verb

    def qualifier(self, mention: Mention, words: Sequence[str]) -> tuple[int, Term] | None:
        """Where "pet:" starts in "pet:cat", and the value that it picks."""
        for term in sorted(mention.terms, key=lambda t: -len(self._titles[t.attribute])):
            title = [*map(stem, self._titles[term.attribute]), ":"]
            start = mention.start - len(title)
            if start >= 0 and [*map(stem, words[start : mention.start])] == title:
                return start, term
        return None

    def choose(self, mention: Mention, before: list[str], after: list[str], doubts: Doubts) -> Term:
        """Of values spelt alike, the one that the words around point to."""
        if len(mention.terms) == 1:
            return mention.terms[0]
        around = [word for word in (*before, *after) if SIGN_OF.get(word) != "name"]
        scores = {term: self.affinity(term.attribute, around) for term in mention.terms}
        best = [term for term, score in scores.items() if score == max(scores.values())]
        named = [term for term in best if self.is_name(term)]
        value = self.attributes[best[0].attribute].values[best[0].value]
        if len(best) == 1 or (named and value[0].isupper() and before[-1:] not in (["a"], ["the"])):
            return (named or best)[0]
        senses = [f"the {self.attributes[a].name} {self.attributes[a].values[i]}" for a, i in best]
        verbs = [at for at, word in enumerate(before) if word in v.HAVING | {"with"}]
        wording = [*(before[verbs[-1] :] if verbs else []), value, *after[:1]]
        if len(set(senses)) < len(senses):
            senses = [f"{sense} ({n})" for n, sense in enumerate(senses, 1)]
        return best[doubts.pick(f'"{" ".join(wording)}"', *senses)]

    def affinity(self, attribute: int, words: Sequence[str]) -> int:
        """How strongly `words` point to an attribute. Its own name counts for most."""
        title = self._titles[attribute]
        stems = {stem(word) for word in words}
        signs = {SIGN_OF.get(word) for word in words} & {SIGN_OF.get(singular(w)) for w in title}
        named = len(stems & set(map(stem, title)))
        in_full = named == len(title) > 0
        return 2 * named + in_full + len(stems & self.cues[attribute]) + bool(signs - {None})


def own_words(gap: Sequence[str]) -> list[str]:
    """The start of `gap` that still describes the value before it: "hair", in "red hair is"."""
    ends = v.VERBS | v.RELATIVES | v.DETERMINERS | v.PREPOSITIONS | v.LOADED | {",", "'s"}
    return list(itertools.takewhile(lambda word: word not in ends, gap))
