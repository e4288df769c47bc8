"""A looser grammar, for a logic grid's clue that `grammar` refuses.

It goes by the order of the symbols. The words between them only make one way of joining them
likelier than another, so a clue has several readings, each with its strain.
"""

import itertools
from dataclasses import replace
from functools import partial

from cluewise.zebra.clues import Clue, ClueType, Term, combined
from cluewise.zebra.english import vocabulary as v
from cluewise.zebra.english.doubts import Refusal
from cluewise.zebra.english.forks import DOUBTFUL, LIKELY, NEVER, UNLIKELY, Forks, ways_through
from cluewise.zebra.english.freehand import is_someone
from cluewise.zebra.english.leftovers import loose_symbols
from cluewise.zebra.english.mentions import Lexicon
from cluewise.zebra.english.names import by_sex
from cluewise.zebra.english.predicates import (
    SOMEONE,
    THE_OTHER,
    about,
    all_of,
    anchored,
    apart,
    in_places,
    is_absurd,
    is_identity,
    one_each,
    shared_out,
)
from cluewise.zebra.english.scene import Scene
from cluewise.zebra.english.symbols import OPENERS, RELATIONS, Symbol

_MOST_SYMBOLS, _MOST_SCANS, _MOST_TRIES = 40, 16, 400
_ENDS = ("and", "stop", "the other")
_PRONOUNS = {"he", "she", "it", "his", "her", "its", "they", "their"}
_OF_SEVERAL = {"they", "them", "those", "these", "their", "both", "none"}
_OBJECTS = {"it", "there", "them"}
_AWAY = {"away", "against", "clear"}
_ECHOES = {"too", "also", "likewise", "same", "ditto"}
_BARE = v.DETERMINERS | v.PREPOSITIONS | v.NOUNS - v.VERBS | {",", "'s", "mr", "mrs", "ms"}
_APART = v.PEERS | v.KIN | {"near", "opposite", "across", "beside", "alongside", "neighbor"}


def gists(sentence: str, lexicon: Lexicon, scene: Scene) -> list[tuple[float, Clue]]:
    """What the sentence could mean, the least strained first."""
    found: dict[Clue, float] = {}
    scan = partial(loose_symbols, sentence, lexicon, scene)
    for so_far, symbols in ways_through(scan, _MOST_SCANS):
        if len(symbols) <= _MOST_SYMBOLS:
            for strain, clue in ways_through(partial(_gist, symbols, lexicon), _MOST_TRIES, so_far):
                found[clue] = min(strain, found.get(clue, NEVER))
    return sorted(((strain, clue) for clue, strain in found.items()), key=lambda way: way[0])


def _gist(symbols: list[Symbol], lexicon: Lexicon, forks: Forks) -> Clue:
    if [symbol.kind for symbol in symbols] == ["term", "stop"]:  # "The pirate lost her hat"
        return all_of(by_sex(symbols, lexicon))
    reader = _Reader(symbols, lexicon, forks)
    said = reader.sentence()
    customs = [*reader.customs, *by_sex(symbols, lexicon)]
    said += customs if customs and forks.whether(LIKELY) else []
    clue = all_of([*dict.fromkeys(part for each in said for part in each.conjuncts())])
    if is_absurd(clue) or any(len({*part.terms}) < len(part.terms) for part in clue.relations()):
        raise Refusal
    return in_places(clue)


def _opening(symbol: Symbol) -> str:
    """The first word after any comma."""
    return next(iter(" ".join(symbol.gap).rpartition(",")[2].split()), "")


def _goes_on(symbol: Symbol) -> bool:
    """Whether it opens as a predicate does, and not as a noun phrase."""
    word = _opening(symbol)
    if symbol.kind != "term" or word in _PRONOUNS:
        return word not in ("the", "whoever") or symbol.kind == "stop"
    return word in v.AUXILIARIES or (symbol.main and word not in v.DETERMINERS | {"whoever"})


def _strain_of_passing(symbol: Symbol, following: Symbol) -> float:
    """Of taking a symbol to be only story."""
    leads_nowhere = following.kind in _ENDS or "," in following.gap
    leads_nowhere &= symbol.kind != "not" or _OBJECTS.isdisjoint(following.gap)
    match symbol.kind:
        case "and":
            is_second_verb = not _BARE.issuperset(symbol.gap) and _goes_on(following)
            is_a_pair = (
                symbol.gap[-1:] and following.gap[1:] and _BARE.isdisjoint(following.gap[:1])
            )
            return (
                LIKELY if leads_nowhere or is_second_verb else DOUBTFUL if is_a_pair else UNLIKELY
            )
        case "binary" if following.kind == "binary":  # "followed right behind"
            return 0 if symbol.is_verb else UNLIKELY
        case "binary" if not leads_nowhere and (symbol.relation.amount or not following.gap[2:]):
            return NEVER
        case "not" | "binary" | "between":
            return DOUBTFUL if leads_nowhere else UNLIKELY + (symbol.kind == "not") * UNLIKELY
        case "either" | "both" | "then" | "not both" | "or both":
            return LIKELY
        case "in order":
            return DOUBTFUL
        case "term":
            return DOUBTFUL if symbol.could_be_idle else NEVER
        case "unary" | "mutual" | "echo" | "the other":
            return UNLIKELY
    return NEVER


