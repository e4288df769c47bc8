"""Alternating chains, shortest first.

A chain is a run of strong links, in which each link's `on` rules out the next one's `off`. So its
first node or its last is true, and a candidate that both rule out is false.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import chain, count
from operator import and_, or_

from cluewise.sudoku import links, near_misses
from cluewise.sudoku.inference import Chain, chain_pattern, forcing_pattern
from cluewise.sudoku.links import Link
from cluewise.sudoku.pencil import Candidates, Pattern, Pencil, members

_MOST_BRANCHES = 4


def plain(pencil: Pencil) -> Iterator[Pattern]:
    return _shortest_first(pencil, _Search(pencil, _pairs(pencil)))


def grouped(pencil: Pencil) -> Iterator[Pattern]:
    return _shortest_first(pencil, _Search(pencil, chain(_pairs(pencil), _groups(pencil))))


def with_almost_locked_sets(pencil: Pencil) -> Iterator[Pattern]:
    return _shortest_first(pencil, _search_with_sets(pencil))


def with_x_wings(pencil: Pencil) -> Iterator[Pattern]:
    strong = chain(_with_sets(pencil), near_misses.in_x_wings(pencil))
    return _shortest_first(pencil, _Search(pencil, strong))


def with_partners(pencil: Pencil) -> Iterator[Pattern]:
    more = chain(near_misses.in_x_wings(pencil), near_misses.in_partners(pencil))
    return _shortest_first(pencil, _Search(pencil, chain(_with_sets(pencil), more)))


def forcing(pencil: Pencil) -> Iterator[Pattern]:
    """A chain from each candidate of a cell, or each place of a digit, rules out the same thing."""
    search, shape = _search_with_sets(pencil), pencil.geometry
    scopes: dict[Candidates, int | None] = {shape.stack << c: None for c in range(pencil.area)}
    for digit in range(pencil.size):
        scopes |= {cells << digit * pencil.area: unit for unit, cells in enumerate(shape.units)}
    choices = {
        scope: [1 << each for each in members(scope & pencil.live)]
        for scope in scopes
        if 2 < (scope & pencil.live).bit_count() <= _MOST_BRANCHES
    }
    for length in search.lengths():
        found = [
            (scope, {case: search.branch(case, 1 << target) for case in cases})
            for scope, cases in choices.items()
            for target in members(reduce(and_, (search.ruled_out(c, length) for c in cases)))
        ]
        for scope, branches in sorted(found, key=lambda f: sum(map(_cells, f[1].values()))):
            yield forcing_pattern(pencil, scope, scopes[scope], branches)


@lru_cache(maxsize=1)
def _pairs(pencil: Pencil) -> list[Link]:
    in_units = (kind for plane in pencil.planes for kind in links.in_units(plane))
    return list(chain(links.in_cells(pencil), *in_units))


def _groups(pencil: Pencil) -> Iterator[Link]:
    return chain(*(kind for plane in pencil.planes for kind in links.between_groups(plane)))


@lru_cache(maxsize=1)
def _with_sets(pencil: Pencil) -> list[Link]:
    return [*_pairs(pencil), *_groups(pencil), *links.in_almost_locked_sets(pencil)]


@lru_cache(maxsize=1)
def _search_with_sets(pencil: Pencil) -> "_Search":
    return _Search(pencil, _with_sets(pencil), [1 << each for each in members(pencil.live)])


def _shortest_first(pencil: Pencil, search: "_Search") -> Iterator[Pattern]:
    """Among chains of one length, those that leave a single come first, and then the simplest."""
    paired = reduce(or_, (link.on for link in _pairs(pencil)), 0)

    def effort(found: Chain) -> tuple[bool, int, int, int]:
        struck = pencil.rivals(found[0].off) & pencil.rivals(found[-1].on)
        sorts = len({link.unit is None for link in found})
        return not struck & paired, _cells(found), sorts, -struck.bit_count()

    for length in search.lengths():
        for found in sorted(search.chains(length), key=effort):
            yield chain_pattern(pencil, found)


def _cells(found: Chain) -> int:
    return sum((link.within or link.off | link.on).bit_count() for link in found)


class _Search:
    """Breadth first from every node at once, keeping just what each start would rule out."""

    def __init__(
        self, pencil: Pencil, strong: Iterable[Link], more_nodes: Iterable[Candidates] = ()
    ) -> None:
        # Where several links join two nodes, the first is the simplest.
        leaving: dict[Candidates, dict[Candidates, Link]] = {node: {} for node in more_nodes}
        for link in strong:
            leaving.setdefault(link.off, {}).setdefault(link.on, link)
        self._number = number = {node: index for index, node in enumerate(leaving)}
        self._strong = [{number[on]: link for on, link in ons.items()} for ons in leaving.values()]
        self._rivals = [pencil.rivals(node) for node in leaving]
        self._weak = self._ruled_out_nodes()
        # [links][node]: what chains of up to so many links rule out if the node is false, or true.
        self._if_false = [[0] * len(number)]
        self._if_true = [self._rivals]

    def _ruled_out_nodes(self) -> list[list[int]]:
        ending_at: dict[int, list[tuple[Candidates, int]]] = {}
        for node, index in self._number.items():
            ending_at.setdefault(node.bit_length() - 1, []).append((node, index))
        lasts = sum(1 << last for last in ending_at)
        return [
            [
                i
                for last in members(out & lasts)
                for node, i in ending_at[last]
                if node & out == node
            ]
            for out in self._rivals
        ]

    def lengths(self) -> Iterator[int]:
        """1, 2, 3 and so on, while another link rules out anything new."""
        for length in count(1):
            if length == len(self._if_false):
                shorter = self._if_true[-1].__getitem__
                if_false = [reduce(or_, map(shorter, ons), 0) for ons in self._strong]
                self._if_false.append(if_false)
                self._if_true.append(
                    [
                        reduce(or_, map(if_false.__getitem__, weak), rivals)
                        for weak, rivals in zip(self._weak, self._rivals, strict=True)
                    ]
                )
            if self._if_false[length] == self._if_false[length - 1]:
                return
            yield length

    def chains(self, length: int) -> Iterator[Chain]:
        """Those that strike what no shorter chain from the same start does."""
        shorter, longest = self._if_false[length - 1 : length + 1]
        for start, rivals in enumerate(self._rivals):
            targets = rivals & longest[start] & ~shorter[start]
            while targets:
                yield (found := self._trace(start, length, targets & -targets))
                targets &= ~self._rivals[self._number[found[-1].on]]

    def ruled_out(self, true: Candidates, length: int) -> Candidates:
        return self._if_true[length][self._number[true]]

    def branch(self, true: Candidates, target: Candidates) -> Chain:
        """The shortest chain by which a true node rules out `target`. It may have no links."""
        node = self._number[true]
        length = next(n for n, outs in enumerate(self._if_true) if outs[node] & target)
        return self._trace(self._next(node, length, target), length, target) if length else []

    def _trace(self, off: int, length: int, target: Candidates) -> Chain:
        found = []
        for left in reversed(range(length)):
            on = next(on for on in self._strong[off] if self._if_true[left][on] & target)
            found.append(self._strong[off][on])
            if left:
                off = self._next(on, left, target)
        return found

    def _next(self, on: int, length: int, target: Candidates) -> int:
        return min(off for off in self._weak[on] if self._if_false[length][off] & target)
