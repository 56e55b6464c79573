"""Choosing a predicate's roles and their spans together, so that its frame is coherent."""

from collections import Counter
from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import combinations, combinations_with_replacement

import numpy

# Pairs of labels, in both orders, that no frame may hold. (A, A) forbids a repeat.
Conflicts = frozenset[tuple[str, str]]
# The labels that a word might take, each with its log odds against "no role", best first.
Options = Sequence[tuple[str, float]]

MIN_FRAMES_FOR_REPEAT = 20
MAX_REPEAT_SHARE = 0.01
MIN_EXPECTED_TOGETHER = 5.0
MAX_PARTIAL_FRAMES = 32  # a barely trained model offers exponentially many


def learn_conflicts(frames: Iterable[Sequence[str]]) -> Conflicts:
    """Find the labels that hardly ever repeat, and the common ones that never meet."""
    alone: Counter[str] = Counter()
    together: Counter[tuple[str, str]] = Counter()
    total = 0
    for labels in frames:
        total += 1
        alone.update(set(labels))
        together.update(set(combinations(sorted(labels), 2)))
    conflicts = set()
    for a, b in combinations_with_replacement(sorted(alone), 2):
        if a == b:
            is_rare = together[a, a] < MAX_REPEAT_SHARE * alone[a]
            is_conflict = is_rare and alone[a] >= MIN_FRAMES_FOR_REPEAT
        else:
            expected = alone[a] * alone[b] / total
            is_conflict = not together[a, b] and expected >= MIN_EXPECTED_TOGETHER
        if is_conflict:
            conflicts |= {(a, b), (b, a)}
    return frozenset(conflicts)


def best_frame(words: Sequence[Options], conflicts: Conflicts) -> list[str | None]:
    """The likeliest label, or none, for each word, such that no two labels conflict."""
    # What a choice rules out depends only on the set of labels so far, so keep each set's best.
    best: dict[frozenset[str], tuple[float, tuple[str | None, ...]]] = {frozenset(): (0.0, ())}
    offered = {label for options in words for label, _ in options}
    constrained = {a for a in offered for b in offered if (a, b) in conflicts}
    for options in words:
        extended = {used: (total, (*path, None)) for used, (total, path) in best.items()}
        for used, (total, path) in best.items():
            for label, gain in options:
                if gain <= 0 or any((label, other) in conflicts for other in used):
                    continue
                key = used | {label} if label in constrained else used
                if key not in extended or total + gain > extended[key][0]:
                    extended[key] = (total + gain, (*path, label))
        best = dict(nlargest(MAX_PARTIAL_FRAMES, extended.items(), key=lambda item: item[1][0]))
    return list(max(best.values(), key=lambda entry: entry[0])[1])


def best_spans(
    predicate: int,
    heads: Sequence[tuple[int, int]],
    logits: numpy.ndarray,
    likeliest: Sequence[Sequence[int]],
) -> list[list[int]]:
    """Each argument's first and last word, such that none overlaps another or the predicate.

    `heads` has each argument's head, in order, and its row of `logits`. That is [rows, 2, reach]:
    how far a span reaches before and after its head. `likeliest` is its argmax.
    """
    spans = [[head - likeliest[row][0], head + likeliest[row][1]] for head, row in heads]
    for i, (head, row) in enumerate(heads):
        if spans[i][0] <= predicate < head:
            spans[i][0] = head - int(logits[row, 0, : head - predicate].argmax())
        if head < predicate <= spans[i][1]:
            spans[i][1] = head + int(logits[row, 1, : predicate - head].argmax())
        if not i:
            continue
        left, left_row = heads[i - 1]
        if left < predicate < head or spans[i - 1][1] < spans[i][0]:
            continue
        gap = head - left
        ends, starts = logits[left_row, 1, :gap], logits[row, 0, :gap]
        end = max(range(len(ends)), key=lambda step: ends[step] + starts[: gap - step].max())
        spans[i - 1][1] = left + end
        spans[i][0] = head - int(starts[: gap - end].argmax())
    return spans
