"""The symbols of a refused clue, with a guess at each word that no phrase accounts for."""

import itertools
import re
from dataclasses import replace

from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.degrees import COMPARATIVES
from cluewise.zebra.english.doubts import Refusal
from cluewise.zebra.english.forks import DOUBTFUL, LIKELY, NEVER, UNLIKELY, Forks
from cluewise.zebra.english.mentions import Lexicon, Mention
from cluewise.zebra.english.names import among_one_sex, of_the_sex, the_two_of_one_sex
from cluewise.zebra.english.rough_comparisons import with_comparisons
from cluewise.zebra.english.scanner import mentions_in, scanned
from cluewise.zebra.english.scene import Scene
from cluewise.zebra.english.symbols import RELATIONS, Symbol
from cluewise.zebra.english.tidying import with_denials_in_place
from cluewise.zebra.english.verbs import with_verbs
from cluewise.zebra.english.words import folded, tokens

# Logic that no reading here could do justice to.
_BEYOND_A_GUESS = re.compile(
    r" (?:might|may(?= have| be| not)|maybe|perhaps|possibly|probably|almost|nearly|unless|whether"
    r"|false|untrue|lied|liar|pretends|combined|average|sum of(?! money)"
    r"|alphabet\w*|initials?|letters(?=.* name| in (?:his|her|its|their) )"
    r"|(?:same|first|last) letter|vowels?|rhymes?|at most|within|no more than|up to(?= [$£€\d])"
    r"|(?:north|south|east|west|left|right) of) "
)
_SUMS = {"together", "altogether", "total"}
_DENIALS = {"no", "none", "nobody", "nothing", "without", "except", "unlike", "non", "hardly"}


def loose_symbols(sentence: str, lexicon: Lexicon, scene: Scene, forks: Forks) -> list[Symbol]:
    written = tokens(re.sub(r"[()—–]| -+ ", ",", sentence))
    if _BEYOND_A_GUESS.search(f" {' '.join(w if w == 'May' else folded(w) for w in written)} "):
        raise Refusal
    mentions = _mentions(written, lexicon, forks)
    forks.bear(UNLIKELY * _names_a_stranger(written, mentions, scene))
    symbols = scanned(written, mentions, lexicon, scene, forks, lenient=True)
    symbols = [each for symbol in symbols for each in _with_denial(symbol, forks)]
    symbols = with_comparisons(symbols, scene, forks)
    is_plural = [symbol.kind for symbol in symbols[:2]] == ["term", "and"]
    for symbol, following in itertools.pairwise(symbols):
        if symbol.kind == "term" and among_one_sex(symbol.term, following.gap, lexicon):
            raise Refusal
        if is_plural and following.kind in RELATIONS and _SUMS & {*following.gap}:
            raise Refusal
    symbols = the_two_of_one_sex(with_denials_in_place(symbols), lexicon)
    return with_verbs([each for symbol in symbols for each in _with_sex(symbol, lexicon, forks)])


def _mentions(written: list[str], lexicon: Lexicon, forks: Forks) -> list[Mention]:
    """A word that is only like a value may be one or not, and a number may be a difference."""
    words, found = [*map(folded, written)], mentions_in(written, lexicon)
    measured = {measure.scale.attribute for measure in lexicon.measures if measure.form}
    kept = []
    for mention in found:
        if mention.terms[0].attribute in measured:
            compares = {"of", "on", "than", "off"} & {*words[mention.stop : mention.stop + 3]}
            is_a_difference = COMPARATIVES & {*words[mention.stop : mention.stop + 2]}
            doubt = 0 if is_a_difference else DOUBTFUL if compares else NEVER
        elif not mention.exact:
            doubt = DOUBTFUL
        else:
            doubt = UNLIKELY if words[mention.start] in v.KNOWN else NEVER
        kept += [mention] * (not forks.whether(doubt))
    taken = {at for mention in found for at in range(mention.start, mention.stop)}
    for at, word in enumerate(words):
        if at not in taken and (terms := lexicon.hinted_at(word)):
            kept += [Mention(at, at + 1, terms, False)] * forks.whether(LIKELY)
    return sorted(kept)


def _names_a_stranger(written: list[str], mentions: list[Mention], scene: Scene) -> bool:
    """A name that is in no list may be a value that was missed, or one in another spelling."""
    taken = {at for mention in mentions for at in range(mention.start - 1, mention.stop + 1)}
    return any(
        word.istitle() and word[1:] and folded(word) not in v.KNOWN | scene.cast
        for at, word in enumerate(written[1:], 1)
        if at not in taken and written[at - 1] != ";"
    )


def _with_denial(symbol: Symbol, forks: Forks) -> list[Symbol]:
    """For "hid nothing at the lagoon"."""
    for at, word in enumerate(symbol.gap):
        rest = symbol.gap[at + 1 :]
        is_plain = symbol.kind == "term" and not rest[3:]
        if word in _DENIALS and forks.whether(0, UNLIKELY if is_plain else DOUBTFUL):
            return [Symbol("not", gap=symbol.gap[:at]), replace(symbol, gap=rest)]
    return [symbol]


def _with_sex(symbol: Symbol, lexicon: Lexicon, forks: Forks) -> list[Symbol]:
    """Sometimes "a girl" is all that is said of someone. In "the girl with the cat" it isn't."""
    for at, word in enumerate(symbol.gap):
        before, rest = symbol.gap[:at], symbol.gap[at + 1 :]
        describes = symbol.kind == "term" and before[-1:] == ["the"] and not word.endswith("s")
        ways = (UNLIKELY, 0) if describes else (LIKELY, LIKELY)
        if (people := of_the_sex(word, lexicon)) and forks.whether(*ways):
            return [Symbol("unary", among=people, gap=before), replace(symbol, gap=rest)]
    return [symbol]
