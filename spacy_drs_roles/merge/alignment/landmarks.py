"""Where in a long text to look for each referent's word.

Parsers write referents roughly in the order of their words. A concept that occurs as often as its
word does gives landmarks, and the longest run of landmarks in order brackets all other referents.
"""

from collections.abc import Sequence
from itertools import pairwise

from ...align.ordering import best_ordered_matching, interpolate
from ...drs.graph import NAME_ROLE, Node
from .fits import KeyedWords, Region

_SLACK = 10  # tokens


def regions(nodes: Sequence[Node], words: KeyedWords) -> list[Region]:
    size = len(words.senses)
    if size <= 2 * _SLACK:
        return [(0, size // 2, size)] * len(nodes)
    marks = landmarks(nodes, words)
    middles = interpolate(marks, len(nodes), size)
    return [
        (start - _SLACK, middles[index], (start if index == first else end) + _SLACK)
        for (first, start), (last, end) in pairwise([(-1, -1), *marks, (len(nodes), size)])
        for index in range(max(first, 0), last)
    ]


def around(tokens: Sequence[int]) -> Region:
    return tokens[0] - _SLACK, tokens[0], tokens[-1] + _SLACK


def name_of(node: Node) -> str:
    """What the node's word is likeliest to spell."""
    return node.participant or node.constants.get(NAME_ROLE) or node.concept


def landmarks(nodes: Sequence[Node], words: KeyedWords) -> list[tuple[int, int]]:
    """Pairs of a node's index and a token, in the order of both."""
    indices: dict[str, list[int]] = {}
    for index, node in enumerate(nodes):
        if not node.is_time:
            indices.setdefault(name_of(node), []).append(index)
    fits: list[dict[int, int]] = [{}] * len(nodes)
    for name, own in indices.items():
        if len(tokens := words.spelling(name)) == len(own):
            for index, token in zip(own, tokens, strict=True):
                fits[index] = {token: 1}
    return sorted(best_ordered_matching(fits))
