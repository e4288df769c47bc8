"""A looser grammar, for a logic grid's clue that `grammar` refuses.

It has the same parts, but goes by the order of the symbols. The words between them only make one
way of joining them likelier than another, so a clue has several readings, each with its strain.
"""

import itertools
from dataclasses import replace
from functools import partial
from operator import itemgetter

from cluewise.zebra.clues import Clue, ClueType, Term, combined
from cluewise.zebra.english import predicates as p
from cluewise.zebra.english import strains
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.doubts import Refusal
from cluewise.zebra.english.forks import DOUBTFUL, LIKELY, NEVER, UNLIKELY, Forks, ways_through
from cluewise.zebra.english.leftovers import loose_symbols
from cluewise.zebra.english.mentions import Lexicon
from cluewise.zebra.english.names import by_sex
from cluewise.zebra.english.predicates import SOMEONE, THE_OTHER, about, all_of
from cluewise.zebra.english.scene import Scene
from cluewise.zebra.english.strains import ENDS, OBJECTS, PRONOUNS, goes_on
from cluewise.zebra.english.symbols import OPENERS, RELATIONS, Symbol

_MOST_SYMBOLS, _MOST_SCANS, _MOST_TRIES = 40, 16, 400
_OF_SEVERAL = {"they", "them", "those", "these", "their", "both", "none"}
_OF_THE_LAST = {"latter", "that", "whose", "which", "who"}
_ECHOES = {"too", "also", "likewise", "same", "ditto"}


def gists(sentence: str, lexicon: Lexicon, scene: Scene) -> list[tuple[float, Clue]]:
    """What the sentence could mean, the least strained first."""
    found: dict[Clue, float] = {}
    scan = partial(loose_symbols, sentence, lexicon, scene)
    for so_far, symbols in ways_through(scan, _MOST_SCANS):
        tries = _MOST_TRIES if len(symbols) <= _MOST_SYMBOLS else 0
        for strain, clue in ways_through(partial(_gist, symbols, lexicon), tries, so_far):
            found[clue] = min(strain, found.get(clue, NEVER))
    return sorted(((strain, clue) for clue, strain in found.items()), key=itemgetter(0))


def _gist(symbols: list[Symbol], lexicon: Lexicon, forks: Forks) -> Clue:
    if [symbol.kind for symbol in symbols] == ["term", "stop"]:  # "The pirate lost her hat"
        return all_of(by_sex(symbols, lexicon))
    reader = _Reader(symbols, lexicon, forks)
    said = reader.sentence()
    customs = [*reader.customs, *by_sex(symbols, lexicon)]
    said += customs if customs and forks.whether(LIKELY) else []
    clue = all_of([*dict.fromkeys(part for each in said for part in each.conjuncts())])
    if p.is_absurd(clue) or any(len({*part.terms}) < len(part.terms) for part in clue.relations()):
        raise Refusal
    return p.in_places(clue)


