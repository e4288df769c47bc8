"""Puts chains into words, and into the nodes and links that a page can draw."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import pairwise
from operator import and_, or_
from typing import Any, TypeAlias

from cluewise.core.wording import listed
from cluewise.sudoku.links import Link, Partners, XWing
from cluewise.sudoku.pencil import Candidates, Cells, Digits, Pattern, Pencil, members, symbols
from cluewise.sudoku.puzzle import unit_name

Chain: TypeAlias = Sequence[Link]

# A chain is named for the first of these that it runs through.
_NEAR_MISSES = {Partners: "AALS chain", XWing: "X-wing chain"}


def chain_pattern(pencil: Pencil, chain: Chain) -> Pattern:
    first, last = chain[0].off, chain[-1].on
    sentences = [f"If {_false(pencil, first)}, then {_outcome(pencil, chain[0])}."]
    sentences += [f"Then {_inference(pencil, link)}." for link in chain[1:]]
    if first == last:
        sentences.append(f"So {_true(pencil, first)} either way.")
    elif pencil.digit(first) == pencil.digit(last):
        sentences.append(f"So {_either(pencil, first, last)}, and no cell that sees each can be.")
    else:
        sentences.append(f"So {_either(pencil, first, last)}, and what both rule out can go.")
    struck = pencil.rivals(first) & pencil.rivals(last)
    gaps = []
    if first & pencil.rivals(last) == first:
        for one, other in pairwise(chain):
            if more := pencil.rivals(one.on) & pencil.rivals(other.off) & ~struck:
                struck |= more
                gaps.append(_either(pencil, one.on, other.off))
    if gaps:
        sentences.append(
            "The ends also rule each other out, which closes a loop that can be read from any "
            f"point. So likewise {'; '.join(gaps)}."
        )
    return Pattern(
        _name(pencil, chain),
        " ".join(sentences),
        pencil.board.box_name(members(pencil.cells(first))[0]),
        _cited(pencil, chain),
        struck,
        _scope(chain),
        _detail(pencil, chain, loop=bool(gaps)),
    )


def forcing_pattern(
    pencil: Pencil, scope: Candidates, unit: int | None, branches: Mapping[Candidates, Chain]
) -> Pattern:
    """The cases are those of one cell, or of one digit in `unit`."""
    cases = scope & pencil.live
    if unit is None:
        (cell,) = members(pencil.cells(cases))
        opening = f"{places(pencil, cases)} is {listed(symbols(pencil.marks[cell]), 'or')}."
        where = pencil.board.box_name(cell)
    else:
        where = unit_name(unit, pencil.size)
        opening = f"In {where}, {symbol(pencil, cases)} must go in {places(pencil, cases)}."
    paths = [
        f"If {_true(pencil, case)}, then {'; then '.join(_inference(pencil, x) for x in chain)}."
        for case, chain in branches.items()
        if chain
    ]
    ends = dict.fromkeys(chain[-1].on if chain else case for case, chain in branches.items())
    closing = f"So {_either(pencil, *ends)}, and what every case rules out can go."
    strong = [link for chain in branches.values() for link in chain]
    drawn = [_detail(pencil, chain, start=case) for case, chain in branches.items()]
    return Pattern(
        "forcing chain",
        " ".join([opening, *paths, closing]),
        where,
        list(dict.fromkeys([*pencil.names(pencil.cells(cases)), *_cited(pencil, strong)])),
        reduce(and_, map(pencil.rivals, ends)),
        scope | _scope(strong),
        {
            "nodes": [node for branch in drawn for node in branch["nodes"]],
            "links": [link for branch in drawn for link in branch["links"]],
            "notation": " | ".join(branch["notation"] for branch in drawn),
        },
    )


def told(pencil: Pencil, chain: Chain, rule: str, reason: str, where: str) -> Pattern:
    """A short chain that has its own name and words."""
    struck = pencil.rivals(chain[0].off) & pencil.rivals(chain[-1].on)
    cells = _cited(pencil, chain)
    return Pattern(rule, reason, where, cells, struck, _scope(chain), _detail(pencil, chain))


def places(pencil: Pencil, node: Candidates, last: str = "or") -> str:
    return listed(pencil.names(pencil.cells(node)), last)


def symbol(pencil: Pencil, node: Candidates) -> str:
    return symbols(1 << pencil.digit(node))[0]


def _name(pencil: Pencil, chain: Chain) -> str:
    for kind, name in _NEAR_MISSES.items():
        if any(isinstance(link.basis, kind) for link in chain):
            return name
    if any(link.almost_locked for link in chain):
        two_sets = len(chain) == 2 and all(x.unit is None and not x.squeezed for x in chain)
        return "ALS-XZ" if two_sets else "ALS chain"
    if any((link.off | link.on).bit_count() > 2 for link in chain):
        return "grouped chain"
    if all(link.unit is None for link in chain):
        return "XY-chain"
    digits = {pencil.digit(node) for link in chain for node in (link.off, link.on)}
    return "X-chain" if len(digits) == 1 else "alternating chain"


def _true(pencil: Pencil, node: Candidates) -> str:
    return f"{places(pencil, node)} is {symbol(pencil, node)}"


def _false(pencil: Pencil, node: Candidates) -> str:
    verb = "is" if node.bit_count() == 1 else "are"
    return f"{places(pencil, node, 'and')} {verb} not {symbol(pencil, node)}"


def _either(pencil: Pencil, *nodes: Candidates) -> str:
    together = reduce(or_, nodes)
    digits = dict.fromkeys(map(pencil.digit, nodes))
    cases = [reduce(or_, (n for n in nodes if pencil.digit(n) == digit)) for digit in digits]
    if pencil.cells(together).bit_count() == 1:
        held = sorted(symbol(pencil, case) for case in cases)
        return f"{places(pencil, together)} is {listed(held, 'or')}"
    return "either " * (len(cases) > 1) + ", or ".join(_true(pencil, case) for case in cases)


def _inference(pencil: Pencil, link: Link) -> str:
    return f"{_false(pencil, link.off)}, so {_outcome(pencil, link)}"


def _outcome(pencil: Pencil, link: Link) -> str:
    digit, cells = symbol(pencil, link.on), places(pencil, link.on)
    if isinstance(wing := link.basis, XWing):
        return (
            f"{cells} is {digit}, since {pencil.unit_names(wing.base)} need one each, and their "
            f"other places share {unit_name(wing.cover, pencil.size)}"
        )
    if isinstance(link.basis, Partners):
        return _between_partners(pencil, link, link.basis)
    if link.almost_locked:
        named = listed(pencil.names(link.almost_locked))
        if pencil.cells(link.off) == link.squeezed:
            rest = pencil.marks[link.squeezed.bit_length() - 1] ^ 1 << pencil.digit(link.off)
            return (
                f"it is {listed(symbols(rest), 'or')}, and takes that digit from {named}, which "
                f"then need the {digit} in {cells}"
            )
        locked = _sharing(pencil, link.almost_locked, 1 << pencil.digit(link.off))
        if link.squeezed:
            return f"{locked}, which leaves only {digit} for {cells}"
        return f"{locked}, with the {digit} in {cells}"
    if link.unit is None:
        return f"it must be {digit}"
    return f"{unit_name(link.unit, pencil.size)} must have its {digit} in {cells}"


def _between_partners(pencil: Pencil, link: Link, sets: Partners) -> str:
    digit, cells = symbol(pencil, link.on), places(pencil, link.on)
    tight, loose = (listed(pencil.names(each)) for each in (sets.tight, sets.loose))
    (taken,) = symbols(1 << sets.taken)
    if pencil.cells(link.on) & sets.tight:
        left = "no digit" if sets.loose.bit_count() == 1 else "too few digits"
        return (
            f"{cells} is {digit}, or else {tight} would need the {taken}, which leaves {left} "
            f"for {loose}"
        )
    lost = 1 << pencil.digit(link.off)
    first = f"{tight} must be {taken}"
    if sets.tight.bit_count() > 1:
        first = _sharing(pencil, sets.tight, lost)
    if sets.loose.bit_count() == 1:
        return f"{first}; that takes the {taken} from {loose}, which must be {digit}"
    second = _sharing(pencil, sets.loose, lost | 1 << sets.taken, "which")
    return f"{first}; that takes the {taken} from {loose}, {second}, with the {digit} in {cells}"


def _sharing(pencil: Pencil, cells: Cells, lost: Digits, named: str = "") -> str:
    held = reduce(or_, (pencil.marks[cell] for cell in members(cells)))
    return f"{named or listed(pencil.names(cells))} must share {listed(symbols(held & ~lost))}"


def _cited(pencil: Pencil, strong: Iterable[Link]) -> list[str]:
    parts = (
        cells
        for link in strong
        for cells in (pencil.cells(link.off), link.within, pencil.cells(link.on))
    )
    return list(dict.fromkeys(name for cells in parts for name in pencil.names(cells)))


def _scope(strong: Iterable[Link]) -> Candidates:
    return reduce(or_, (link.scope for link in strong), 0)


def _detail(
    pencil: Pencil, chain: Chain, loop: bool = False, start: Candidates | None = None
) -> dict[str, Any]:
    """`start` is a true node that rules out the chain's first."""
    lead = [] if start is None else [start]
    nodes = [
        {"cells": pencil.names(pencil.cells(node)), "digit": symbol(pencil, node)}
        for node in (*lead, *(end for link in chain for end in (link.off, link.on)))
    ]
    links: list[dict[str, Any]] = [
        {"from": one, "to": other, "strong": index % 2 == len(lead)}
        for index, (one, other) in enumerate(pairwise(nodes + nodes[:loop]))
    ]
    for link, drawn in zip(chain, links[len(lead) :: 2], strict=True):
        if link.almost_locked:
            drawn["in"] = pencil.names(link.almost_locked)
        elif link.basis:
            drawn["in"] = pencil.names(link.within)
        if isinstance(link.basis, XWing):
            drawn["base"] = [unit_name(line, pencil.size) for line in link.basis.base]
            drawn["cover"] = [unit_name(link.basis.cover, pencil.size)]
    terms = [f"({symbol(pencil, node)}){places(pencil, node)}" for node in lead]
    terms += [_eureka(pencil, link) for link in chain] + ["loop"] * loop
    return {"nodes": nodes, "links": links, "notation": "-".join(terms)}


def _eureka(pencil: Pencil, link: Link) -> str:
    """A link as the forums write it."""
    off, on = (",".join(pencil.names(pencil.cells(node))) for node in (link.off, link.on))
    if link.unit is not None:
        return f"({symbol(pencil, link.off)}){off}={on}"
    x, y = symbol(pencil, link.off), symbol(pencil, link.on)
    if isinstance(link.basis, XWing):
        return f"({x}){off}=[X-wing]={on}"
    cells = ",".join(pencil.names(link.within)) or off
    return f"({x}){off}=[{cells}]=({y}){on}" if link.basis else f"({x}={y}){cells}"
