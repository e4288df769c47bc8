"""Strong links: two nodes of which at least one is true. Each is listed in both directions.

A node is one digit in a cell or a few cells, and is true if any of them holds the digit. A step
changes few units, so each unit's links are remembered.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from operator import itemgetter
from typing import NamedTuple

from cluewise.sudoku.pencil import (
    Candidates,
    Cells,
    Digits,
    Pencil,
    Plane,
    bits_of,
    geometry,
    members,
)
from cluewise.sudoku.puzzle import units


class XWing(NamedTuple):
    cells: Cells  # the digit's places in the base
    base: tuple[int, int]  # parallel lines
    cover: int  # a line that crosses both


class Partners(NamedTuple):
    tight: Cells  # with one digit too many
    loose: Cells  # with two too many
    taken: int  # a digit that only one of them can hold

    @property
    def cells(self) -> Cells:
        return self.tight | self.loose


class Link(NamedTuple):
    """If `off` is false, `on` is true."""

    off: Candidates
    on: Candidates
    scope: Candidates  # any more of these, if live, would break the link
    unit: int | None = None  # for a link between the places of a digit
    almost_locked: Cells = 0  # for a link between two digits of such a set
    squeezed: Cells = 0  # a cell outside that set, which is one end of the link
    basis: XWing | Partners | None = None  # for a link through a near miss

    @property
    def within(self) -> Cells:
        """The cells of the set or the pattern that it runs through, if any."""
        return self.basis.cells if self.basis else self.almost_locked | self.squeezed


class CellSet(NamedTuple):
    """Some cells of a unit."""

    unit: Cells
    cells: Cells
    nodes: list[Candidates]  # one for each digit
    links: list[Link]  # if it is almost locked


def in_cells(pencil: Pencil) -> list[Link]:
    """A cell has two candidates."""
    return [
        link
        for cell, digits in enumerate(pencil.marks)
        if digits.bit_count() == 2
        for link in _of_cell(pencil.size, cell, digits)
    ]


@lru_cache(maxsize=1 << 5)
def in_units(plane: Plane) -> list[list[Link]]:
    """A digit has two places in a unit. By the kind of unit."""
    return _by_kind(plane, range(2, 3))


@lru_cache(maxsize=1 << 5)
def between_groups(plane: Plane) -> list[list[Link]]:
    """A digit's places in a unit make two groups, each in one box and one line. By kind of unit."""
    return _by_kind(plane, range(3, plane.size))


def in_almost_locked_sets(pencil: Pencil) -> Iterator[Link]:
    """Some cells of a unit have one digit too many, so they can lack only one. Smallest first."""
    several = [each for each in sets(pencil, 1) if each.cells.bit_count() > 1]
    yield from (link for each in several for link in each.links)
    yield from (link for each in several for link in _squeezes(pencil, each))


def sets(pencil: Pencil, spare: int) -> list[CellSet]:
    """Those with `spare` more digits than cells, smallest first."""
    found = (
        each
        for cells in units(pencil.size)
        for each in _of_unit(pencil.size, cells, itemgetter(*cells)(pencil.marks), spare)
    )
    return sorted(found, key=lambda each: len(each.nodes))


def _squeezes(pencil: Pencil, held: CellSet) -> Iterator[Link]:
    """Once locked, the set takes all but one of the candidates of a cell in another unit."""
    stack, once, twice, taken = pencil.geometry.stack, 0, 0, 0
    for node in held.nodes:
        taken |= (rivals := pencil.rivals(node))
        cells = rivals >> pencil.digit(node) * pencil.area & (1 << pencil.area) - 1
        once, twice = once | cells, twice | once & cells
    for cell in members(twice & ~held.unit):
        own = stack << cell & pencil.live
        if (own & ~taken).bit_count() > 1:
            continue
        for node in held.nodes:
            left = own & ~taken | own & pencil.rivals(node)
            if left.bit_count() == 1:
                scope = (held.cells | 1 << cell) * stack
                yield Link(node, left, scope, None, held.cells, 1 << cell)
                yield Link(left, node, scope, None, held.cells, 1 << cell)


def _by_kind(plane: Plane, counts: range) -> list[list[Link]]:
    size, found = plane.size, list[list[Link]]([[], [], []])
    for unit, cells in enumerate(geometry(size).units):
        if (places := plane.places & cells).bit_count() in counts:
            found[unit // size] += _of_digit(size, plane.digit, unit, places)
    return found


@lru_cache(maxsize=1 << 12)
def _of_cell(size: int, cell: int, digits: Digits) -> Sequence[Link]:
    nodes = (1 << digit * size * size + cell for digit in members(digits))
    return [Link(off, on, geometry(size).stack << cell) for off, on in permutations(nodes)]


@lru_cache(maxsize=1 << 14)
def _of_digit(size: int, digit: int, unit: int, places: Cells) -> Sequence[Link]:
    shift, crossings = digit * size * size, geometry(size).crossings[unit]
    halves = [places & -places] if places.bit_count() == 2 else [places & c for c in crossings]
    splits = dict.fromkeys(
        split
        for half in halves
        if 0 < half < places and any(not places & ~half & ~other for other in crossings)
        for split in permutations((half, places ^ half))
    )
    scope = geometry(size).units[unit] << shift
    return [Link(off << shift, on << shift, scope, unit) for off, on in splits]


@lru_cache(maxsize=1 << 8)
def _of_unit(size: int, unit: Sequence[int], marks: Sequence[Digits], spare: int) -> list[CellSet]:
    # A 16×16 has too many large sets for a search, or a player, to go through.
    most_digits = size if size <= 9 else 4
    area, stack = size * size, geometry(size).stack
    subsets, live = [(0, 0)], 0
    for cell, own in zip(unit, marks, strict=True):
        if own:
            live |= sum(1 << digit * area + cell for digit in members(own))
            grown = ((cells | 1 << cell, digits | own) for cells, digits in subsets)
            subsets += [each for each in grown if each[1].bit_count() <= most_digits]
    found = []
    for cells, digits in subsets:
        if digits.bit_count() - spare == cells.bit_count():
            planes = [cells << digit * area for digit in members(digits)]
            foreign = cells * stack ^ sum(planes)
            pairs = permutations(planes, 2) if spare == 1 else ()
            links = [Link(a & live, b & live, foreign | a | b, None, cells) for a, b in pairs]
            found.append(CellSet(bits_of(unit), cells, [p & live for p in planes], links))
    return found
