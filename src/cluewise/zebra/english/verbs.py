"""Where a clue's main verbs are, when its words can't all be known."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.symbols import CONNECTIVES, OPENERS, RELATIONS, Symbol
from cluewise.zebra.english.words import NUMBER

_SUBJECTS = {"he", "she", "it", "they", "i", "who", "whoever"}
_BEFORE_A_NOUN = v.DETERMINERS | v.PREPOSITIONS | {"'s", "favorite", "whose", "this", "my"}
_SAME_IN_THE_PAST = {"cost", "read", "put", "set", "cut", "hit", "bid"}
_WITHIN_A_VERB = v.AUXILIARIES | v.ASIDES | {"been", "be", ""}


def with_verbs(symbols: list[Symbol]) -> list[Symbol]:
    """Each clause has one main verb. Others describe a noun: "the fish caught with a worm"."""
    if (at := _verb_of_a_roll_call(symbols)) is not None:
        return [replace(symbol, main=index == at) for index, symbol in enumerate(symbols)]
    symbols = [replace(symbol) for symbol in symbols]
    waiting = 0  # relative clauses that have had no verb yet
    has_verb = has_term = in_verb = in_choice = in_aside = False
    sets_pair = any(symbol.kind == "the other" for symbol in symbols)
    for previous, symbol in itertools.pairwise([Symbol("and"), *symbols]):
        if previous.kind in CONNECTIVES:
            has_verb = has_verb and in_choice and previous.kind in ("or", "nor")
            has_term, waiting = False, 0
        if previous.kind == "the other":
            symbol.main = has_verb = True
        words = [*symbol.gap, *["is"] * symbol.is_verb]
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            if (
                word == "one"
                and sets_pair
                and has_term
                and before not in v.DETERMINERS
                and after != ","
            ):
                symbol.main = has_verb = True
                sets_pair, waiting = False, 0
            elif word in v.RELATIVES:
                waiting, in_verb = waiting + 1, False
            elif word == ",":
                in_verb, waiting = False, 0
                # "Ann, who isn't 8, presides over" has a verb here, whatever the word.
                if in_aside and not has_verb and after not in v.KNOWN and after.isalpha():
                    symbol.main = has_verb = in_verb = True
                in_aside = after in v.RELATIVES
                if after in v.DETERMINERS or not after:
                    has_verb, has_term = has_verb and in_choice, False
            elif not _is_verb(before, word, after, previous) and not _after_an_owner(symbol, word):
                in_verb &= word in v.ASIDES
            elif not (in_verb and before in _WITHIN_A_VERB):
                describes = not has_term and before and words[0] not in _SUBJECTS
                if not (waiting or has_verb or (describes and word not in v.AUXILIARIES)):
                    symbol.main = has_verb = True
                waiting, in_verb = max(0, waiting - 1), True
        # "The one Ann bought" has a relative clause with no "that".
        named = symbol.kind == "term" and not waiting and symbol.gap[-2:-1] == ["the"]
        waiting += named and symbol.gap[-1] in v.NOUNS - v.VERBS
        has_term |= symbol.kind in ("term", "unary")
        in_choice = (in_choice and symbol.kind != "and") or (symbol.kind in OPENERS and has_term)
        in_verb &= symbol.kind in ("not", *OPENERS)
    return symbols


def _verb_of_a_roll_call(symbols: list[Symbol]) -> int | None:
    """In "The four are A, B, C and D" and "A, B and C are different", the rest only describe."""
    kinds = " ".join(symbol.kind for symbol in symbols)
    if re.fullmatch(r"term(?: term)* and(?: term)+ mutual stop", kinds):
        return len(symbols) - 2
    opening = " ".join(symbols[0].gap)
    counts = re.match(rf"(?:the|these|all|our) {NUMBER} .*\b(?:are|were|will be)\b", opening)
    return 0 if counts and re.fullmatch(r"term(?: term)* and(?: term)+ stop", kinds) else None


def with_one_verb(symbols: list[Symbol]) -> Iterator[list[Symbol]]:
    """Each place where the verb of a sentence of one clause could be, the last first."""
    last = len(symbols) - any(symbol.main for symbol in with_verbs(symbols)[1:-1])
    for at in reversed(range(1, last)):
        symbol = symbols[at]
        could_be = not (v.KNOWN - v.VERBS).issuperset(symbol.gap) and symbols[at - 1].kind == "term"
        if could_be and symbol.kind in ("term", "not", "stop", *OPENERS, *RELATIONS):
            yield [replace(each, main=index == at) for index, each in enumerate(symbols)]


def main_verb(gap: Sequence[str]) -> list[str]:
    """The words from the verb up to its object."""
    gap = [*itertools.takewhile(lambda word: word not in v.RELATIVES, gap)]
    words = [*itertools.dropwhile(lambda word: not _is_verb("", word, "", Symbol("term")), gap)]
    return [*itertools.takewhile(lambda word: word not in v.DETERMINERS, words or gap)]


def _after_an_owner(symbol: Symbol, word: str) -> bool:
    """As "held" is in "Ann's held more than Bo's"."""
    is_verb = word in v.VERBS - v.NOUNS - v.COUNTABLE and word + "s" not in v.VERBS
    return is_verb and symbol.gap == ["'s", word] and symbol.kind == "binary"


def _is_verb(before: str, word: str, after: str, previous: Symbol) -> bool:
    if word in v.AUXILIARIES or word in v.LINKING_SIGNS:
        return True
    if word == "'s":
        return before in _SUBJECTS or before == "that"
    if before in _BEFORE_A_NOUN or word.endswith("ing") or word in v.ASIDES | _BEFORE_A_NOUN:
        return False
    if before in _SUBJECTS or (not before and previous.kind == "not"):
        return not word.endswith("ly")
    if word in v.PASSIVE | {"bound", "based", "headed", "priced", "scheduled"} or after == "by":
        return before in v.RELATIVES
    if word in v.NOUNS and not word.endswith("s"):
        return not before and previous.kind in CONNECTIVES
    if not before and word + "s" in v.VERBS and word not in _SAME_IN_THE_PAST:
        return previous.kind != "term" or after in v.DETERMINERS  # "the Friday show"
    takes_object = after in v.DETERMINERS or (not after and word.endswith("s"))
    return word in v.VERBS or word.endswith("ed") or (word not in v.KNOWN and takes_object)