class _Reader:
    def __init__(self, symbols: list[Symbol], lexicon: Lexicon, forks: Forks) -> None:
        self.rest, self.lexicon, self.forks = list(symbols), lexicon, forks
        self.facts: list[Clue] = []  # what noun phrases take for granted
        self.customs: list[Clue] = []  # what many setters mean as well
        self.named: list[Term] = []  # everyone that a later clause could refer to
        self.subjects: list[Term] = []  # of the clause before
        self.said: list[Clue] = []  # of them
        self.frame: Symbol | None = None  # a relation or a denial that a bare term may repeat
        self.pass_story()
        self.take("and")

    @property
    def next(self) -> Symbol:
        return self.rest[0]

    @property
    def following(self) -> Symbol:
        return self.rest[min(1, len(self.rest) - 1)]

    def pass_story(self) -> None:
        while self.rest[1:] and self.forks.whether(strains.as_story(*self.rest[:2])):
            passed, kept = self.rest[:2]
            gap = [*passed.gap, *kept.gap]
            self.rest[:2] = [replace(kept, gap=gap, main=passed.main or kept.main)]

    def take(self, *kinds: str) -> Symbol | None:
        if self.next.kind not in kinds:
            return None
        symbol = self.rest.pop(0)
        self.pass_story()
        return symbol

    def expect(self, kind: str) -> Symbol:
        if symbol := self.take(kind):
            return symbol
        raise Refusal

    def is_to_come(self, *kinds: str) -> bool:
        return any(symbol.kind in kinds for symbol in self.rest[1:])

    def sentence(self) -> list[Clue]:
        said = self.clause("")
        while self.next.kind != "stop":
            joint = self.joint()
            more = self.clause(joint)
            if joint == "or":
                said = [combined(ClueType.EITHER, [all_of(said), all_of(more)])]
            else:
                said += more
        return [*self.facts, *said]

    def joint(self) -> str:
        """What joins two clauses. For "and neither of them" it is "none"."""
        joint = self.take("and", "or", "nor", "echo")
        if not joint:
            self.forks.bear(LIKELY if "," in self.next.gap else UNLIKELY)
        elif joint.kind != "and":
            return joint.kind
        if self.next.kind not in ("neither", "nor") or self.is_to_come("nor"):
            return "and"
        could_be_all = self.next.kind == "neither" and self.named[1:]
        self.take("neither", "nor")
        is_plural = _OF_SEVERAL & {*self.next.gap} or goes_on(self.next)
        return "none" if could_be_all and is_plural and self.forks.whether(0, LIKELY) else "nor"

    def clause(self, joint: str) -> list[Clue]:
        if spacing := self.take("gap"):  # "There is a year between Ann and Bo"
            one, _, other = self.phrase(), self.expect("and"), self.phrase()
            return [spacing.relate(one, other)]
        if "there" in self.next.gap and self.next.kind == "not" and self.forks.whether(0, DOUBTFUL):
            _, absent = self.expect("not"), self.expect("term")  # "there was no fog at the castle"
            return [Clue(ClueType.SAME, (absent.term, self.phrase()), negated=True)]
        left, facts = len(self.rest), len(self.facts)
        link, subjects = self.whom_it_is_about(joint)
        said = self.predicates(subjects, understood=left == len(self.rest))
        if left == len(self.rest):
            raise Refusal
        if not said and link == "and" and joint in ("", "and"):
            if subjects[1:]:  # a roll call
                self.forks.bear(LIKELY / 2 if subjects[2:] else DOUBTFUL + LIKELY)
                return p.apart(subjects)
            if self.facts[facts:] and self.next.kind != "not":  # "and Bo by bus"
                self.forks.bear(LIKELY)
                self.subjects = subjects
                return []
        if said and joint in ("nor", "none") and not said[0].negated:
            said = [~all_of(said)]
        if not (said := said or self.echoed(joint)):
            # Someone may be named in a remark, after the clue has been given.
            if joint != "and" or subjects[1:] or not self.subjects:
                raise Refusal
            return []
        self.subjects, self.said = (subjects, said) if subjects else p.anchored(said)
        if subjects[1:]:
            return self.of_several(subjects, link, said)
        return [about(each, self.subjects[0]) for each in self.said]

    def whom_it_is_about(self, joint: str) -> tuple[str, list[Term]]:
        """The word that links its subjects, and they. A clause may leave them to be understood."""
        first = self.following if self.next.kind in OPENERS else self.next
        is_verb, is_plural = goes_on(first), joint == "none" or bool(_OF_SEVERAL & {*first.gap})
        is_inverted = joint in ("nor", "echo") and PRONOUNS.isdisjoint(first.gap)
        others = [person for person in self.named if person not in self.subjects]
        anew = DOUBTFUL * bool(joint and is_verb and not is_inverted)
        the_same = DOUBTFUL * (not is_verb and not self.frame) + LIKELY * is_inverted
        the_same += LIKELY * (is_plural and not self.subjects[1:])
        the_last = LIKELY + DOUBTFUL * _OF_THE_LAST.isdisjoint(first.gap[:3])
        the_last += DOUBTFUL * (not is_verb)
        way = self.forks.fork(
            anew,
            the_same if self.subjects else NEVER,
            the_last if others else NEVER,
            0 if is_plural and others else NEVER,
        )
        if way:
            return "and", [self.subjects, others[-1:], [*dict.fromkeys(self.named)]][way - 1]
        self.frame = None
        return self.subject_list() if first.kind in ("term", "nor", "or") else ("", [])

    def subject_list(self) -> tuple[str, list[Term]]:
        opener = self.take(*OPENERS)
        people, link = [self.phrase()], "nor" if opener and opener.kind == "neither" else "and"
        while self.lists_another("and", "or", "nor"):
            if (joint := self.take("and", "or", "nor")) and link == "and":
                link = joint.kind
            people.append(self.phrase())
        self.take("both")
        return link, people

    def lists_another(self, *joints: str, with_verbs: bool = False) -> bool:
        """Whether a comma or one of `joints` leads to another of a list."""
        if self.next.kind in joints and self.following.kind == "term":
            is_verb = goes_on(self.following) and not with_verbs
            return self.forks.whether(DOUBTFUL * is_verb, LIKELY * (not is_verb))
        listed = self.next.kind == "term" and "," in self.next.gap and self.is_to_come(*joints)
        return listed and self.forks.whether(DOUBTFUL * (goes_on(self.next) and not with_verbs))

    def of_several(self, people: list[Term], link: str, said: list[Clue]) -> list[Clue]:
        whole = all_of(said)
        sets_pair = any(symbol.kind == "the other" for symbol in self.rest)
        if sets_pair and not people[2:] and link != "nor":
            while self.take("and"):
                said = [*said, *self.predicates(people[:1], understood=True)]
            self.expect("the other")
            return [p.one_each(people, said, self.predicates(people[:1], understood=True))]
        if THE_OTHER in whole.terms:
            if people[2:] and (whole.type is ClueType.SAME) != whole.negated:
                raise Refusal
            return [about(whole, *pair) for pair in itertools.combinations(people, 2)]
        each = [about(whole, person) for person in people]
        if link == "or" and not whole.negated:
            return [self.any_of(each, either=True)]
        self.take_as_distinct(people)
        if link == "nor":
            return [clue if whole.negated else ~clue for clue in each]
        return self.one_apiece(people, said) if all(map(p.is_identity, said)) else each

    def one_apiece(self, people: list[Term], said: list[Clue]) -> list[Clue]:
        """Ann and Bo have the cat and the dog."""
        values = [clue.terms[1] for clue in said]
        while len(values) < len(people) and self.lists_another("and", "or", with_verbs=True):
            self.take("and", "or")
            values.append(self.phrase())
        if len(values) != len(people):
            raise Refusal
        if self.take("in order"):
            return [Clue(ClueType.SAME, pair) for pair in zip(people, values, strict=True)]
        self.take("vice versa")
        return p.shared_out(people, values)

    def take_as_distinct(self, people: list[Term]) -> None:
        if len({person.attribute for person in people}) > 1:
            self.customs += p.apart(people)

    def predicates(self, subjects: list[Term], understood: bool) -> list[Clue]:
        if self.subjects and not understood and (said := self.of_a_pronoun()):
            return [said]
        found: list[Clue] = []
        while self.next.kind in ("term", "not", *RELATIONS, *OPENERS):
            is_echo = self.next.kind == "not" and self.following.kind in (*ENDS, "either")
            if is_echo and self.said and not found:
                break
            strain = strains.as_predicate(self.next, bool(subjects[1:]))
            strain += LIKELY * bool(found and subjects and strain and "," not in self.next.gap)
            if (found or (subjects and not understood)) and not self.forks.whether(strain):
                break
            found += self.predicate(subjects, may_repeat=understood and not found).conjuncts()
        return found

    def of_a_pronoun(self) -> Clue | None:
        """For "and Bo didn't make it", and "but Bo wasn't there"."""
        denied = self.next.kind == "not"
        end = self.following if denied else self.next
        if end.kind not in ENDS or OBJECTS.isdisjoint(end.gap) or self.forks.whether(DOUBTFUL):
            return None
        self.take("not")
        earlier = [each for each in self.named if each.attribute != self.named[-1].attribute]
        likely = earlier[-1:] if "there" in end.gap else earlier[:1]
        return Clue(ClueType.SAME, (SOMEONE, self.one_of(earlier, likely)), negated=denied)

    def one_of(self, people: list[Term], likely: list[Term]) -> Term:
        people = [*dict.fromkeys(people)]
        return people[self.forks.fork(*(DOUBTFUL * (each not in likely) for each in people), NEVER)]

    def echoed(self, joint: str) -> list[Clue]:
        """For "nor did Bo", "but Bo didn't", "but Bo did" and "and Bo too"."""
        denied = bool(self.take("not")) or joint == "nor"
        self.take("either")
        if "other" in self.next.gap:  # "and Bo has the other"
            raise Refusal
        agrees = joint == "echo" or not _ECHOES.isdisjoint(self.next.gap)
        contrasts = not v.AUXILIARIES.isdisjoint(self.next.gap[-1:])
        is_echo = self.said and (denied or agrees or contrasts)
        if not self.forks.whether(0 if is_echo else NEVER, DOUBTFUL):
            return []
        if denied:
            return [each if each.negated else ~each for each in self.said]
        return self.said if agrees else [replace(self.said[0], negated=False)]

    def predicate(self, subjects: list[Term], may_repeat: bool = False) -> Clue:
        frame, self.frame = self.frame, None
        is_bare = self.next.kind == "term" and not goes_on(self.next)
        if not (may_repeat and frame and is_bare and self.forks.whether(0, DOUBTFUL)):
            frame = None
        denial = self.take("not")
        self.forks.bear(UNLIKELY * bool(denial and "," in self.next.gap))
        if frame and frame.kind == "not":
            denial, frame = frame, None
        if self.next.kind == "binary" and self.following.kind in OPENERS:
            frame = self.take("binary")  # "older than either Ann or Bo"
        opener = self.take(*OPENERS)
        denied = bool(denial or (opener and opener.kind == "neither"))
        options = [self.simple(subjects, frame, denied)]
        while self.offers_another(denied):
            self.take("or", "nor")
            is_bare = self.next.kind == "term" and not goes_on(self.next)
            options.append(self.simple(subjects, self.frame if is_bare else None, denied))
        if not denied:
            return self.any_of(options, either=bool(opener) and not subjects[1:])
        self.frame = self.frame or denial
        if opener:
            self.take_as_distinct([each.terms[1] for each in options if p.is_identity(each)])
        return all_of([~option for option in options])

    def offers_another(self, denied: bool) -> bool:
        if self.next.kind not in ("or", "nor"):
            return self.lists_another("or", "nor")
        if self.following.kind in ENDS:  # "or the llama": to deny less is safe, to offer less isn't
            self.forks.bear(DOUBTFUL if denied else NEVER)
            self.take("or", "nor")
            return False
        opens_clause = any(each.main for each in self.rest[2:]) and not goes_on(self.following)
        ends = DOUBTFUL + LIKELY if denied else LIKELY if opens_clause else DOUBTFUL
        return self.forks.whether(0 if denied or self.next.kind == "or" else NEVER, ends)

    def any_of(self, options: list[Clue], either: bool) -> Clue:
        if not options[1:]:
            return options[0]
        may_be_one = either and not self.take("or both")
        just_one = self.take("not both") or (may_be_one and self.forks.whether(LIKELY))
        return Clue(ClueType.EXACTLY_ONE if just_one else ClueType.EITHER, parts=tuple(options))

    def simple(self, subjects: list[Term], frame: Symbol | None, denied: bool) -> Clue:
        if symbol := self.take("unary"):
            return symbol.relate(SOMEONE)
        if symbol := self.take("mutual"):
            return symbol.relate(SOMEONE, THE_OTHER)
        if symbol := self.take("between"):
            one, _, other = self.phrase(), self.expect("and"), self.phrase()
            if self.take("in order"):
                return replace(symbol.relation, type=ClueType.IN_ORDER, terms=(one, SOMEONE, other))
            return symbol.relate(SOMEONE, one, other)
        if not (symbol := self.take("binary") or frame):
            return self.identity(subjects, denied)
        if self.next.kind == "term":
            other = self.phrase()
        else:  # "and Bo came an hour later"
            self.forks.bear(LIKELY)
            other = self.one_of(
                [each for each in self.named if each not in subjects], self.subjects
            )
        self.frame = symbol
        return symbol.relate(SOMEONE, other)

    def identity(self, subjects: list[Term], denied: bool) -> Clue:
        symbol, following, facts = self.next, self.following, len(self.facts)
        ways = strains.as_someone_else(next(iter(subjects), None), symbol, following, self.lexicon)
        is_another = symbol.kind == "term" and not denied and self.forks.whether(*ways)
        same = Clue(ClueType.SAME, (SOMEONE, self.phrase()), negated=is_another)
        if denied and self.facts[facts:] and not (following.relative or "," in following.gap):
            # "Didn't buy the fox on Friday" may not say that the fox went on Friday.
            is_definite = "the" in symbol.gap
            if self.forks.whether(LIKELY * is_definite, LIKELY * (not is_definite)):
                same, self.facts[facts:] = all_of([same, *self.facts[facts:]]), []
        return same

    def phrase(self) -> Term:
        """Someone, known by the first term. What else is said of them goes to `facts`."""
        if self.named and not PRONOUNS.isdisjoint(self.next.gap[:2]):
            is_whole = self.next.kind != "term" or "," in self.next.gap[1:]
            if is_whole:  # "neither his gift nor the gloves", "which wasn't hers,"
                rest = [word for word in self.next.gap if word not in PRONOUNS]
                self.rest[0] = replace(self.next, gap=rest)  # or it would be read again
                return (self.subjects or self.named)[0]
        person, frame = self.expect("term").term, self.frame
        self.named.append(person)
        while self.describes(person):
            if self.next.kind == "term" and not self.next.relative:
                said = Clue(ClueType.SAME, (SOMEONE, self.expect("term").term))
            else:
                said = self.relative_clause(person)
            self.facts += [about(said, person)] * (said.terms != (SOMEONE, person))
        self.frame = frame
        return person

    def describes(self, person: Term) -> bool:
        symbol = self.next
        if symbol.kind == "term" and symbol.term.attribute == person.attribute:
            return symbol.term == person
        could = symbol.kind in ("term", "not", "either", "neither", "unary", "binary", "between")
        return could and self.forks.whether(*strains.as_description(symbol, self.following))

    def relative_clause(self, person: Term) -> Clue:
        said = [self.predicate([person])]
        while self.next.kind == "and" and "," not in self.next.gap:
            if not self.forks.whether(LIKELY if goes_on(self.following) else UNLIKELY):
                break
            self.take("and")
            said.append(self.predicate([person], may_repeat=True))
        return all_of(said)
