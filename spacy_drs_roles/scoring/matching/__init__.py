"""The best one-to-one mapping between the variables of two sets of facts."""

from collections.abc import Sequence
from typing import NamedTuple

from ..facts import Fact
from .candidates import Solution, find_candidates
from .greedy import match_greedily
from .search import search

MAX_SEARCH_CANDIDATES = 1_200  # beyond this, the solver is quicker


class Budget(NamedTuple):
    """The work allowed for one document. It counts steps, so results don't depend on the clock."""

    search_steps: int = 100_000
    solver_steps: int = 200


DEFAULT_BUDGET = Budget()


def best_match(
    predicted: Sequence[Fact], gold: Sequence[Fact], budget: Budget = DEFAULT_BUDGET
) -> Solution:
    """Match as many facts as possible; of equal mappings, prefer concepts, then roles."""
    solution = match_greedily(predicted, gold)
    if len(solution.matches) == solution.upper_bound:
        return solution
    if candidates := find_candidates(predicted, gold, MAX_SEARCH_CANDIDATES):
        solution, settled = search(predicted, candidates, solution, budget.search_steps)
        if settled:
            return solution
    if not budget.solver_steps:
        return solution
    # The solver and numpy take longer to import than most files take to score.
    from .solver import solve

    return solve(predicted, gold, solution, budget.solver_steps)
