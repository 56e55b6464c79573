"""Where a long document's text and its row of referents can both be cut.

The cuts depend on the text and the concepts, and never on the DRS's roles. So a merged DRS has the
cuts of the original.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from ...drs.graph import Node
from ...srl.frames import ScoredPair
from ..alignment.fits import KeyedWords
from ..alignment.landmarks import landmarks, name_of

STOPS = (".", "!", "?")
_MAX_NODES_TO_TRY = 64


def find_cuts(
    nodes: Sequence[Node], words: KeyedWords, pairs: Iterable[ScoredPair]
) -> Iterator[tuple[int, int]]:
    """The first node and the first token after each cut.

    A cut follows a sentence. No role that the labeller thinks possible crosses it, and the words on
    both its sides are surely those of two neighbouring referents.
    """
    marks = [(-1, -1), *landmarks(nodes, words), (len(nodes), len(words.tokens))]
    marked = [token for _, token in marks]
    names = list(map(name_of, nodes))
    last_node = 0
    for before, token, after in _gaps(words.tokens, pairs):
        mark = bisect_left(marked, token)
        first, last = max(last_node, marks[mark - 1][0]) + 1, min(marks[mark][0], len(nodes) - 1)
        if last - first > _MAX_NODES_TO_TRY:
            continue
        fitting = [
            index
            for index in range(first, last + 1)
            if words.spells(before, names[index - 1]) and words.spells(after, names[index])
        ]
        if len(fitting) == 1:
            last_node = fitting[0]
            yield last_node, token


def _gaps(tokens: Sequence[str], pairs: Iterable[ScoredPair]) -> Iterator[tuple[int, int, int]]:
    """Each start of a sentence that no role crosses, between the nearest two words with roles."""
    reach: dict[int, int] = {}
    for predicate, head, _ in pairs:
        first, last = (predicate, head) if predicate < head else (head, predicate)
        reach[first] = max(reach.get(first, 0), last)
    starts = sorted(reach)
    for before, after in zip(
        accumulate(map(reach.__getitem__, starts), max), starts[1:], strict=False
    ):
        for token in range(after - 1, before, -1):
            if tokens[token] in STOPS:
                yield before, token + 1, after
                break
