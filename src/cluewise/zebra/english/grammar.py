"""The grammar of a clue.

    sentence   = "if" clause "then" clause | ["either"] clause {("and" | "or") clause}
    clause     = gap phrase "and" phrase | [subjects] predicate {["and"] predicate}
    subjects   = ["either" | "neither" | "both"] phrase {("and" | "or" | "nor") phrase}
    predicate  = ["not"] ["either" | "neither"] simple {("or" | "nor") simple}
    simple     = unary | mutual | binary phrase | between phrase "and" phrase | phrase ['s | his]
    phrase     = term {term | "who" predicate}

A predicate is a clue about `SOMEONE`, who is then replaced by the subject.
"""

import itertools
import re
from dataclasses import replace

from cluewise.core.wording import quoted
from cluewise.zebra.clues import HOUSE, Clue, ClueType, Term
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.doubts import DISTINCT, OBJECT, Doubts, Refusal
from cluewise.zebra.english.predicates import (
    SOMEONE,
    THE_OTHER,
    about,
    all_of,
    apart,
    is_absurd,
    is_identity,
    one_each,
    shared_out,
)
from cluewise.zebra.english.scene import Scene
from cluewise.zebra.english.symbols import OPENERS, RELATIONS, Symbol
from cluewise.zebra.english.words import NUMBERS

JOINTS = ("and", "or", "nor")
_OPENS_PREDICATE = (*RELATIONS, "term", "not", *OPENERS)


def parsed(sentence: str, symbols: list[Symbol], scene: Scene, doubts: Doubts) -> Clue:
    clue = _Parser(sentence, _commas_spelt_out(symbols), scene, doubts).sentence()
    # A slip in attaching words shows as one person having two values of an attribute.
    if (scene.free or clue.parts) and is_absurd(clue):
        raise Refusal
    return clue


def _commas_spelt_out(symbols: list[Symbol]) -> list[Symbol]:
    """A comma stands for the "or" that ends its list, or joins two clauses, or does neither."""
    row = symbols[:1]
    for at, symbol in enumerate(symbols[1:], 1):
        if row[-1].kind in ("term", "unary", "in order") and _is_list_item(symbol):
            end = next(i for i in range(at + 1, len(symbols)) if not _is_list_item(symbols[i]))
            following = symbols[at + 1]
            is_last = _is_bare(symbols[end + 1]) if symbols[end + 1 :] else False
            if symbols[end].kind in JOINTS and (
                is_last or (symbols[end].kind == "or" and symbol.gap == [","])
            ):
                comma = symbol.gap.index(",")
                row.append(Symbol(symbols[end].kind, gap=symbol.gap[:comma]))
                symbol = replace(symbol, gap=symbol.gap[comma:])
            elif (following.main or following.kind == "not") and "," not in following.gap:
                if any(earlier.main for earlier in row):
                    row.append(Symbol("and"))
                else:
                    symbol = replace(symbol, main=True)
        row.append(symbol)
    return row


def _is_list_item(symbol: Symbol) -> bool:
    after_comma = [*itertools.dropwhile(lambda word: word != ",", symbol.gap)]
    return bool(after_comma) and _is_bare(replace(symbol, gap=after_comma))


def _is_bare(symbol: Symbol) -> bool:
    """A term that opens a noun phrase, with no verb of its own."""
    opening = [word for word in symbol.gap if word != ","][:1]
    return (
        symbol.kind == "term"
        and not symbol.main
        and (v.VERBS | v.RELATIVES - {"whoever"}).isdisjoint(opening)
    )


