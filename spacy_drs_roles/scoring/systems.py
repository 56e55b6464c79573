"""Several parsers side by side, each with one run or more, on one test set or more."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from ..errors import InputError
from .significance import Difference, holm
from .totals import Score, compare_all


class System(NamedTuple):
    """A parser's runs on one test set."""

    name: str
    runs: Sequence[Score]
    test_set: str = ""

    @property
    def f1(self) -> float:
        return math.fsum(run.f1 for run in self.runs) / len(self.runs)

    @property
    def deviation(self) -> float | None:
        """The sample standard deviation of the runs' F1, if there are several."""
        if len(self.runs) == 1:
            return None
        from statistics import stdev  # slow to import

        return stdev(run.f1 for run in self.runs)

    @property
    def pooled(self) -> Score:
        return self.runs[0]._replace(documents=[one for run in self.runs for one in run.documents])

    @property
    def ill_formed_rate(self) -> float:
        pooled = self.pooled
        return pooled.ill_formed / len(pooled.documents)


class Contrast(NamedTuple):
    """A paired test of one system against another."""

    system: System
    against: System
    difference: Difference
    corrected_p_value: float


def contrasts(
    systems: Sequence[System], baseline: str | None = None, seed: int = 0
) -> list[Contrast]:
    """Test each system against those before it on its test set, or only against the `baseline`.

    The p-values are corrected for the number of all these tests, by Holm's method.
    """
    names = list(dict.fromkeys(system.name for system in systems))
    if baseline is not None and baseline not in names:
        raise InputError(f"the baseline '{baseline}' is none of the systems: {', '.join(names)}")
    pairs, differences = [], []
    for test_set in dict.fromkeys(system.test_set for system in systems):
        rivals = [system for system in systems if system.test_set == test_set]
        rivals.sort(key=lambda system: system.name != baseline)
        found = [(b, a) for a, b in combinations(rivals, 2) if baseline in (None, a.name)]
        if found:
            pairs += found
            differences += compare_all([(ours.runs, theirs.runs) for ours, theirs in found], seed)
    corrected = holm([difference.p_value for difference in differences])
    rows = zip(pairs, differences, corrected, strict=True)
    return [Contrast(*pair, difference, p_value) for pair, difference, p_value in rows]
