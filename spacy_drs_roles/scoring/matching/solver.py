"""The hard documents as an integer program, solved by HiGHS."""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence

import highspy
import numpy as np

from ..facts import Fact
from .candidates import Candidate, Pair, Solution, Weights

ITERATIONS_A_STEP = 100

_TOLERANCE = 0.01
_OPTIONS: dict[str, bool | int | float] = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 0.0,
    "mip_abs_gap": 0.5,
    # These solve smaller integer programs, whose steps the budget would not see.
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_root_reduced_cost": False,
}


def solve(
    predicted: Sequence[Fact], candidates: Sequence[Candidate], start: Solution, steps: int
) -> Solution:
    """Improve on `start`, first by the linear relaxation and then by branching.

    A step is `ITERATIONS_A_STEP` simplex iterations of the first, and a checkpoint of the second.
    """
    weights = Weights.of(predicted)
    by_group = weights.by_group()
    highs, columns = _program(candidates, [by_group[predicted[one[0]].group] for one in candidates])

    def improved(best: Solution, bound: float) -> Solution:
        if (result := highs.getSolution()).value_valid:
            values = result.col_value
            taken = {pair for pair, column in columns.items() if values[column] > 0.5 + _TOLERANCE}
            chosen = [one for one in candidates if taken.issuperset(one[2])]
            found = Solution.of(chosen, best.upper_bound)
            best = max(best, found, key=lambda solution: weights.worth(predicted, solution))
        most = int(bound + _TOLERANCE) // weights.match if math.isfinite(bound) else math.inf
        return best._replace(upper_bound=int(min(best.upper_bound, most)))

    highs.setOptionValue("simplex_iteration_limit", steps * ITERATIONS_A_STEP)
    highs.run()
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return start
    bound = highs.getInfo().objective_function_value
    best = improved(start, bound)
    if weights.worth(predicted, best) >= int(bound + _TOLERANCE):
        return best

    size = highs.getNumCol()
    integers = np.full(size, highspy.HighsVarType.kInteger.value, dtype=np.uint8)
    highs.changeColsIntegrality(size, np.arange(size), integers)
    highs.clearSolver()
    checkpoints = itertools.count(1)
    highs.cbMipInterrupt.subscribe(lambda event: event.interrupt(next(checkpoints) > steps))
    highs.run()
    return improved(best, highs.getInfo().mip_dual_bound)


def _program(
    candidates: Sequence[Candidate], worth: list[int]
) -> tuple[highspy.Highs, dict[Pair, int]]:
    """A column for each candidate and then one for each pair of variables, with those columns."""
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
    for option, value in _OPTIONS.items():
        highs.setOptionValue(option, value)
    size = len(candidates) + len(columns)
    highs.addVars(size, [0] * size, [1] * size)
    highs.changeColsCost(len(worth), np.arange(len(worth)), np.array(worth, dtype=float))
    highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
    for row in partners.values():
        highs.addRow(0, 1, len(row), row, [1] * len(row))
    for *row, column in dict.fromkeys((*row, columns[key[2]]) for key, row in needs.items()):
        highs.addRow(-1, 0, len(row) + 1, [*row, column], [1.0] * len(row) + [-1.0])
    return highs, columns
