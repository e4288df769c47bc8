"""The symbols of a refused clue, with a guess at each word that no phrase accounts for."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from cluewise.zebra.clues import Clue, ClueType, Term
from cluewise.zebra.english import amounts as a
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.degrees import COMPARATIVES, DEGREE_OF, SUPERLATIVES
from cluewise.zebra.english.doubts import Refusal
from cluewise.zebra.english.forks import DOUBTFUL, LIKELY, NEVER, UNLIKELY, Forks
from cluewise.zebra.english.measures import Measure
from cluewise.zebra.english.mentions import Lexicon, Mention
from cluewise.zebra.english.names import among_one_sex, of_the_sex, the_two_of_one_sex
from cluewise.zebra.english.scanner import mentions_in, scanned
from cluewise.zebra.english.scene import Scene
from cluewise.zebra.english.symbols import RELATIONS, Symbol
from cluewise.zebra.english.tidying import with_denials_in_place
from cluewise.zebra.english.verbs import with_verbs
from cluewise.zebra.english.words import folded, stem, tokens

# Logic that no reading here could do justice to.
_BEYOND_A_GUESS = re.compile(
    r" (?:might|may(?= have| be| not)|maybe|perhaps|possibly|probably|almost|nearly|unless|whether"
    r"|false|untrue|lied|liar|pretends|combined|average|sum of(?! money)|alphabet\w*|initials?|letters(?=.* name| in (?:his|her|its|their) )"
    r"|(?:same|first|last) letter|vowels?|rhymes?|at most|within|no more than|up to(?= [$£€\d])"
    r"|(?:north|south|east|west|left|right) of) "
)
_SUMS = {"together", "altogether", "total"}
_DENIALS = {"no", "none", "nobody", "nothing", "without", "except", "unlike", "non", "hardly"}
_EITHER_WAY = {"apart", "difference", "gap", "differ", "differs", "differed", "separate"}
_EITHER_WAY |= {"separates", "separated", "side", "between"}
_COMPARES = {"than", "of", "on", "over", "from", "to", "off", "under", "past"}
_QUANTITY = re.compile(a.QUANTITY)

_Guess = tuple[float, Symbol | None]


def loose_symbols(sentence: str, lexicon: Lexicon, scene: Scene, forks: Forks) -> list[Symbol]:
    written = tokens(re.sub(r"[()—–]| -+ ", ",", sentence))
    if _BEYOND_A_GUESS.search(f" {' '.join(w if w == 'May' else folded(w) for w in written)} "):
        raise Refusal
    mentions = _mentions(written, lexicon, forks)
    forks.bear(UNLIKELY * _names_a_stranger(written, mentions, scene))
    symbols = scanned(written, mentions, lexicon, scene, forks, lenient=True)
    row = [each for at in range(len(symbols)) for each in _with_guess(symbols, at, scene, forks)]
    for symbol, following in zip(row, row[1:], strict=False):
        if symbol.kind == "term" and among_one_sex(symbol.term, following.gap, lexicon):
            raise Refusal
        if following.kind in RELATIONS and _SUMS & {*following.gap} and _is_plural(row):
            raise Refusal
    row = the_two_of_one_sex(with_denials_in_place(row), lexicon)
    return with_verbs([each for symbol in row for each in _with_sex(symbol, lexicon, forks)])


def _with_sex(symbol: Symbol, lexicon: Lexicon, forks: Forks) -> list[Symbol]:
    """ "A girl" may be all that is said of someone, though not in "the girl with the cat"."""
    for at, word in enumerate(symbol.gap):
        if people := of_the_sex(word, lexicon):
            rest = symbol.gap[at + 1 :]
            describes = (
                symbol.kind == "term" and symbol.gap[at - 1 : at] == ["the"] and word[-1] != "s"
            )
            if forks.whether(UNLIKELY if describes else LIKELY, LIKELY * (not describes)):
                return [
                    Symbol("unary", among=people, gap=symbol.gap[:at]),
                    replace(symbol, gap=rest),
                ]
    return [symbol]


def _names_a_stranger(written: list[str], mentions: list[Mention], scene: Scene) -> bool:
    """A name that is in no list may be a value that was missed, or one in another spelling."""
    taken = {at for mention in mentions for at in range(mention.start - 1, mention.stop + 1)}
    return not all(
        at in taken or not word.istitle() or not word[1:] or folded(word) in v.KNOWN | scene.cast
        for at, word in enumerate(written[1:], 1)
        if written[at - 1] != ";"
    )


def _is_plural(symbols: list[Symbol]) -> bool:
    return [symbol.kind for symbol in symbols[:2]] == ["term", "and"]


def _mentions(written: list[str], lexicon: Lexicon, forks: Forks) -> list[Mention]:
    """A word that is only like a value may not be one, and a number may be a difference."""
    measured = {measure.scale.attribute for measure in lexicon.measures if measure.form}
    kept = []
    found = mentions_in(written, lexicon)
    for mention in found:
        after = [folded(word) for word in written[mention.stop : mention.stop + 3]]
        if mention.terms[0].attribute in measured:
            doubt = DOUBTFUL if {"of", "on", "than", "off"} & {*after} else UNLIKELY + DOUBTFUL
        elif not mention.exact:
            doubt = DOUBTFUL
        else:
            doubt = UNLIKELY if folded(written[mention.start]) in v.KNOWN else NEVER
        if not forks.whether(doubt):
            kept.append(mention)
    taken = {at for mention in found for at in range(mention.start, mention.stop)}
    for at, word in enumerate(written):
        if at not in taken and (terms := lexicon.hinted_at(folded(word))):
            kept += [Mention(at, at + 1, terms, False)] * forks.whether(LIKELY)
    return sorted(kept)


def _with_guess(symbols: list[Symbol], at: int, scene: Scene, forks: Forks) -> list[Symbol]:
    """The symbol, after any that the words before it are taken to hold."""
    symbol = symbols[at]
    gap, later = symbol.gap, [word for each in symbols[at + 1 : at + 3] for word in each.gap]
    row = []
    if (denial := next((n for n, word in enumerate(gap) if word in _DENIALS), None)) is not None:
        if forks.whether(
            0, UNLIKELY if symbol.kind == "term" and not gap[denial + 4 :] else DOUBTFUL
        ):
            row, gap = [Symbol("not", gap=gap[:denial])], gap[denial + 1 :]
    if "than" in later and "than" not in gap:
        return [*row, replace(symbol, gap=gap)]  # it is read with the rest of its comparison
    if symbol.kind == "binary":
        return [*row, _measured(replace(symbol, gap=gap), symbols[at + 1], scene, forks)]
    amounts = {measure.scale.attribute for measure in scene.measures}
    leads_on = symbol.kind == "term" and symbol.term.attribute not in amounts
    earlier = [word for each in symbols[max(0, at - 2) : at] for word in each.gap]
    if found := _guesses([*earlier, *gap] if "than" in gap else gap, leads_on, scene):
        last, guesses = found
        if guess := guesses[forks.fork(*(strain for strain, _ in guesses))][1]:
            cut = len(gap) - gap[::-1].index(last) if last in gap else 0
            row, gap = [*row, replace(guess, gap=gap[: max(0, cut - 1)])], gap[cut:]
    return [*row, replace(symbol, gap=gap)]


def _measured(symbol: Symbol, following: Symbol, scene: Scene, forks: Forks) -> Symbol:
    """A comparison may have left its amount behind, or be only an amount: "6 inches below"."""
    relation = symbol.relation
    measure = next((each for each in scene.measures if each.scale == relation.scale), None)
    if not measure:
        return symbol
    attribute, amounts = measure.scale
    if relation.amount in amounts and following.kind != "term" and following.gap:
        value = Symbol("term", Term(attribute, amounts.index(relation.amount)), gap=symbol.gap)
        return value if forks.whether(LIKELY, LIKELY) else symbol
    said = [*_QUANTITY.finditer(" " + " ".join(symbol.gap[-4:]))][-1:]
    if relation.type is ClueType.LESS and said and said[0][0] not in (" one", " the"):
        amount = measure.amount(a.quantity_in(said[0][0]))
        if amount and forks.whether(0, DOUBTFUL):
            by = replace(relation, type=ClueType.MORE_BY, amount=amount)
            return replace(symbol, relation=by, swapped=not symbol.swapped)
    return symbol


def _guesses(words: list[str], leads_on: bool, scene: Scene) -> tuple[str, list[_Guess]] | None:
    """The last word that seems to compare or to measure, and what the words could mean."""
    text = f" {' '.join(words)}"
    matches = [m for m in _QUANTITY.finditer(text) if m[0] != " one" and m[0][:4] != " the"]
    degree = next((w for w in reversed(words) if w in COMPARATIVES or w in v.STEPS_OF_ORDER), "")
    if matches:
        said = matches[-1][0]
        rest = text[matches[-1].end() :].split()
        compares = bool(degree or _COMPARES & {*rest} or _EITHER_WAY & {*words})
        guesses = [
            (strain, symbol)
            for strain, symbol in _by_amount(a.quantity_in(said), words, degree, scene)
            if compares or (symbol and symbol.kind == "term")
        ]
        if not any(_counts(m, a.quantity_in(said), words) for m in scene.measures):
            is_roll = stem(said.strip()) == str(scene.houses) or said.strip() in scene.story
            guesses.append((0 if is_roll else UNLIKELY if guesses else DOUBTFUL, None))
        last = "than" if "than" in words else said.split()[-1]
        return last, guesses or [(NEVER, None)]
    if "than" in words:
        return "than", [*_by_degree(degree, scene), (UNLIKELY + DOUBTFUL, None)]
    if extreme := next((word for word in words if word in SUPERLATIVES or _is_utmost(word)), ""):
        return extreme, [*_extremes(extreme, scene), (LIKELY, None)]
    if degree:
        # "After a long day in Bath" may be story. "After the trip to Bath" is not.
        after = words[words.index(degree) + 1 :]
        idle = LIKELY if not leads_on or "," in after or after[3:] else UNLIKELY + DOUBTFUL
        if all(_is_foreign(degree, measure) for measure in scene.measures):
            idle = min(idle, DOUBTFUL + LIKELY)
        guesses = [(strain + DOUBTFUL, symbol) for strain, symbol in _by_degree(degree, scene)]
        return degree, [*guesses, (idle if degree in v.STEPS_OF_ORDER else LIKELY, None)]
    return None


def _is_utmost(word: str) -> bool:
    return word.endswith(("iest", "ttest", "ggest", "dest", "kest")) and word != "modest"


def _counts(measure: Measure, quantity: a.Quantity, words: list[str]) -> bool:
    """Whether the number is plainly of this list, and so can't be passed over."""
    if quantity[0][1]:
        return bool(measure.unit) and measure.amount(quantity) is not None
    return not measure.words.isdisjoint(map(stem, words))


