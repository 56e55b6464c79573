"""Where each label of a long prediction should stand among those of the gold."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher


def places_by_order(ours: Sequence[str], theirs: Sequence[str]) -> list[int]:
    """If both sides tell things in the same order."""
    return [
        gold_start + step * (gold_end - gold_start) // (end - start)
        for _, start, end, gold_start, gold_end in SequenceMatcher(None, ours, theirs).get_opcodes()
        for step in range(end - start)
    ]


def places_by_context(ours: Sequence[str], theirs: Sequence[str]) -> list[int]:
    """In any order: beside the nearest run of three labels that each side has just once."""
    our_runs, their_runs = _unique_runs(ours), _unique_runs(theirs)
    shifts = {at: their_runs[run] - at for run, at in our_runs.items() if run in their_runs}
    known = list(shifts)
    places = []
    for index in range(len(ours)):
        after = bisect_left(known, index)
        around = known[max(0, after - 1) : after + 1]
        places.append(
            index + min(((abs(at - index), shifts[at]) for at in around), default=(0, 0))[1]
        )
    return places


def _unique_runs(labels: Sequence[str]) -> dict[tuple[str, str, str], int]:
    runs = list(zip(labels, labels[1:], labels[2:], strict=False))
    counts = Counter(runs)
    return {run: middle for middle, run in enumerate(runs, 1) if counts[run] == 1}
