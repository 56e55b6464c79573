"""Measures that serve edits of several kinds."""

from collections.abc import Sequence
from itertools import takewhile
from math import log

from ..alignment import NOWHERE, Alignment
from ..passages.cuts import STOPS

_FLOOR = 0.005  # the labeller leaves out most smaller probabilities
_SHORT, _LONGEST = 15, 60  # tokens in a sentence
LONG_SENTENCE = "long sentence"


def log_odds(probability: float) -> float:
    probability = min(max(probability, _FLOOR), 1 - _FLOOR)
    return log(probability / (1 - probability)) / 3


def excess_length(tokens: Sequence[str], token: int) -> float:
    """How far the token's sentence is beyond the length of those that the default is fitted on."""
    if len(tokens) <= _SHORT:
        return 0.0
    sides = reversed(tokens[max(0, token - _LONGEST) : token]), tokens[token : token + _LONGEST]
    length = sum(1 for side in sides for _ in takewhile(lambda word: word not in STOPS, side))
    return log(min(max(length, _SHORT), _LONGEST) / _SHORT) / 3


def disputed_share(alignment: Alignment) -> float:
    """A parser that has some words wrong tends to have more wrong."""
    verdicts = [
        place.token == NOWHERE or alignment.words.senses[place.token] not in (None, node.sense)
        for node, place in alignment.places.items()
        if node is place.nodes[0] and not (node.is_time or node.participant)
    ]
    return 2 * sum(verdicts) / (len(verdicts) + 1)
