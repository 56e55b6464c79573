"""Measures that serve edits of several kinds."""

from math import log

from ..alignment import NOWHERE, Alignment

_FLOOR = 0.005  # the labeller leaves out most smaller probabilities


def log_odds(probability: float) -> float:
    probability = min(max(probability, _FLOOR), 1 - _FLOOR)
    return log(probability / (1 - probability)) / 3


def disputed_share(alignment: Alignment) -> float:
    """A parser that has some words wrong tends to have more wrong."""
    verdicts = [
        place.token == NOWHERE or alignment.words.senses[place.token] not in (None, node.sense)
        for node, place in alignment.places.items()
        if node is place.nodes[0] and not (node.is_time or node.participant)
    ]
    return 2 * sum(verdicts) / (len(verdicts) + 1)