def _by_amount(
    quantity: a.Quantity, words: list[str], degree: str, scene: Scene
) -> Iterator[_Guess]:
    in_figures = any(word[0].isdigit() for word in words)
    for measure in scene.measures:
        amount, (attribute, amounts) = measure.amount(quantity), measure.scale
        doubt = 0 if _counts(measure, quantity, words) or not scene.measures[1:] else LIKELY
        if (
            amount in amounts
            and "than" not in words
            and (_counts(measure, quantity, words) or in_figures)
        ):
            yield (
                doubt + (DOUBTFUL if degree else 0),
                Symbol("term", Term(attribute, amounts.index(amount))),
            )
        if not amount or not any(each + amount in amounts for each in amounts):
            continue
        apart = Clue(ClueType.DIFFERS_BY, scale=measure.scale, amount=Fraction(amount))
        if _EITHER_WAY & {*words}:
            yield from (
                (doubt, Symbol(kind, relation=apart)) for kind in ("mutual", "binary", "gap")
            )
            continue
        # Saying less is safe, so where no word gives the direction, that is tried first.
        yield doubt + LIKELY, Symbol("binary", relation=apart)
        for strain, more in _directions(degree, measure):
            relation = replace(apart, type=ClueType.MORE_BY)
            yield doubt + strain, Symbol("binary", relation=relation, swapped=not more)


