"""Puzzles and clues put into English that the reader takes the same way."""

from collections.abc import Callable

from cluewise.core.wording import listed
from cluewise.zebra.clues import HOUSE, Clue, ClueType, Term
from cluewise.zebra.puzzle import Question, Zebra

# What a person does with a value of each attribute, less the verb's closing s.
_DEEDS = {
    "color": "live in the {} house",
    "drink": "drink {}",
    "food": "eat {}",
    "instrument": "play the {}",
    "pet": "keep the {}",
    "vehicle": "drive the {}",
    "plant": "grow {}",
}
_RELATIONS = {
    ClueType.SAME: "{a} is {no}{b}",
    ClueType.IMMEDIATELY_LEFT: "{a} is {no}immediately to the left of {b}",
    ClueType.IMMEDIATELY_RIGHT: "{a} is {no}immediately to the right of {b}",
    ClueType.NEXT_TO: "{a} is {no}next to {b}",
    ClueType.AT_END: "{a} is {no}at one of the ends",
    ClueType.LEFT_OF: "{a} is {no}somewhere to the left of {b}",
    ClueType.RIGHT_OF: "{a} is {no}somewhere to the right of {b}",
    ClueType.IN_ORDER: "{b} is {no}somewhere between {a} and {c}, in that order",
    ClueType.BETWEEN: "{a} is {no}somewhere between {b} and {c}",
    ClueType.DIRECTLY_BETWEEN: "{a} is {no}directly between {b} and {c}",
    ClueType.APART: "{a} is {no}exactly {n} away from {b}",
    ClueType.LEFT_BY: "{a} is {no}exactly {n} to the left of {b}",
    ClueType.ODD: "{a} is {no}in an odd position",
    ClueType.EVEN: "{a} is {no}in an even position",
    ClueType.SAME_PARITY: "{a} is {no}in a position of the same parity as {b}",
    ClueType.LESS: "{a} is {no}less than {b}",
    ClueType.MORE_BY: "{a} is {no}{amount} more than {b}",
    ClueType.MORE_BY_AT_LEAST: "{a} is {no}at least {amount} more than {b}",
    ClueType.DIFFERS_BY: "{a} is {no}{amount} more or less than {b}",
    ClueType.TIMES: "{a} is {no}{amount} times {b}",
}


def riddle_text(puzzle: Zebra) -> str:
    houses = puzzle.houses
    lines = [f"There are {houses} houses in a row, numbered 1 to {houses} from left to right."]
    if puzzle.grid:
        lines = ["Match each value with one from every other list."]
    lines += [f"- {name}: {', '.join(values)}" for name, values in puzzle.attributes]
    lines += [f"{n}. {clue_text(puzzle, clue)}" for n, clue in enumerate(puzzle.clues, 1)]
    return "\n".join([*lines, *(question_text(puzzle, question) for question in puzzle.questions)])


def clue_text(puzzle: Zebra, clue: Clue) -> str:
    sentence = _said(clue, lambda relation: _relation(puzzle, relation))
    return f"{sentence[0].upper()}{sentence[1:]}."


def plainly(puzzle: Zebra, clue: Clue) -> str:
    """A logic grid's clue in as few words as will show how it was read."""

    def relation(part: Clue) -> str:
        names = [*map(puzzle.name, part.terms)]
        if part.type is ClueType.SAME:
            return f" {'does not go' if part.negated else 'goes'} with ".join(names)
        if part.scale:
            names = [f"the {puzzle.attributes[part.scale.attribute].name} of {n}" for n in names]
        return _filled_in(part, names, "step")

    return _said(clue, relation)


def _said(clue: Clue, relation: Callable[[Clue], str]) -> str:
    if not clue.parts:
        return relation(clue)
    if clue.negated and clue.type is not ClueType.EXACTLY_ONE:
        dual = ClueType.ALL if clue.type is ClueType.EITHER else ClueType.EITHER
        return _said(Clue(dual, parts=tuple(~part for part in clue.parts)), relation)
    parts = [f"({_said(p, relation)})" if p.parts else relation(p) for p in clue.parts]
    if clue.type is ClueType.ALL:
        return "; ".join(parts)
    if clue.type is ClueType.EITHER:
        return " or ".join(parts)
    if len(parts) == 2 and not clue.negated:
        return f"{' or '.join(parts)}, but not both"
    return f"it is {'false' if clue.negated else 'true'} that just one holds of: {listed(parts)}"


def _relation(puzzle: Zebra, clue: Clue) -> str:
    people = [_person(puzzle, term) for term in clue.terms]
    if clue.scale:
        people = [f"the {puzzle.attributes[clue.scale.attribute].name} of {p}" for p in people]
    if clue.type is ClueType.SAME and (deed := _deed(puzzle, clue.terms[1], clue.negated)):
        return f"{people[0]} {deed}"
    return _filled_in(clue, people, "house")


def _filled_in(clue: Clue, people: list[str], step: str) -> str:
    return _RELATIONS[clue.type].format(
        **dict(zip("abc", people, strict=False)),
        amount=f"{float(clue.amount):.12g}",
        no="not " * clue.negated,
        n=f"{clue.distance} {step}{'s' * (clue.distance != 1)}",
    )


def _deed(puzzle: Zebra, term: Term, negated: bool = False) -> str | None:
    name = None if term.attribute == HOUSE else puzzle.attributes[term.attribute].name
    deed = "live in house {}" if name is None else None if puzzle.grid else _DEEDS.get(name)
    if deed is None:
        return None
    deed = f"does not {deed}" if negated else deed.replace(" ", "s ", 1)
    return deed.format(puzzle.spelling(term))


def _person(puzzle: Zebra, term: Term) -> str:
    if deed := _deed(puzzle, term):
        return f"the person who {deed}"
    name, value = puzzle.attributes[term.attribute].name, puzzle.spelling(term)
    who = "one" if puzzle.grid else "person"
    return value if name == "name" else f"the {who} whose {name} is {value}"


def question_text(puzzle: Zebra, question: Question) -> str:
    about, asked = question
    wanted = "position" if asked == HOUSE else puzzle.attributes[asked].name
    return f"What is the {wanted} of {_person(puzzle, about)}?"
