"""The words between a logic grid's symbols.

Every grid has its own story, so its words can't all be known. One that is not known to carry
logic is let through, and if it stands as a verb, the result says how it was taken.
"""

import itertools
from collections.abc import Sequence

from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.doubts import Doubts, Refusal, StrayWord
from cluewise.zebra.english.mentions import Lexicon
from cluewise.zebra.english.names import among_one_sex
from cluewise.zebra.english.scene import Scene
from cluewise.zebra.english.symbols import RELATIONS, Symbol
from cluewise.zebra.english.verbs import main_verb
from cluewise.zebra.english.words import NUMBERS, is_number, stem

_OWNING = (["of"], ["with"], ["to"])
_SUMS = {"together", "total", "altogether"}
_EQUATES = v.BEING - {"sit", "sits", "sat", "live", "lives", "lived"} | v.ASIDES | {"as", "to"}


def checked(symbols: list[Symbol], lexicon: Lexicon, scene: Scene, doubts: Doubts) -> list[Symbol]:
    """Refuses a word that might change the meaning. Main verbs must be marked."""
    if link := _link_between_people(symbols, lexicon, doubts):
        if any(symbol.kind not in ("term", "and", "stop") for symbol in symbols):
            raise Refusal(f'"{link}" speaks of another person')
        doubts.assume(f'"{link}" to mean that they are different people')
        people = [Symbol("term", symbol.term) for symbol in symbols if symbol.kind == "term"]
        pairs = itertools.pairwise(symbols)
        if sum(one.kind == other.kind == "term" for one, other in pairs) > 1:
            raise Refusal(f'"{link}" speaks of another person')
        return [*[s for one in people for s in (Symbol("and"), one)][1:], Symbol("stop", main=True)]
    subjects = itertools.takewhile(lambda symbol: not symbol.main, symbols)
    adds_up = any(s.kind == "and" for s in subjects) and any(s.kind in RELATIONS for s in symbols)
    for previous, symbol in itertools.pairwise([Symbol("start"), *symbols]):
        for at, word in enumerate(symbol.gap):
            owned = symbol.gap[:at] == ["'s"] and lexicon.is_person(previous.term)
            if word in v.ACQUAINTANCES and owned and not lexicon.is_cue(word):
                raise Refusal(f'"{word}" speaks of another person')
            if not _is_harmless(symbol, at, lexicon, scene) or (adds_up and word in _SUMS):
                raise StrayWord(word)
        if previous.kind == "term" and among_one_sex(previous.term, symbol.gap, lexicon):
            raise Refusal("it compares only some of the people")
        if symbol.kind in ("and", "stop") and symbol.main and symbol.gap[1:]:
            doubts.assume(f'"{" ".join(symbol.gap).strip(" ,")}" to add nothing')
        if symbol.kind == "term" and previous.kind in ("term", "not") and symbol.main:
            for word in main_verb(symbol.gap):
                if (
                    word not in v.KNOWN
                    and stem(word) not in scene.story
                    and not lexicon.is_cue(word)
                ):
                    doubts.assume(f'"{word}" to mean "goes with"')
    return symbols


def _is_harmless(symbol: Symbol, at: int, lexicon: Lexicon, scene: Scene) -> bool:
    word = symbol.gap[at]
    if is_number(word):
        return word in scene.story or NUMBERS.get(word, word) in (scene.houses, str(scene.houses))
    if word in v.WHEREABOUTS:  # it matters only if it leads from one value to another
        rest = [
            *itertools.dropwhile(("from", "of", "to", "door").__contains__, symbol.gap[at + 1 :])
        ]
        leads_on = (
            symbol.kind == "term"
            and symbol.main
            and (not rest or rest[0] in {*v.DETERMINERS, "whoever", "mr", "mrs", "ms"})
        )
        is_plain = word in v.LOADED_IN_A_ROW and len(rest) == len(symbol.gap[at + 1 :])
        return not leads_on or is_plain or (word in scene.story and word in v.BEARINGS)
    if word in v.LOADED_IN_A_ROW:
        return True
    if word in ("says", "said"):
        return scene.story.isdisjoint(("lie", "lies", "liar", "lying", "truth", "false"))
    if word in v.LOADED:
        is_titled = any(stem(word) in measure.words for measure in scene.measures)
        return is_titled or (word in scene.story and word in v.BEARINGS)
    if (
        lexicon.is_cue(word)
        or stem(word) in scene.story
        or (lexicon.has_couples and word in v.PEERS)
    ):
        return True
    if word in v.SUSPECT:  # "Ann's aunt" and "failed to buy" are; "went with her aunt" is not
        is_kin = (
            word in v.KIN
            and symbol.gap[:at][-1:] != ["'s"]
            and symbol.gap[at + 1 : at + 2] != ["of"]
        )
        return is_kin or (symbol.kind in ("and", "stop") and word in v.DEEDS_UNDONE)
    return word.isalnum() or word in v.KNOWN or word in "#%°/"


def _link_between_people(symbols: Sequence[Symbol], lexicon: Lexicon, doubts: Doubts) -> str:
    """The "met" of "Ann met the man who bought the lamp", or the "sister" of "Ann's sister"."""
    for previous, symbol, following in zip(symbols, symbols[1:], symbols[2:], strict=False):
        if symbol.kind != "term" or previous.kind not in ("term", "not") or lexicon.has_couples:
            continue
        for at, word in enumerate(symbol.gap):
            before, after = symbol.gap[:at], symbol.gap[at + 1 : at + 2]
            is_said = not (v.BEING | {"'s"}).isdisjoint(before) and v.HAVING.isdisjoint(before)
            owned = before[-1:] == ["'s"] or (is_said and after in _OWNING)
            if word in v.PEERS and owned and not lexicon.is_cue(word):
                return word
        verb = main_verb(symbol.gap) if symbol.main and symbol.gap[:1] != ["'s"] else []
        if not verb or _EQUATES.issuperset(verb) or verb[-1] in v.BEING | {"by", "as"}:
            continue
        gap, link = symbol.gap[symbol.gap.index(verb[0]) + len(verb) :], " ".join(verb)
        if not lexicon.is_person(symbols[0].term):
            continue
        if is_someone(gap, following):
            return link
        is_job = gap == ["the"] and lexicon.is_job(symbol.term) and not lexicon.is_cue(verb[0])
        if is_job and doubts.pick(f'"{link}"', "another person", "goes with") == 0:
            return link
    return ""


def is_someone(gap: list[str], following: Symbol) -> bool:
    """Whether the words before a value make it stand for a person: "the man who bought the"."""
    if gap[:1] == ["whoever"] or "who" in gap[1:4]:
        return True
    if gap[2:] and gap[1] in v.PEOPLE - {"one", "ones"}:
        return True
    noun = following.gap[following.gap[:1] == ["'s"] :][:1]
    return gap == ["the"] and not v.AGENTS.isdisjoint(noun)