def _by_degree(degree: str, scene: Scene) -> Iterator[_Guess]:
    for measure in scene.measures:
        less = Clue(ClueType.LESS, scale=measure.scale)
        for strain, more in _directions(degree, measure):
            yield (
                strain + _is_foreign(degree, measure),
                Symbol("binary", relation=less, swapped=more),
            )


def _extremes(word: str, scene: Scene) -> Iterator[_Guess]:
    for measure in scene.measures:
        for strain, more in _directions(word, measure):
            term = measure.scale.terms()[-1 if more else 0]
            yield strain + LIKELY + _is_foreign(word, measure), Symbol("term", term)


def _is_foreign(degree: str, measure: Measure) -> float:
    """The strain of taking "taller" to speak of prices."""
    kinds = DEGREE_OF[degree][0] if degree in DEGREE_OF else measure.kind
    return 0 if measure.kind in kinds else DOUBTFUL if measure.kind == "count" else UNLIKELY


def _directions(degree: str, measure: Measure) -> list[tuple[float, bool]]:
    """The strain of taking the word to mean more of the measure, and less."""
    if degree not in DEGREE_OF:
        return [(DOUBTFUL, True), (DOUBTFUL, False)]
    kinds, sign = DEGREE_OF[degree]
    more = (sign > 0) != (f"-{measure.kind}" in kinds)
    is_sure = measure.kind in kinds.partition("|")[0] or measure.kind == "price"
    return [(0, more), (NEVER if is_sure else DOUBTFUL + LIKELY, not more)]
