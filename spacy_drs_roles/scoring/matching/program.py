"""The choice of a mapping as a linear program for HiGHS.

Each pair of variables has a column that says whether they are mapped, and each candidate one that
may not exceed those of its pairs.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain

import highspy

from ..facts import Fact, Group
from .candidates import Candidate, Pair

Homes = tuple[dict[str, str], dict[str, str]]  # on each side, the box of each concept of SBN


def members(homes: Mapping[str, str]) -> dict[str, list[str]]:
    """The concepts of each box."""
    boxes = defaultdict(list)
    for concept, box in homes.items():
        boxes[box].append(concept)
    return boxes


class Program:
    def __init__(self, worth: Mapping[Group, int]) -> None:
        self.pairs: dict[Pair, int] = {}  # their columns
        self._worth = worth
        self._costs: list[float] = []
        # A side's variable has one partner.
        self._partners: dict[tuple[int, str], list[int]] = defaultdict(list)
        # A side's fact matches once through a pair's column. Summing over the fact's candidates
        # gives a far tighter relaxation than a row for each.
        self._needs: dict[tuple[int, int | str, int], list[int]] = defaultdict(list)
        self._pools: list[list[list[int]]] = []
        self._fixed: list[int] = []  # columns that are 1

    def add_candidates(self, facts: Sequence[Fact], candidates: Iterable[Candidate]) -> None:
        for index, partner, pairs in candidates:
            worth = self._worth[facts[index].group]
            if len(pairs) == 1:
                self._costs[self._pair(pairs[0])] += worth
                continue
            column = self._column(worth)
            for needed in map(self._pair, dict.fromkeys(pairs)):
                self._needs[0, index, needed].append(column)
                self._needs[1, partner, needed].append(column)

    def add_members(self, homes: Homes, pooled: Iterable[Pair], certain: Pair | None) -> None:
        """Add SBN's `member` edges, after the other facts.

        Any two concepts could match in these, which would be most of the columns. So only the
        pairs that match in something else get a column. The concepts left over in a `pooled` pair
        of boxes go into a pool, which needs as many from one side as from the other.

        Concepts in the `certain` pair of boxes need not wait for its column, which would be so
        full as to slow the simplex tenfold.
        """
        worth = self._worth[Group.OPERATORS]
        for (ours, theirs), needed in list(self.pairs.items()):
            if ours not in homes[0] or theirs not in homes[1]:
                continue
            if (pair := (homes[0][ours], homes[1][theirs])) == certain:
                self._costs[needed] += worth
            else:
                column, boxes = self._column(worth), self._pair(pair)
                for key in (0, ours, needed), (0, ours, boxes), (1, theirs, boxes):
                    self._needs[key].append(column)
        concepts = [members(side) for side in homes]
        for pair in pooled:
            boxes = self._pair(pair)
            pool: list[list[int]] = [[], []]
            self._pools.append(pool)
            for side, box in enumerate(pair):
                for concept in concepts[side][box]:
                    pool[side].append(column := self._column(worth / 2))
                    self._partners[side, concept].append(column)
                    if pair != certain:
                        self._needs[side, concept, boxes].append(column)
            if pair == certain:
                self._fixed.append(boxes)

    def to_highs(self, exact: bool) -> highspy.Highs:
        """Only an `exact` program balances its pools, whose long rows take quadratic time."""
        highs = highspy.Highs()
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("threads", 1)
        size = len(self._costs)
        highs.addVars(size, [0] * size, [1] * size)
        for column in self._fixed:
            highs.changeColBounds(column, 1, 1)
        highs.changeColsCost(size, list(range(size)), self._costs)
        highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
        needs = dict.fromkeys((tuple(row), key[2:]) for key, row in self._needs.items())
        _add_rows(highs, [(row, ()) for row in self._partners.values()], 0, 1)
        _add_rows(highs, list(needs), -highspy.kHighsInf, 0)
        _add_rows(highs, self._pools if exact else [], 0, 0)
        return highs

    def _column(self, worth: float) -> int:
        self._costs.append(worth)
        return len(self._costs) - 1

    def _pair(self, pair: Pair) -> int:
        if (column := self.pairs.get(pair)) is None:
            column = self.pairs[pair] = self._column(0)
            for variable in enumerate(pair):
                self._partners[variable].append(column)
        return column


def _add_rows(
    highs: highspy.Highs, rows: Sequence[Sequence[Sequence[int]]], least: float, most: float
) -> None:
    """Each row bounds the sum of some columns less the sum of others."""
    *starts, size = accumulate((len(plus) + len(minus) for plus, minus in rows), initial=0)
    columns = list(chain.from_iterable(chain.from_iterable(rows)))
    signs = [sign for plus, minus in rows for sign in [1.0] * len(plus) + [-1.0] * len(minus)]
    highs.addRows(len(rows), [least] * len(rows), [most] * len(rows), size, starts, columns, signs)
