"""Strong links through an X-wing, or a pair of sets, that nearly holds.

Each is a count: without the link's two nodes, there is too little room for what must go in. One
node spans both lines or both sets, which is what a chain of simpler links can't follow.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import combinations, permutations
from operator import and_

from cluewise.sudoku import links
from cluewise.sudoku.links import CellSet, Link, Partners, XWing
from cluewise.sudoku.pencil import (
    COLUMN,
    ROW,
    Candidates,
    Cells,
    Pencil,
    Plane,
    geometry,
    members,
)


def in_x_wings(pencil: Pencil) -> Iterator[Link]:
    """Two lines each need a digit, and a line that crosses both can hold only one."""
    return (link for plane in pencil.planes for link in _in_x_wings(plane))


def in_partners(pencil: Pencil) -> Iterator[Link]:
    """A tight set has one digit too many, and a loose one has two.

    If both lose one digit, the tight set locks and takes another from the loose, which locks too.
    """
    loose = links.sets(pencil, spare=2)
    # A set of loose sets is a bit for each.
    holding: list[dict[Candidates, int]] = [defaultdict(int) for _ in range(pencil.size)]
    within: dict[Cells, int] = defaultdict(int)
    for index, each in enumerate(loose):
        within[each.unit] |= 1 << index
        for node in each.nodes:
            if pencil.rivals(node):
                holding[pencil.digit(node)][node] |= 1 << index

    @cache
    def reached(node: Candidates) -> tuple[int, int]:
        """The loose sets that it takes its digit from, and those that can lose it together."""
        rivals, robbed, joined = pencil.rivals(node), 0, 0
        for own, sets in holding[pencil.digit(node)].items():
            if own & rivals == own:
                robbed |= sets
            if pencil.rivals(own) & rivals:
                joined |= sets
        return robbed, joined

    for tight in links.sets(pencil, spare=1):
        for taken, lost in permutations(tight.nodes, 2):
            for index in members(reached(taken)[0] & reached(lost)[1] & ~within[tight.unit]):
                yield from _partners(pencil, tight, loose[index], taken, lost)


def _partners(
    pencil: Pencil, tight: CellSet, loose: CellSet, taken: Candidates, lost: Candidates
) -> Iterator[Link]:
    # Cells of one unit are a plain almost locked set.
    both = tight.cells | loose.cells
    if tight.cells & loose.cells or not (both & ~tight.unit and both & ~loose.unit):
        return
    basis = Partners(tight.cells, loose.cells, pencil.digit(taken))
    scope, ends = both * pencil.geometry.stack, {pencil.digit(node): node for node in loose.nodes}
    del ends[basis.taken]
    lost |= ends.pop(pencil.digit(lost))
    for end in ends.values():
        if pencil.rivals(end):
            yield Link(lost, end, scope, basis=basis)
            yield Link(end, lost, scope, basis=basis)


@lru_cache(maxsize=1 << 5)
def _in_x_wings(plane: Plane) -> list[Link]:
    shape, shift = geometry(plane.size), plane.digit * plane.size**2
    # The first plane's rivals are each cell's peers.
    peers = {cell: shape.rivals[cell] & plane.places for cell in members(plane.places)}

    @cache
    def is_node(cells: Cells) -> bool:
        """Whether anything can rule them all out."""
        return cells.bit_count() == 1 or bool(reduce(and_, map(peers.__getitem__, members(cells))))

    found = []
    for wing in _x_wings(plane):
        lines, cover = sum(shape.units[line] for line in wing.base), shape.units[wing.cover]
        rest, scope = wing.cells & ~cover, (lines & ~cover) << shift
        halves = [1 << cell for cell in members(rest)]
        halves += [rest & peers[cell] for cell in members(plane.places & ~lines)]
        for half in dict.fromkeys(halves):
            if 0 < half < rest and is_node(rest ^ half):
                ends = permutations((half << shift, (rest ^ half) << shift))
                found += [Link(off, on, scope, basis=wing) for off, on in ends]
    return found


def _x_wings(plane: Plane) -> Iterator[XWing]:
    size, units = plane.size, geometry(plane.size).units
    for along, across in permutations((ROW, COLUMN)):
        for base in combinations(range(along * size, (along + 1) * size), 2):
            places = plane.places & (units[base[0]] | units[base[1]])
            for cover in range(across * size, (across + 1) * size):
                if (places & units[cover]).bit_count() == 2:
                    yield XWing(places, base, cover)
