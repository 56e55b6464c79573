"""Where each label of a long prediction should stand among those of the gold."""

from collections import Counter
from collections.abc import Sequence


def places_by_order(ours: Sequence[str], theirs: Sequence[str]) -> list[int]:
    """If both sides tell things in the same order."""
    from difflib import SequenceMatcher

    return [
        gold_start + step * (gold_end - gold_start) // (end - start)
        for _, start, end, gold_start, gold_end in SequenceMatcher(None, ours, theirs).get_opcodes()
        for step in range(end - start)
    ]


def places_by_context(ours: Sequence[str], theirs: Sequence[str]) -> tuple[list[int], list[int]]:
    """In any order: from the run of three labels before it, and from the one after it.

    Only runs count that each side has just once.
    """
    our_runs, their_runs = _unique_runs(ours), _unique_runs(theirs)
    shifts = {at: their_runs[run] - at for run, at in our_runs.items() if run in their_runs}

    def carried(indices: range, to_start: int) -> list[int]:
        shift = 0
        return [index + (shift := shifts.get(index + to_start, shift)) for index in indices]

    indices = range(len(ours))
    return carried(indices, -2), carried(indices[::-1], 0)[::-1]


def _unique_runs(labels: Sequence[str]) -> dict[tuple[str, str, str], int]:
    runs = list(zip(labels, labels[1:], labels[2:], strict=False))
    counts = Counter(runs)
    return {run: start for start, run in enumerate(runs) if counts[run] == 1}
