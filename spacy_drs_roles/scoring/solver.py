"""The hard documents as an integer program, solved by HiGHS."""

import math
from collections import defaultdict
from collections.abc import Sequence

import highspy
import numpy as np

from .candidates import Candidate, Pair, Solution, Weights
from .facts import Fact


def solve(
    predicted: Sequence[Fact], candidates: Sequence[Candidate], start: Solution, nodes: int
) -> Solution:
    """Improve on `start`, within `nodes` nodes of the solver's tree."""
    weights = Weights.of(predicted)
    by_group = weights.by_group()
    worth = [float(by_group[predicted[index].group]) for index, _, _ in candidates]
    # A column for each candidate, then one for each pair of variables.
    columns: dict[Pair, int] = {}
    # Summing over a fact's candidates gives a far tighter relaxation than a row for each.
    needs: dict[tuple[int, int, Pair], list[int]] = defaultdict(list)
    for column, (index, partner, pairs) in enumerate(candidates):
        for pair in dict.fromkeys(pairs):
            columns.setdefault(pair, len(candidates) + len(columns))
            needs[0, index, pair].append(column)
            needs[1, partner, pair].append(column)
    partners: dict[tuple[int, str], list[int]] = defaultdict(list)
    for pair, column in columns.items():
        for side in enumerate(pair):
            partners[side].append(column)

    highs = highspy.Highs()
    for option, value in {
        "output_flag": False,
        "threads": 1,
        "mip_max_nodes": nodes,
        "mip_rel_gap": 0.0,
        "mip_abs_gap": 0.5,
    }.items():
        highs.setOptionValue(option, value)
    size = len(candidates) + len(columns)
    highs.addVars(size, [0] * size, [1] * size)
    highs.changeColsCost(len(worth), np.arange(len(worth)), worth)
    integers = np.full(size, highspy.HighsVarType.kInteger.value, dtype=np.uint8)
    highs.changeColsIntegrality(size, np.arange(size), integers)
    highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
    for row in partners.values():
        highs.addRow(0, 1, len(row), row, [1] * len(row))
    for *row, column in dict.fromkeys((*row, columns[key[2]]) for key, row in needs.items()):
        highs.addRow(-1, 0, len(row) + 1, [*row, column], [1.0] * len(row) + [-1.0])
    highs.run()

    best, result = start, highs.getSolution()
    if result.value_valid:
        values = result.col_value
        taken = {pair for pair, column in columns.items() if values[column] > 0.5}
        chosen = [one for one in candidates if taken.issuperset(one[2])]
        found = Solution.of(chosen, start.upper_bound)
        best = max(start, found, key=lambda solution: weights.worth(predicted, solution))
    bound = highs.getInfo().mip_dual_bound
    if not math.isfinite(bound):
        return best
    return best._replace(upper_bound=min(start.upper_bound, int(bound + 0.5) // weights.match))
