"""Pairing concepts with tokens in the order of both."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from sys import maxsize


def best_ordered_matching(fits: Sequence[Mapping[int, int]]) -> Iterator[tuple[int, int]]:
    """The pairs that earn the most points, from the last to the first."""
    # The most points that the concepts so far can earn up to each token. Both lists rise.
    tokens, totals = [-1], [0]
    ends: dict[int, list[tuple[int, int]]] = {}  # the last pairs of matchings, by their total
    for concept, fit in enumerate(fits):
        earned = [(i, totals[bisect_left(tokens, i) - 1] + points) for i, points in fit.items()]
        for token, total in earned:
            ends.setdefault(total, []).append((concept, token))
            if total > totals[bisect_right(tokens, token) - 1]:
                outdone = slice(bisect_left(tokens, token), bisect_right(totals, total))
                tokens[outdone], totals[outdone] = [token], [total]
    total, concept, token = totals[-1], len(fits), maxsize
    while total:
        options = [(c, i) for c, i in ends[total] if c < concept and i < token]
        # Of equals, the very next concept takes its last token; or else the first token is taken.
        adjacent = [pair for pair in options if pair[0] == concept - 1]
        concept, token = max(adjacent) if adjacent else max(options, key=lambda p: (-p[1], p[0]))
        total -= fits[concept][token]
        yield concept, token


def interpolate(pairs: Sequence[tuple[int, int]], concepts: int, tokens: int) -> list[int]:
    """A token for each concept, spread evenly between those of the rising `pairs`."""
    return [
        start + (end - start) * (concept - first) // (last - first)
        for (first, start), (last, end) in pairwise([(-1, -1), *pairs, (concepts, tokens)])
        for concept in range(max(first, 0), last)
    ]