class _Parser:
    def __init__(self, text: str, symbols: list[Symbol], scene: Scene, doubts: Doubts) -> None:
        self.text, self.symbols, self.scene, self.doubts = text, symbols, scene, doubts
        self.at = 0
        self.facts: list[Clue] = []  # what noun phrases take for granted: "Ann, who drinks tea,"
        self.latest_object: Term | None = None  # of a relation, which what follows may be about

    @property
    def next(self) -> Symbol:
        return self.symbols[self.at]

    def take(self, *kinds: str) -> Symbol | None:
        if self.next.kind not in kinds:
            return None
        self.at += 1
        return self.symbols[self.at - 1]

    def expect(self, *kinds: str) -> Symbol:
        if symbol := self.take(*kinds):
            return symbol
        raise Refusal

    def sentence(self) -> Clue:
        if self.take("if"):
            condition = self.clause()
            self.expect("then", "and")
            said = [Clue(ClueType.EITHER, parts=(~all_of(condition), all_of(self.clause())))]
        else:
            either = (
                self.next.kind == "either"
                and self.opens_clause(self.at + 1)
                and self.take("either")
            )
            clauses, joint = [self.clause()], self.next.kind
            while joint in ("and", "or") and self.take(joint):
                clauses.append(self.clause())
            if joint == "or":
                said = [self.any_of([*map(all_of, clauses)], bool(either))]
            elif either:
                raise Refusal
            else:
                said = [part for clause in clauses for part in clause]
        self.expect("stop")
        return all_of([*self.facts, *said])

    def clause(self) -> list[Clue]:
        self.latest_object = None
        if (spacing := self.spacing()) is not None:
            return [spacing]
        facts, start = len(self.facts), self.at
        opener, joint, subjects = self.subjects()
        if self.next.kind in ("and", "stop") and self.may_deny_owning(start):
            self.facts[facts:] = [~fact for fact in self.facts[facts:]]
        predicates = self.predicates(anchored=bool(subjects))
        if joint == "and" and len(subjects) == 2 and self.take("the other"):
            return [one_each(subjects, predicates, self.predicates(anchored=True))]
        if self.scene.free and joint == "and" and subjects[1:]:
            if not predicates and self.is_roll_call(start):
                return apart(subjects)
            if len(predicates) == len(subjects) and all(map(is_identity, predicates)):
                return self.shared_out(subjects, predicates)
        if not predicates and (len(subjects) != 1 or opener or len(self.facts) == facts):
            raise Refusal
        if not subjects:  # "The person next to Ann drinks tea" is about tea.
            anchor = next(filter(is_identity, predicates), None)
            if anchor is None or len(predicates) == 1:
                raise Refusal
            predicates.remove(anchor)
            subjects = [anchor.terms[1]]
        if len(subjects) == 1:
            other = self.latest_object or THE_OTHER
            return [about(each, subjects[0], other) for each in predicates]
        return self.distributed(all_of(predicates), subjects, joint, opener)

    def may_deny_owning(self, start: int) -> bool:
        """To a plumber, "Bo's boiler was working perfectly" rules the boiler out."""
        if self.at != start + 2 or self.symbols[start + 1].gap != ["'s"] or not self.next.main:
            return False
        remark = " ".join(self.next.gap).strip(" ,")
        senses = "that they go together", "that they don't"
        return self.scene.free and self.doubts.pick(f'"{remark}"', *senses) == 1

    def is_roll_call(self, start: int) -> bool:
        """As "The four ships are A, B, C and D" is, or "A and B came by bus"."""
        first = self.symbols[start]
        counts = any(
            word in NUMBERS or word.isdigit() or word.endswith("s") for word in first.gap[:4]
        )
        return self.next.kind == "stop" and (self.next.main or (first.main and counts))

    def shared_out(self, subjects: list[Term], predicates: list[Clue]) -> list[Clue]:
        """A and B bought the lamp and the rug, one each."""
        if self.take("in order"):
            return [about(p, s) for s, p in zip(subjects, predicates, strict=True)]
        return shared_out(subjects, [predicate.terms[1] for predicate in predicates])

    def distinct(self, people: list[Term]) -> list[Clue]:
        """Many setters mean it of "neither A nor B", and some don't."""
        mixed = len({person.attribute for person in people}) > 1
        clues = apart(people) if self.scene.free and mixed else []
        return clues if clues and self.doubts.by_custom(DISTINCT) else []

    def distributed(self, said: Clue, subjects: list[Term], joint: str, opener: str) -> list[Clue]:
        if THE_OTHER in said.terms:
            all_differ = said.type is ClueType.SAME and said.negated
            chain = said.type in (ClueType.LESS, ClueType.LEFT_OF) and not said.negated
            if joint != "and" or (len(subjects) > 2 and not (all_differ or chain)):
                raise Refusal
            pairs = itertools.combinations(subjects, 2)
            return [about(said, one, other) for one, other in pairs]
        each = [about(said, subject) for subject in subjects]
        if (joint == "nor" or opener == "neither") and said.type is not ClueType.ALL:
            return [*(~clue for clue in each), *self.distinct(subjects)]
        if joint == "or" and (opener == "either" or not said.negated):
            return [self.any_of(each, opener == "either")]
        several = said.type is ClueType.EITHER and self.scene.free  # "each took over 2 photos"
        if joint == "and" and (several or not any(map(is_identity, said.relations()))):
            return [*each, *self.distinct(subjects)]
        raise Refusal

    def spacing(self) -> Clue | None:
        """There is one house between A and B, or between A and B there is one house."""
        start = self.at
        negated = self.take("not")
        opener = self.take("gap", "between")
        if opener and (opener.kind == "gap" or any(s.kind == "gap after" for s in self.symbols)):
            one, _, other = self.phrase(), self.expect("and"), self.phrase()
            clue = (opener if opener.kind == "gap" else self.expect("gap after")).relate(one, other)
            return ~clue if negated else clue
        self.at = start
        return None

    def subjects(self) -> tuple[str, str, list[Term]]:
        opener = self.take(*OPENERS)
        if not opener and (self.next.kind != "term" or self.owns_a_side(self.at)):
            return "", "", []
        subjects, joint = [self.phrase()], self.next.kind
        while joint in JOINTS and self.next.kind == joint and _is_bare(self.symbols[self.at + 1]):
            self.at += 1
            subjects.append(self.phrase())
        if opener and len(subjects) == 1:
            raise Refusal
        self.take("both")
        return opener.kind if opener else "", joint, subjects

    def predicates(self, anchored: bool) -> list[Clue]:
        found: list[Clue] = []
        frame = None
        while True:
            joined = self.next.kind == "and" and not self.opens_clause(self.at + 1)
            self.at += joined
            if not joined and self.next.kind not in _OPENS_PREDICATE:
                return found
            if joined and found and found[-1].negated and _is_bare(self.next):
                raise Refusal  # "doesn't have tea and a cat" may deny one, or both
            if (
                not joined
                and found
                and found[-1].negated
                and not (self.next.main or self.next.kind == "not")
            ):
                raise Refusal  # nor is it clear how far "isn't in the red house next to Bo" denies
            other = self.latest_object
            about_other = anchored and other is not None and self.may_be_about_object(joined)
            predicate, frame = self.predicate(frame if joined else None)
            if about_other and other and THE_OTHER not in predicate.terms and self.picks_object():
                self.facts.append(about(predicate, other))
            else:
                found += predicate.conjuncts()
            anchored = anchored or any(map(is_identity, found))

    def may_be_about_object(self, joined: bool) -> bool:
        """As "and has a cat" may be, after "Ann is next to the man who drinks tea"."""
        earlier = self.symbols[: self.at]
        if not joined:
            return not self.next.main or any(symbol.main for symbol in earlier)
        if not v.PRONOUNS.isdisjoint(self.next.gap):
            return True
        since_relation = itertools.takewhile(lambda s: s.kind not in RELATIONS, reversed(earlier))
        has_verb = self.next.main and "," not in earlier[-1].gap
        return has_verb and any(symbol.relative for symbol in since_relation)

    def picks_object(self) -> bool:
        if self.scene.free and re.search("; (?:He|She)\\b", self.text):
            return self.doubts.by_custom(OBJECT)
        wording = f"the end of {quoted(self.text, 200)}"
        return self.doubts.pick(wording, "the first person in it", "the second person in it") == 1

    def predicate(
        self, frame: Symbol | None = None, inner: bool = False
    ) -> tuple[Clue, Symbol | None]:
        """`frame` is the relation that a bare term would repeat: "next to Ann but not Bo"."""
        frame = None if self.next.main else frame
        start, negated = self.at, bool(self.take("not"))
        after_comma = [*itertools.dropwhile(lambda word: word != ",", self.next.gap)][1:2]
        if negated and self.scene.free and not v.VERBS.isdisjoint(after_comma):
            raise Refusal  # "who never sings, has the cat" doesn't deny the cat
        if self.next.kind == "binary" and self.symbols[self.at + 1].kind in OPENERS:
            frame = self.expect("binary")  # "next to either Ann or Bo"
        opener = self.take(*OPENERS)
        first, frame = self.simple(frame)
        options, kind = [first], opener.kind if opener else ""
        loose = inner and not kind and not (negated and self.scene.free)
        loose |= negated and self.symbols[start].relative and not inner
        while self.next.kind in ("or", "nor") and self.continues(options[-1], loose):
            joint = self.expect("or", "nor")
            finite = any(word.endswith("s") and word in v.FINITE for word in self.next.gap[:1])
            if joint.kind == "nor" and not (negated or kind == "neither"):
                raise Refusal
            if negated and joint.kind == "or" and finite:
                raise Refusal  # "isn't first or is next to Ann": the "not" may not reach
            option, frame = self.simple(frame)
            options.append(option)
        if kind in ("either", "neither") and len(options) == 1:
            raise Refusal
        if negated and kind in ("neither", "both"):
            raise Refusal
        if negated or kind == "neither":
            named = [option.terms[1] for option in options if is_identity(option)]
            self.facts += self.distinct(named) if kind == "neither" and len(named) > 1 else []
            return all_of([~option for option in options]), frame
        if " than either " in self.text and all(each.type is ClueType.LESS for each in options):
            is_both = self.doubts.pick('"than either"', "one", "both")
            return all_of(options) if is_both else self.any_of(options, either=False), frame
        return self.any_of(options, kind == "either"), frame

    def continues(self, previous: Clue, inner: bool) -> bool:
        """Whether the "or" that comes next offers another predicate."""
        following = self.symbols[self.at + 1]
        if inner:
            kinds = [term.attribute for term in previous.terms]
            return following.kind == "term" and following.term.attribute in kinds
        return not self.opens_clause(self.at + 1)

    def simple(self, frame: Symbol | None) -> tuple[Clue, Symbol | None]:
        if symbol := self.take("unary"):
            return symbol.relate(SOMEONE), None
        if symbol := self.take("mutual"):
            return symbol.relate(SOMEONE, THE_OTHER), None
        if symbol := self.take("between"):
            return self.between(symbol), None
        repeats = _is_bare(self.next) and v.PREPOSITIONS.isdisjoint(self.next.gap[:1])
        if self.next.is_house and self.latest_object and self.latest_object.attribute != HOUSE:
            repeats = False
        if symbol := self.take("binary") or (frame if repeats else None):
            other = self.latest_object = self.phrase(is_object=True)
            return symbol.relate(SOMEONE, other), symbol
        indefinite, facts = "the" not in self.next.gap, len(self.facts)
        start = self.at
        term = self.phrase()
        if symbol := self.take("'s"):
            self.latest_object = term
            return symbol.relate(SOMEONE, term), None
        if symbol := self.take("his"):
            return symbol.relate(term, SOMEONE), None
        parts = [Clue(ClueType.SAME, (SOMEONE, term))]
        if self.scene.free and not indefinite and self.is_denied_circumstance(start):
            senses = "that it wasn't both", "that the last two go together"
            indefinite = self.doubts.pick(quoted(self.text, 200), *senses) == 0
        if is_absurd(all_of([*parts, *self.facts[facts:]])) and self.scene.free:
            raise Refusal
        if indefinite and not any(s.relative for s in self.symbols[start + 1 : self.at]):
            # "Doesn't drive a red van" doesn't say that the van is red.
            parts += self.facts[facts:]
            del self.facts[facts:]
        return all_of(parts), None

    def is_denied_circumstance(self, start: int) -> bool:
        """Whether the phrase just read is like that of "didn't buy the fox on Friday"."""
        first, *others = self.symbols[start : self.at]
        denied = start > 0 and self.symbols[start - 1].kind == "not" and first.gap[:1] != ["the"]
        return denied and any(s.gap[-1:] in (["on"], ["at"], ["in"], ["for"]) for s in others)

    def between(self, symbol: Symbol) -> Clue:
        one, _, other = self.phrase(), self.expect("and"), self.phrase(is_object=True)
        self.latest_object = other
        if not self.take("in order"):
            return symbol.relate(SOMEONE, one, other)
        if symbol.relation.type is ClueType.BETWEEN:
            return replace(symbol.relation, type=ClueType.IN_ORDER, terms=(one, SOMEONE, other))
        pairs = ((one, SOMEONE), (SOMEONE, other))
        return all_of(
            [replace(symbol.relation, type=ClueType.IMMEDIATELY_LEFT, terms=pair) for pair in pairs]
        )

    def phrase(self, is_object: bool = False) -> Term:
        """A person, known by the first term. What else is said of them goes to `facts`."""
        head = self.expect("term").term
        while True:
            if self.next.relative and self.next.kind in _OPENS_PREDICATE:
                outer = self.latest_object
                self.facts += [about(each, head) for each in self.relative_clause()]
                self.latest_object = outer
            elif self.next.kind != "term" or self.next.main or self.owns_a_side(self.at):
                return head
            elif is_object and self.next.is_house and any(s.main for s in self.symbols[: self.at]):
                return head  # "sits next to Ann in seat 2" doesn't say whose seat it is
            elif (term := self.expect("term").term) != head:  # not "the dearest, at $5"
                self.facts.append(Clue(ClueType.SAME, (head, term)))

    def owns_a_side(self, at: int) -> bool:
        """Whether the term is the Bo of "Bo's left" or "has Bo on her left"."""
        return self.symbols[at + 1].kind in ("'s", "his")

    def relative_clause(self) -> list[Clue]:
        said, frame = self.predicate(inner=True)
        found = [said]
        while frame and self.next.kind == "and" and "," not in self.next.gap:
            if said.negated or self.opens_clause(self.at + 1):
                raise Refusal
            self.at += 1
            found.append(self.predicate(frame, inner=True)[0])
        return found

    def opens_clause(self, at: int) -> bool:
        first = self.symbols[at]
        if first.kind in ("either", "neither") and not first.gap:
            rest = itertools.takewhile(lambda s: s.kind != "and", self.symbols[at + 1 : -1])
            return _is_bare(self.symbols[at + 1]) and any(symbol.main for symbol in rest)
        if first.kind != "term":
            has_subject = first.gap[:1] in (["the"], ["whoever"], ["there"])
            return has_subject or first.kind == "gap"
        if not _is_bare(first) or not v.PRONOUNS.isdisjoint(first.gap):
            return False
        if [symbol.kind for symbol in self.symbols[at + 1 : at + 4]] == ["and", "term", "mutual"]:
            return True  # "…, and Ann and Bo came on consecutive days"
        for passed, symbol in enumerate(self.symbols[at + 1 :]):
            if symbol.main or (symbol.kind == "not" and not symbol.gap):
                # A lone comma closes an aside: "Ann, who is next to Bo and Cy, drinks tea".
                return symbol.kind != "stop" and (passed > 0 or "," not in symbol.gap)
            if symbol.kind not in (*RELATIONS, "term", "not", "'s"):
                return False
        return False

    def any_of(self, options: list[Clue], either: bool) -> Clue:
        ends = {Clue(ClueType.SAME, (SOMEONE, Term(HOUSE, h))) for h in (0, self.scene.houses - 1)}
        if len(options) == 1:
            return options[0]
        if set(options) == ends:
            return Clue(ClueType.AT_END, (SOMEONE,))
        if self.take("not both"):
            exclusive = True
        elif self.take("or both") or not either or _exclude_one_another(options):
            exclusive = False
        else:
            exclusive = self.doubts.pick('"either"', "one or both", "one and not both") == 1
        return Clue(ClueType.EXACTLY_ONE if exclusive else ClueType.EITHER, parts=tuple(options))


def _exclude_one_another(options: list[Clue]) -> bool:
    """As "tea or milk" do, so that it doesn't matter whether "either" allows both."""
    if any(option.type is not ClueType.SAME or option.negated for option in options):
        return False
    shared = set.intersection(*(set(option.terms) for option in options))
    differing = {
        term.attribute for option in options for term in option.terms if term not in shared
    }
    return len(shared) == 1 and len(differing) == 1
