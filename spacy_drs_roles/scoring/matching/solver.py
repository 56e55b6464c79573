"""Hard and long documents: branch and bound on the linear program, which is nearly always tight."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product

import highspy
import numpy as np

from ..facts import MEMBER, Fact
from .candidates import Candidate, Pair, Solution, Weights, find_candidates, nearby_candidates
from .greedy import match_under
from .program import Homes, Program, members

# What one step of the budget pays for.
ITERATIONS_A_STEP = 500
CANDIDATES_A_STEP = 300

_ITERATIONS_TO_POLISH = 500
_LEAST_ITERATIONS = 10  # what a branch counts for
_LONG = 400  # facts
_LARGE_BOX = 30  # concepts
_REACH = 2
_REACH_OF_LEFTOVERS = 8
_TOLERANCE = 0.01


def solve(predicted: Sequence[Fact], gold: Sequence[Fact], start: Solution, steps: int) -> Solution:
    """Improve on `start`: among all candidates if the budget allows, or else among likely ones."""
    solver = _Solver(predicted, gold, start, steps)
    # In a long document, a nearly right mapping is cheap, and shows which boxes belong together.
    is_long = len(predicted) > _LONG
    if is_long:
        solver.try_likely()
    if len(solver.best.matches) < solver.best.upper_bound:
        solver.try_all()
    if len(solver.best.matches) < solver.best.upper_bound and not is_long:
        solver.try_likely()
    return solver.best


class _Solver:
    def __init__(
        self, predicted: Sequence[Fact], gold: Sequence[Fact], start: Solution, steps: int
    ) -> None:
        self.best = start
        self._predicted, self._gold, self._steps = predicted, gold, steps
        self._weights = Weights.of(predicted)
        # The program has its own way with `member` edges.
        self._ours, self._theirs = (
            [fact for fact in facts if fact.label != MEMBER] for facts in (predicted, gold)
        )
        self._homes: Homes = _homes(predicted), _homes(gold)
        self._boxes = [Counter(homes.values()) for homes in self._homes]

    def try_all(self) -> None:
        """Find the best mapping and prove it, as far as the budget goes."""
        ours, theirs = self._boxes
        pool_columns = ours.total() * len(theirs) + theirs.total() * len(ours)
        limit = self._steps * CANDIDATES_A_STEP - pool_columns
        if (candidates := find_candidates(self._ours, self._theirs, limit)) is None:
            return
        largest = self._largest_boxes()
        if largest:
            # Unless these two are mapped, a `member` edge matches only with an end outside them.
            outside = ours.total() - ours[largest[0]] + theirs.total() - theirs[largest[1]]
            most = self.best.upper_bound - min(ours.total(), theirs.total()) + outside
            largest = largest if most < len(self.best.matches) else None
        pooled = [pair for pair in product(ours, theirs) if not largest or _fit(pair, largest)]
        bound = self._branch(candidates, pooled, largest, exact=True)
        self.best = self.best._replace(upper_bound=bound)

    def try_likely(self) -> None:
        """Match facts that stand at like places, and then those that are left over anywhere."""
        largest = self._largest_boxes()
        pooled = [largest] if largest else []
        self._branch(nearby_candidates(self._ours, self._theirs, _REACH), pooled, largest)

        mapping = self.best.mapping
        matches = match_under(mapping, self._ours, self._theirs, 0).matches
        kept = [
            (index, partner, tuple((one, mapping[one]) for one in self._ours[index].variables))
            for index, partner in matches
        ]
        ours = sorted(set(range(len(self._ours))) - {index for index, _ in matches})
        theirs = sorted(set(range(len(self._theirs))) - {partner for _, partner in matches})
        leftovers = nearby_candidates(
            [self._ours[index] for index in ours],
            [self._theirs[partner] for partner in theirs],
            _REACH_OF_LEFTOVERS,
        )
        kept += [(ours[index], theirs[partner], pairs) for index, partner, pairs in leftovers]
        self._branch(kept, pooled, largest)

    def _largest_boxes(self) -> Pair | None:
        """Those of each side, if they are large."""
        if min(max(boxes.values(), default=0) for boxes in self._boxes) < _LARGE_BOX:
            return None
        ours, theirs = (boxes.most_common(1)[0][0] for boxes in self._boxes)
        return ours, theirs

    def _branch(
        self,
        candidates: list[Candidate],
        pooled: list[Pair],
        certain: Pair | None,
        exact: bool = False,
    ) -> int:
        """Improve on the best mapping with these candidates, and bound the matches among them."""
        program = Program(self._weights.by_group())
        program.add_candidates(self._ours, candidates)
        program.add_members(self._homes, pooled, certain)
        highs = program.to_highs(exact)
        pairs, columns = list(program.pairs), np.array(list(program.pairs.values()), dtype=int)
        # Deciding a pair of large boxes moves the bound most.
        sizes = np.array([1 + min(self._boxes[0][a], self._boxes[1][b]) for a, b in pairs])
        match, worth = self._weights.match, self._worth(self.best)
        left = self._steps * ITERATIONS_A_STEP
        if not exact:
            left = max(left, len(candidates))  # so that no length is too much for them
        # Each open branch: a bound on its worth, and the pairs' columns that it fixes at 0 or 1.
        branches: list[tuple[int, dict[int, int]]] = [((self.best.upper_bound + 1) * match - 1, {})]
        applied: dict[int, int] = {}
        while branches and left > 0 and pairs:
            # Branches that could only win a tie come last, and get little of the budget.
            enough = (len(self.best.matches) + 1) * match
            branches.sort(key=lambda branch: branch[0] >= enough)
            bound, fixed = branches[-1]
            if bound < enough or (applied and not exact):
                left = min(left, _ITERATIONS_TO_POLISH)
            if bound <= worth:
                branches.pop()
                continue
            for column in applied | fixed:
                highs.changeColBounds(column, fixed.get(column, 0), fixed.get(column, 1))
            applied = fixed
            highs.setOptionValue("simplex_iteration_limit", min(left, highspy.kHighsIInf))
            highs.run()
            if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
                break
            branches.pop()
            result = highs.getInfo()
            left -= max(result.simplex_iteration_count, _LEAST_ITERATIONS)
            bound = min(bound, int(result.objective_function_value + 0.5))
            values = np.array(highs.getSolution().col_value)[columns]
            found = self._completed(pairs[at] for at in np.flatnonzero(values > 0.5 + _TOLERANCE))
            if self._worth(found) > worth:
                self.best, worth = found, self._worth(found)
            undecided = values * (values < 1 - 1e-6) * sizes
            if undecided.max() > 1e-4:
                column = int(columns[undecided.argmax()])
                branches += [(bound, fixed | {column: value}) for value in (0, 1)]
        return max([worth, *(bound for bound, _ in branches)]) // match

    def _completed(self, pairs: Iterable[Pair]) -> Solution:
        """The matches of these pairs, and of the concepts that are left in mapped boxes."""
        mapping = dict(pairs)
        taken = set(mapping.values())
        ours, theirs = (
            members({concept: box for concept, box in homes.items() if concept not in used})
            for homes, used in zip(self._homes, (mapping, taken), strict=True)
        )
        for box, concepts in ours.items():
            mapping.update(zip(concepts, theirs[mapping.get(box, "")], strict=False))
        return match_under(mapping, self._predicted, self._gold, self.best.upper_bound)

    def _worth(self, solution: Solution) -> int:
        return self._weights.worth(self._predicted, solution)


def _homes(facts: Sequence[Fact]) -> dict[str, str]:
    return {fact.variables[1]: fact.variables[0] for fact in facts if fact.label == MEMBER}


def _fit(pair: Pair, other: Pair) -> bool:
    """Whether one mapping can have both."""
    return (pair[0] == other[0]) == (pair[1] == other[1])
