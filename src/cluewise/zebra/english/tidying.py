"""A logic grid's clue, put in the order that the grammar expects."""

import itertools
import re
from dataclasses import replace

from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.doubts import Doubts
from cluewise.zebra.english.symbols import OPENERS, Symbol
from cluewise.zebra.english.verbs import with_verbs
from cluewise.zebra.english.words import is_number

_REASONS = {"because", "since", "although", "though", "so", "despite", "which"}
_COMPARING = {"than", "twice", "half", "double"}
_PRONOUNS = {"he", "she", "it", "they", "his", "her", "its", "there"}
_LEADS = ("and", "nor", "neither", "both")
_OBJECT = re.compile(r"\b(?:which|that|whom|where)(?: the(?: \w+)*| mrs?| ms| miss| dr)?$")
_ECHO = re.compile(
    r" (?:(?:and )?(?:neither|nor)|echo|(?P<late>and)) term(?: and term)?(?(late) not) stop$"
)


def tidied(symbols: list[Symbol], doubts: Doubts) -> list[Symbol]:
    symbols = _echo_spelt_out(_pronouns_spelt_out(symbols))
    symbols = _denial_after_subject(_without_remarks(symbols, doubts))
    kinds = " ".join(symbol.kind for symbol in symbols).removeprefix("either ")
    if kinds == "unary term and term stop":  # "The two oldest are Ann and Bo"
        said, one, *others, stop = symbols
        return [replace(one, gap=[]), *others, replace(said, gap=["are"]), stop]
    if kinds.startswith("unary ") and "the other" in kinds and len(symbols[0].among) == 2:
        one, other = (Symbol("term", term) for term in symbols[0].among)  # "Of the two oldest"
        return [one, Symbol("and"), other, *symbols[1:]]
    if kinds == "term term and term term vice versa stop":
        one, first, joint, other, second = symbols[-7:-2]
        return [
            one,
            joint,
            replace(other, gap=[]),
            first,
            joint,
            replace(second, gap=[]),
            symbols[-1],
        ]
    return symbols


def with_denials_in_place(symbols: list[Symbol]) -> list[Symbol]:
    """So that "the van, which Bo wasn't driving," is "the van, which is not Bo's,"."""
    row = list(symbols)
    for at in range(1, len(row) - 2):
        term, denial, following = row[at : at + 3]
        is_object = row[at - 1].kind == term.kind == "term" and _OBJECT.search(" ".join(term.gap))
        if is_object and denial.kind == "not" and v.AUXILIARIES.issuperset(denial.gap[-1:]):
            rest = [*itertools.dropwhile(lambda word: word != ",", following.gap)]
            if rest or following.kind in ("stop", "and"):
                row[at] = Symbol("not", gap=["which", "is"])
                row[at + 1 : at + 3] = replace(term, gap=[]), replace(following, gap=rest)
    return row


def _pronouns_spelt_out(symbols: list[Symbol]) -> list[Symbol]:
    """For "neither he nor Bo", and for the subjects of "…, and neither of them" or "they both"."""
    lead = itertools.takewhile(lambda symbol: not symbol.main, with_verbs(symbols))
    pairs = itertools.pairwise([Symbol("and"), *lead])
    subjects = [
        Symbol("term", s.term) for before, s in pairs if s.kind == "term" and before.kind in _LEADS
    ]
    opening = [symbol.kind for symbol in symbols[:5]]
    if opening == ["term", "not", "term", "and", "neither"] and symbols[5].gap[:1] == ["of"]:
        subjects.append(Symbol("term", symbols[2].term))  # "Jim isn't the vet, and neither of them"
    row = symbols[:1]
    for symbol in symbols[1:]:
        after_neither = row[-1].kind == "neither" and [s.kind for s in row[-2:-1]] == ["and"]
        plural = symbol.gap[:2] == ["of", "them"] or symbol.gap[:1] == ["they"]
        if row[-1].kind in OPENERS and symbol.gap[-1:] in (["her"], ["him"]) and len(subjects) == 1:
            row += [replace(subjects[0], gap=symbol.gap[:-1]), replace(symbol, gap=[])]
        elif (
            after_neither
            and symbol.kind == "nor"
            and _PRONOUNS & {*symbol.gap}
            and len(subjects) == 1
        ):
            row += [subjects[0], replace(symbol, gap=[])]
        elif subjects[1:] and (
            (after_neither and (plural or not v.VERBS.isdisjoint(symbol.gap[:1])))
            or (plural and row[-1].kind in ("and", "both"))
        ):
            joint = Symbol("nor" if after_neither else "and")
            row += [*[s for one in subjects for s in (joint, one)][1:]]
            row.append(
                replace(symbol, gap=[w for w in symbol.gap if w not in ("of", "them", "they")])
            )
        else:
            row.append(symbol)
    return row


