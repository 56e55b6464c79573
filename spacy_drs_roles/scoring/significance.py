"""Whether the difference between two outputs is more than luck."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .counts import Counts

RESAMPLES = 10_000
_CELLS_AT_ONCE = 1_000_000

RunCounts = Sequence[Sequence[Counts]]  # for each run of a parser, the counts of each document


class Difference(NamedTuple):
    """A gain in F1 (0 to 1) over a baseline, with its 95% interval and two-sided p-value."""

    difference: float
    low: float
    high: float
    p_value: float

    def __str__(self) -> str:
        return f"{100 * self.difference:+.2f} [{100 * self.low:+.2f}, {100 * self.high:+.2f}]"


def p_value_text(p_value: float, corrected: float | None = None) -> str:
    """Four decimals of it, or of its correction. After `<` if no sample was as extreme."""
    shown = p_value if corrected is None else corrected
    if p_value < 1 / RESAMPLES:
        return f"< {math.ceil(shown * RESAMPLES) / RESAMPLES:.4f}"
    return f"{shown:.4f}"


def holm(p_values: Sequence[float]) -> list[float]:
    """Correct p-values for their number, by Holm's method."""
    corrected = list(p_values)
    highest = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = corrected[index] = max(highest, min(1, (len(p_values) - rank) * p_values[index]))
    return corrected


def paired_differences(
    comparisons: Sequence[tuple[RunCounts, RunCounts]], *, mean_of_documents: bool, seed: int = 0
) -> list[Difference]:
    """Compare the mean F1 of some runs with a baseline's, all on the same documents and samples.

    The interval is a percentile bootstrap over documents. The p-value comes from swapping the two
    sides' outputs for random documents. The runs themselves are taken as given.
    """
    import numpy as np  # plain scoring starts faster without it

    def fractions(side: RunCounts) -> np.ndarray:
        """(document, numerator or denominator, run); F1 is the ratio of the two sums."""
        if mean_of_documents:
            parts = [[(one.f1, 1.0) for one in run] for run in side]
        else:
            parts = [[(2 * one.matched, one.predicted + one.gold) for one in run] for run in side]
        return np.array(parts, dtype=float).transpose(1, 2, 0)

    def f1(sums: np.ndarray) -> np.ndarray:
        return (sums[..., 0, :] / np.maximum(sums[..., 1, :], 1)).mean(axis=-1)

    sides = []
    for runs, baseline_runs in comparisons:
        ours, theirs = fractions(runs), fractions(baseline_runs)
        if ours.shape != theirs.shape:
            # Each run of one side meets each of the other.
            ours, theirs = ours.repeat(len(baseline_runs), axis=2), np.tile(theirs, len(runs))
        sides.append((ours, theirs))
    size = len(ours)
    generator = np.random.default_rng(seed)
    resampled, swapped = np.empty((2, len(sides), RESAMPLES))
    step = max(1, _CELLS_AT_ONCE // size)
    for done in range(0, RESAMPLES, step):
        shape, now = (min(step, RESAMPLES - done), size), slice(done, done + step)
        draws = generator.integers(size, size=shape) + size * np.arange(shape[0])[:, None]
        times = np.bincount(draws.ravel(), minlength=draws.size).reshape(shape).astype(float)
        swaps = generator.integers(2, size=shape).astype(float)
        for row, (ours, theirs) in enumerate(sides):
            drawn = np.tensordot(times, ours, 1), np.tensordot(times, theirs, 1)
            resampled[row, now] = f1(drawn[0]) - f1(drawn[1])
            moved = np.tensordot(swaps, theirs - ours, 1)
            swapped[row, now] = f1(ours.sum(axis=0) + moved) - f1(theirs.sum(axis=0) - moved)
    differences = []
    for row, (ours, theirs) in enumerate(sides):
        observed = float(f1(ours.sum(axis=0)) - f1(theirs.sum(axis=0)))
        low, high = map(float, np.percentile(resampled[row], [2.5, 97.5]))
        as_large = int((np.abs(swapped[row]) >= abs(observed) - 1e-12).sum())
        differences.append(Difference(observed, low, high, (as_large + 1) / (RESAMPLES + 1)))
    return differences
