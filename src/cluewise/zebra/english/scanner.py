"""From a sentence to its symbols: values first, then the phrases around them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cluewise.zebra.english.comparisons import not_values
from cluewise.zebra.english.doubts import Doubts, Refusal
from cluewise.zebra.english.meanings import Match, Meaning, Meanings
from cluewise.zebra.english.mentions import Lexicon, Mention, own_words
from cluewise.zebra.english.phrases import grid_phrases, row_phrases
from cluewise.zebra.english.scene import Scene
from cluewise.zebra.english.symbols import MARK, Symbol
from cluewise.zebra.english.vocabulary import LOADED, VERBS
from cluewise.zebra.english.words import folded, tokens


def symbols_of(
    sentence: str, lexicon: Lexicon, scene: Scene, doubts: Doubts, exact: bool = False
) -> list[Symbol]:
    """The last symbol is "stop", whose gap is whatever words were left.

    With `exact`, a word that is only like a value is taken as an ordinary one.
    """
    written = tokens(sentence)
    mentions = mentions_in(written, lexicon)
    for mention in [m for m in mentions if exact and not m.exact]:
        if (word := folded(written[mention.start])).endswith(("ed", "ing")):
            doubts.assume(f'"{word}" not to be one of the values')
            mentions.remove(mention)
    return scanned(written, mentions, lexicon, scene, doubts)


def mentions_in(written: list[str], lexicon: Lexicon) -> list[Mention]:
    amounts = not_values([*map(folded, written)]) if lexicon.measures else set()
    return [mention for mention in lexicon.find(written) if mention.start not in amounts]


def scanned(
    written: list[str],
    mentions: list[Mention],
    lexicon: Lexicon,
    scene: Scene,
    doubts: Doubts,
    lenient: bool = False,
) -> list[Symbol]:
    """If `lenient`, a phrase that makes no sense in this riddle is left as words."""
    meanings = Meanings(scene, doubts)
    found: list[Symbol] = []

    def mark(symbol: Symbol) -> str:
        found.append(symbol)
        return f"{MARK}{len(found) - 1}"

    def marked(meaning: Meaning, match: Match) -> str:
        try:
            symbol = meaning(meanings, match)
        except Refusal:
            if not lenient:
                raise
            return match[0]
        if isinstance(symbol, Symbol):  # "more for the lamp than" leaves the lamp behind
            return f"{match.groupdict().get('kept') or ''} {mark(symbol)}"
        return symbol or ""

    text = f" {' '.join(_with_values(written, mentions, lexicon, doubts, mark))} "
    phrases = grid_phrases() if scene.free else row_phrases(scene.nouns, bool(scene.measures))
    for pattern, meaning in phrases:
        text = pattern.sub(partial(marked, meaning), text)
    row: list[Symbol] = []
    gap: list[str] = []
    for word in text.split():
        if word.startswith(MARK):
            row.append(replace(found[int(word[1:])], gap=gap))
            gap = []
        else:
            gap.append(word)
    return [*row, Symbol("stop", gap=gap)]


def _with_values(
    written: list[str],
    mentions: list[Mention],
    lexicon: Lexicon,
    doubts: Doubts,
    mark: Callable[[Symbol], str],
) -> list[str]:
    words = [folded(token) for token in written]
    # In "sport:tennis", "sport" names the attribute even if it is some other one's value.
    qualified = {m: found for m in mentions if (found := lexicon.qualifier(m, words))}
    titles = {at for m, (start, _) in qualified.items() for at in range(start, m.start)}
    mentions = [mention for mention in mentions if mention.start not in titles]
    marked, at = [], 0
    for index, mention in enumerate(mentions):
        stop = mentions[index + 1].start if mentions[index + 1 :] else len(words)
        before = words[at : mention.start]
        before = before[len(own_words(before)) :] if index else before
        start, term = qualified.get(mention) or (
            mention.start,
            lexicon.choose(mention, before, own_words(words[mention.stop : stop]), doubts),
        )
        word = words[mention.start]
        is_verb = not mention.exact and (word in VERBS or word.endswith(("s", "ed")))
        is_verb &= not before or before[-1] in ("who", "that")
        honorific = start > max(at, 1) and written[start - 1].istitle() and written[start].istitle()
        start -= honorific and words[start - 1] in VERBS  # "Coach Bauer"
        marked += [*words[at:start], mark(Symbol("term", term, is_verb=is_verb))]
        at = mention.stop
        if at < stop and words[at] in LOADED and lexicon.is_title(term.attribute, words[at]):
            at += 1  # "the red top", where tops are what people wear
    return marked + words[at:]