def _echo_spelt_out(symbols: list[Symbol]) -> list[Symbol]:
    """For a closing "nor did Bo", "and so is Bo", "as did Bo and Cy" or "and Bo isn't either"."""
    if not (match := _ECHO.search(" ".join(symbol.kind for symbol in symbols))):
        return symbols
    cut = len(symbols) - len(match[0].split())
    head, tail = with_verbs([*symbols[:cut], Symbol("stop")])[:-1], symbols[cut:-1]
    first = next(at for at, symbol in enumerate(tail) if symbol.kind == "term")
    subject, *others = (symbol for symbol in tail[first:] if symbol.kind != "not")
    verbs = [at for at, symbol in enumerate(head) if symbol.main]
    if not match["late"] and tail[0].kind != "echo":
        if (
            not subject.gap
            or subject.gap[0] not in v.AUXILIARIES
            or _PRONOUNS & {*subject.gap[1:2]}
        ):
            return symbols
        subject = replace(subject, gap=subject.gap[1:])
    elif match["late"] and not (v.AUXILIARIES | {","}).issuperset(
        [*tail[-1].gap, *symbols[-1].gap]
    ):
        return symbols
    if not verbs or (tail[0].kind != "echo" and head[verbs[-1]].kind != "not"):
        return symbols
    said = symbols[verbs[-1] : cut]
    said[0] = replace(said[0], gap=" ".join(said[0].gap).rpartition(",")[2].split())
    return [*symbols[:cut], Symbol("and", gap=[","]), subject, *others, *said, Symbol("stop")]


def _without_remarks(symbols: list[Symbol], doubts: Doubts) -> list[Symbol]:
    """As "and loves it" is, or the start of "Ann hates heights, so she didn't take the lift"."""
    kept: list[Symbol] = []
    for is_idle, group in itertools.groupby(symbols, lambda s: s.kind in ("and", "not", "stop")):
        run = list(group)
        joints = [at for at, symbol in enumerate(run) if symbol.kind == "and"]
        words = [word for symbol in run for word in (*symbol.gap, symbol.kind)]
        if not is_idle or not kept or any(map(is_number, words)) or _COMPARING & {*words}:
            kept += run
        elif run[-1].kind == "stop":
            start = next((at for at, word in enumerate(words) if word in {"and", *_REASONS}), None)
            is_remark = start is not None and "not" not in words[:start] and words[start + 3 :]
            if is_remark and len(kept) > 1:
                doubts.assume(f'"{" ".join(words[start:-1])}" to add nothing')
                run = [Symbol("stop", gap=words[:start])]
            kept += run
        elif joints and len(kept) == 1 and _goes_on(symbols[1 + joints[-1] + 1]) and run[0].gap:
            remark = [
                word for symbol in run[: joints[-1] + 1] for word in (*symbol.gap, symbol.kind)
            ]
            doubts.assume(f'"{" ".join(remark[:-1]).strip(" ,")}" to add nothing')
            kept += run[joints[-1] + 1 :]
        else:
            kept += run
    return kept


def _goes_on(symbol: Symbol) -> bool:
    """Whether it says more of the same subject."""
    return not (v.AUXILIARIES | {"he", "she", "it", "his", "her"}).isdisjoint(symbol.gap[:1])


def _denial_after_subject(symbols: list[Symbol]) -> list[Symbol]:
    """For "It wasn't Ann who bought the lamp", and "There was no rope or knife in the hall"."""
    if [symbol.kind for symbol in symbols[:2]] != ["not", "term"]:
        return symbols
    denial, subject, *rest = symbols
    if denial.gap in (["was"], ["is"]) and {"who", "that"} & {*rest[0].gap}:
        return [subject, denial, replace(rest[0], gap=[]), *rest[1:]]
    if not v.RELATIVES.isdisjoint(denial.gap) or not denial.gap:
        return symbols
    if denial.gap[0] != "there" and rest[0].kind == "term":  # "We don't have pie on Monday"
        return [
            replace(subject, gap=[]),
            Symbol("not", gap=["is"]),
            replace(rest[0], gap=[]),
            *rest[1:],
        ]
    *denied, said, stop = symbols[1:]
    if said.kind != "term" or not denied or {each.kind for each in denied[1::2]} - {"or", "nor"}:
        return symbols
    return [replace(said, gap=[]), Symbol("not", gap=["has"]), *denied, stop]