class _Reader:
    def __init__(self, symbols: list[Symbol], lexicon: Lexicon, forks: Forks) -> None:
        self.rest, self.lexicon, self.forks = symbols[::-1], lexicon, forks
        self.facts: list[Clue] = []
        self.customs: list[Clue] = []  # what many setters mean as well
        self.named: list[Term] = []  # everyone that a later clause could refer to
        self.subjects: list[Term] = []  # of the clause before
        self.said: list[Clue] = []  # of them
        self.frame: Symbol | None = None  # a relation or a denial that a bare term may repeat
        self.pass_story()
        self.take("and")

    @property
    def next(self) -> Symbol:
        return self.rest[-1]

    def pass_story(self) -> None:
        while self.rest[1:] and self.forks.whether(_strain_of_passing(*self.rest[:-3:-1])):
            passed = self.rest.pop()
            self.rest[-1] = replace(
                self.next, gap=[*passed.gap, *self.next.gap], main=passed.main or self.next.main
            )

    def take(self, *kinds: str) -> Symbol | None:
        if self.next.kind not in kinds:
            return None
        symbol = self.rest.pop()
        self.pass_story()
        return symbol

    def sentence(self) -> list[Clue]:
        said = self.clause("")
        while self.next.kind != "stop":
            joint = self.take("and", "or", "nor", "echo")
            if not joint:
                self.forks.bear(LIKELY if "," in self.next.gap else UNLIKELY)
            kind = joint.kind if joint else "and"
            if kind == "and" and self.next.kind in ("neither", "nor") and not self.has("nor", 1):
                is_plural = _OF_SEVERAL & {*self.rest[-2].gap} or _goes_on(self.rest[-2])
                kind = (
                    "none"
                    if self.next.kind == "neither"
                    and is_plural
                    and self.named[1:]
                    and self.forks.whether(0, LIKELY)
                    else "nor"
                )
                self.take("neither", "nor")
            more = self.clause(kind)
            said = (
                [combined(ClueType.EITHER, [all_of(said), all_of(more)])]
                if kind == "or"
                else said + more
            )
        return [*self.facts, *said]

    def has(self, kind: str, skip: int = 0) -> bool:
        return any(symbol.kind == kind for symbol in self.rest[: len(self.rest) - skip])

    def clause(self, joint: str) -> list[Clue]:
        left, facts = len(self.rest), len(self.facts)
        if spacing := self.take("gap"):  # "There is a year between Ann and Bo"
            link, pair = self.subject_list()
            if link != "and" or len(pair) != 2:
                raise Refusal
            return [spacing.relate(*pair)]
        link, subjects = self.whom_it_is_about(joint)
        said = self.predicates(subjects, inherited=left == len(self.rest))
        if left == len(self.rest):
            raise Refusal
        if not said and link == "and" and joint in ("", "and"):
            if subjects[1:]:  # a roll call
                self.forks.bear(LIKELY / 2 if subjects[2:] else DOUBTFUL + LIKELY)
                return apart(subjects)
            if len(self.facts) > facts and self.next.kind != "not":  # "and Bo by bus"
                self.forks.bear(LIKELY)
                self.subjects = subjects
                return []
        if said and joint in ("nor", "none") and not said[0].negated:
            said = [~all_of(said)]
        if not (said := said or self.echoed(joint, subjects)):
            return []
        if not subjects:
            subjects, said = anchored(said)
        self.subjects, self.said = subjects, said
        if subjects[1:]:
            return self.of_several(subjects, link, said)
        return [about(each, subjects[0]) for each in said]

    def whom_it_is_about(self, joint: str) -> tuple[str, list[Term]]:
        """The word that links its subjects, and they. A clause may leave them to be understood."""
        first = self.rest[-2] if self.next.kind in OPENERS else self.next
        goes_on, plural = _goes_on(first), not _OF_SEVERAL.isdisjoint(first.gap) or joint == "none"
        is_inverted = joint in ("nor", "echo") and _PRONOUNS.isdisjoint(first.gap)
        others = [person for person in self.named if person not in self.subjects]
        points_back = not {"latter", "that", "whose", "which", "who"}.isdisjoint(first.gap[:3])
        anew = DOUBTFUL * bool(joint and goes_on and not is_inverted)
        as_before = DOUBTFUL * (not goes_on and not self.frame) + LIKELY * is_inverted
        as_before += LIKELY * (plural and not self.subjects[1:])
        another = (LIKELY if points_back else DOUBTFUL + LIKELY) + DOUBTFUL * (not goes_on)
        way = self.forks.fork(
            anew,
            as_before if self.subjects else NEVER,
            another if others else NEVER,
            0 if plural and others else NEVER,
        )
        if way:
            return "and", [self.subjects, others[-1:], [*dict.fromkeys(self.named)]][way - 1]
        self.frame = None
        return self.subject_list() if first.kind in ("term", "nor", "or") else ("", [])

    def subject_list(self) -> tuple[str, list[Term]]:
        opener = self.take(*OPENERS)
        people, link = [self.phrase()], "nor" if opener and opener.kind == "neither" else "and"
        while self.lists_another(("and", "or", "nor")):
            if joint := self.take("and", "or", "nor"):
                link = joint.kind if link == "and" else link
            people.append(self.phrase())
        self.take("both")
        return link, people

    def lists_another(self, joints: tuple[str, ...], verbs: bool = False) -> bool:
        """Whether a comma or one of `joints` leads to another of a list."""
        if self.next.kind in joints and self.rest[-2].kind == "term":
            is_verb = _goes_on(self.rest[-2]) and not verbs
            return self.forks.whether(DOUBTFUL * is_verb, LIKELY * (not is_verb))
        listed = self.next.kind == "term" and "," in self.next.gap and any(map(self.has, joints))
        return listed and self.forks.whether(DOUBTFUL * (_goes_on(self.next) and not verbs))

    def predicates(self, subjects: list[Term], inherited: bool) -> list[Clue]:
        found: list[Clue] = []
        if self.subjects and not inherited and (pronoun := self.object_pronoun()):
            return [pronoun]
        while self.next.kind in ("term", "not", *RELATIONS, *OPENERS):
            symbol = self.next
            if (
                symbol.kind == "not"
                and self.rest[-2].kind in (*_ENDS, "either")
                and self.said
                and not found
            ):
                break
            if found or not (inherited or not subjects):
                is_wordy = symbol.kind != "term" or not _BARE.issuperset(symbol.gap)
                is_wordy |= bool(subjects[1:] and symbol.gap)  # "saw Ann or Bo in the hall"
                strain = 0 if symbol.main else DOUBTFUL if is_wordy else UNLIKELY
                strain = LIKELY if strain and v.VERBS & {*symbol.gap[:1]} else strain
                strain += DOUBTFUL * (
                    "," in symbol.gap and not _goes_on(symbol) and not symbol.main
                )
                if found and not (symbol.main or "," in symbol.gap):
                    strain += LIKELY if subjects else 0
                if not self.forks.whether(strain / 2 if symbol.kind != "term" else strain):
                    break
            found += self.predicate(subjects, repeats=inherited and not found).conjuncts()
        return found

    def object_pronoun(self) -> Clue | None:
        """For "and Bo didn't make it", and "but Bo wasn't there"."""
        denied = self.next.kind == "not"
        end = self.rest[-1 - denied]
        if (
            end.kind not in _ENDS
            or _OBJECTS.isdisjoint(end.gap)
            or not self.forks.whether(0, DOUBTFUL)
        ):
            return None
        self.take("not")
        earlier = [each for each in dict.fromkeys(self.named) if each[0] != self.named[-1][0]]
        likely = earlier[-1:] if "there" in end.gap else earlier[:1]
        thing = earlier[
            self.forks.fork(*[DOUBTFUL * (each not in likely) for each in earlier] or [NEVER])
        ]
        return Clue(ClueType.SAME, (SOMEONE, thing), negated=denied)

    def echoed(self, joint: str, subjects: list[Term]) -> list[Clue]:
        """For "nor did Bo", "but Bo didn't" and "and Bo too". It may be only a remark."""
        denied = bool(self.take("not")) or joint == "nor"
        self.take("either")
        is_marked = denied or joint == "echo" or not _ECHOES.isdisjoint(self.next.gap)
        if "other" in self.next.gap:  # "and Bo has the other"
            raise Refusal
        is_contrast = self.next.gap[-1:] in ([word] for word in v.AUXILIARIES)
        if not self.said or not self.forks.whether(
            0 if is_marked or is_contrast else NEVER, DOUBTFUL
        ):
            self.forks.bear(
                0 if joint in ("", "and") and self.subjects and not subjects[1:] else NEVER
            )
            return []
        if denied:
            return [each if each.negated else ~each for each in self.said]
        return self.said if is_marked else [replace(self.said[0], negated=False)]

    def of_several(self, people: list[Term], link: str, said: list[Clue]) -> list[Clue]:
        whole = all_of(said)
        if self.has("the other") and not people[2:] and link != "nor":
            while self.take("and"):
                said = [*said, *self.predicates(people[:1], inherited=True)]
            if not self.take("the other"):
                raise Refusal
            return [one_each(people, said, self.predicates(people[:1], inherited=True))]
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
        if not is_identity(said[0]):
            return each
        values = [clue.terms[1] for clue in said if is_identity(clue)]
        while len(values) < len(people) and self.lists_another(("and", "or"), verbs=True):
            self.take("and", "or")
            values.append(self.phrase())
        if len(values) != len(people) or not all(map(is_identity, said)):
            raise Refusal
        if self.take("in order"):
            return [Clue(ClueType.SAME, pair) for pair in zip(people, values, strict=True)]
        self.take("vice versa")
        return shared_out(people, values)

    def take_as_distinct(self, people: list[Term]) -> None:
        if len({person.attribute for person in people}) > 1:
            self.customs += apart(people)

    def any_of(self, options: list[Clue], either: bool) -> Clue:
        if not options[1:]:
            return options[0]
        alone = bool(self.take("not both")) or (
            either and not self.take("or both") and self.forks.whether(LIKELY)
        )
        return Clue(ClueType.EXACTLY_ONE if alone else ClueType.EITHER, parts=tuple(options))

    def predicate(self, subjects: list[Term], repeats: bool = False) -> Clue:
        frame, self.frame = self.frame, None
        is_bare = self.next.kind == "term" and not _goes_on(self.next)
        if not (repeats and frame and is_bare and self.forks.whether(0, DOUBTFUL)):
            frame = None
        denial = self.take("not") or (frame if frame and frame.kind == "not" else None)
        if denial and "," in self.next.gap:
            self.forks.bear(UNLIKELY)
        frame = frame if frame and frame.kind == "binary" else None
        if self.next.kind == "binary" and self.rest[-2].kind in OPENERS:
            frame = self.take("binary")
        opener = self.take(*OPENERS)
        denied = bool(denial) or bool(opener and opener.kind == "neither")
        options = [self.simple(subjects, frame, denied)]
        while self.offers_another(denied):
            self.take("or", "nor")
            repeated = self.frame if self.next.kind == "term" and not _goes_on(self.next) else None
            options.append(self.simple(subjects, repeated, denied))
        if not denied:
            return self.any_of(options, either=bool(opener) and not subjects[1:])
        self.frame = self.frame or denial
        named = [option.terms[1] for option in options if is_identity(option)]
        if opener and named[1:]:
            self.take_as_distinct(named)
        return all_of([~option for option in options])

    def offers_another(self, denied: bool) -> bool:
        if self.next.kind in ("or", "nor"):
            following = self.rest[-2]
            if following.kind in _ENDS:  # "or the llama": to deny less is safe, to offer less isn't
                self.forks.bear(DOUBTFUL if denied else NEVER)
                self.take("or", "nor")
                return False
            has_verb = any(symbol.main for symbol in self.rest[:-2]) and not _goes_on(following)
            ends = LIKELY if has_verb and not denied else DOUBTFUL + LIKELY * denied
            return self.forks.whether(0 if denied or self.next.kind == "or" else NEVER, ends)
        return self.lists_another(("or", "nor"))

    def simple(self, subjects: list[Term], frame: Symbol | None, denied: bool) -> Clue:
        if symbol := self.take("unary"):
            return symbol.relate(SOMEONE)
        if symbol := self.take("mutual"):
            return symbol.relate(SOMEONE, THE_OTHER)
        if symbol := self.take("between"):
            self.frame = None
            one = self.phrase()
            if not self.take("and"):
                raise Refusal
            other = self.phrase()
            if self.take("in order"):
                in_turn = replace(symbol.relation, type=ClueType.IN_ORDER)
                return replace(in_turn, terms=(one, SOMEONE, other))
            return symbol.relate(SOMEONE, one, other)
        if symbol := self.take("binary") or frame:
            self.frame = None
            other = self.phrase() if self.next.kind == "term" else self.understood(subjects)
            self.frame = symbol
            return symbol.relate(SOMEONE, other)
        symbol, facts, rest = self.next, len(self.facts), self.rest[:-1]
        other = not denied and self.is_someone_else(subjects)
        same = Clue(ClueType.SAME, (SOMEONE, self.phrase()), negated=other)
        if (
            denied
            and self.facts[facts:]
            and not (rest[-1].relative or "," in rest[-1].gap)
            and self.forks.whether(
                LIKELY * ("the" in symbol.gap), LIKELY * ("the" not in symbol.gap)
            )
        ):
            same, self.facts[facts:] = all_of([same, *self.facts[facts:]]), []
        return same

    def understood(self, subjects: list[Term]) -> Term:
        """Whom "an hour later" is measured from."""
        earlier = [person for person in dict.fromkeys(self.named) if person not in subjects]
        strains = [LIKELY if person in self.subjects else DOUBTFUL for person in earlier]
        return earlier[self.forks.fork(*strains or [NEVER])]

    def is_someone_else(self, subjects: list[Term]) -> bool:
        """As the vet is in "Ann met the vet", and the fox isn't hers in "Ann forgot the fox"."""
        symbol = self.next
        if symbol.kind != "term":
            raise Refusal
        words = [word for word in symbol.gap if not self.lexicon.is_cue(word)]
        if not _APART.isdisjoint(words) and not self.lexicon.has_couples:
            is_mine = (
                not _PRONOUNS.isdisjoint(words) and "is" not in words
            )  # "to see her sister in"
            return self.forks.whether(UNLIKELY if is_mine else LIKELY, LIKELY * (not is_mine))
        if not v.SUSPECT.isdisjoint(words) or not _AWAY.isdisjoint(words):
            return self.forks.whether(DOUBTFUL, LIKELY)
        noun = [*itertools.dropwhile(lambda word: word not in ("the", "whoever"), symbol.gap)]
        verbs = (
            {*symbol.gap[: len(symbol.gap) - len(noun)]} - _BARE - v.BEING - v.RELATIVES - v.ASIDES
        )
        is_met = bool(verbs and subjects) and self.lexicon.is_person(subjects[0])
        if is_met and noun == ["the"] and self.lexicon.is_job(symbol.term):
            return self.forks.whether(LIKELY, LIKELY)
        return is_met and is_someone(noun, self.rest[-2]) and self.forks.whether(0, DOUBTFUL)

    def phrase(self) -> Term:
        """Someone, known by the first term. What else is said of them goes to `facts`."""
        if self.next.kind != "term" and self.named and not _PRONOUNS.isdisjoint(self.next.gap):
            return (self.subjects or self.named)[0]  # "neither his gift nor the gloves"
        if not (first := self.take("term")):
            raise Refusal
        self.named.append(first.term)
        while self.describes(first.term):
            frame = self.frame
            if self.next.kind == "term" and not self.next.relative:
                said = Clue(ClueType.SAME, (SOMEONE, self.next.term))
                self.take("term")
            else:
                said = self.predicate([first.term])
                while (
                    self.next.kind == "and"
                    and "," not in self.next.gap
                    and self.forks.whether(LIKELY if _goes_on(self.rest[-2]) else UNLIKELY)
                ):
                    self.take("and")
                    said = all_of([said, self.predicate([first.term], repeats=True)])
            self.frame = frame
            self.facts += [about(said, first.term)] * (said.terms != (SOMEONE, first.term))
        return first.term

    def describes(self, person: Term) -> bool:
        """Whether what comes next tells more of the one just named."""
        symbol = self.next
        if symbol.kind == "term" and symbol.term.attribute == person.attribute:
            return symbol.term == person
        if symbol.kind not in ("term", "not", "either", "neither", "unary", "binary", "between"):
            return False
        if not v.RELATIVES.isdisjoint({*symbol.gap} - {"whoever"}):
            closes = "," in symbol.gap and _opening(symbol) not in v.RELATIVES
            return self.forks.whether(
                DOUBTFUL * (symbol.main or closes), LIKELY * (not symbol.main)
            )
        if symbol.kind != "term":
            return self.forks.whether(UNLIKELY if symbol.main else DOUBTFUL + LIKELY)
        if "," not in symbol.gap:
            is_verb = symbol.gap[-1:] and symbol.gap[0] in v.VERBS - v.PASSIVE - v.NOUNS
            return self.forks.whether(DOUBTFUL if symbol.main else LIKELY * bool(is_verb))
        after = self.rest[-2]
        is_aside = "," in after.gap and _goes_on(after) and not _goes_on(symbol)
        is_aside &= after.kind not in ("and", "or", "nor")
        return self.forks.whether(LIKELY if is_aside else DOUBTFUL + LIKELY + LIKELY * symbol.main)
