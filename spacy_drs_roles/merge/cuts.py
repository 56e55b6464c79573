"""Where a long document's text and its row of referents can both be cut.

The cuts depend on the text and the concepts, and never on the DRS's roles. So a merged DRS has the
cuts of the original.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate

from ..srl.frames import Labelling, scored_pairs
from .graph import Node
from .landmarks import landmarks, name_of
from .words import Words

MIN_PASSAGE = 20  # tokens

_STOPS = (".", "!", "?")
_MAX_NODES_TO_TRY = 64


def find_cuts(nodes: Sequence[Node], labelling: Labelling) -> Iterator[tuple[int, int]]:
    """The first node and the first token after each cut.

    A cut follows a sentence. No role that the labeller thinks possible crosses it, and the words on
    both its sides are surely those of two neighbouring referents.
    """
    words, size = Words(labelling), len(labelling.tokens)
    marks = [(-1, -1), *landmarks(nodes, words), (len(nodes), size)]
    marked = [token for _, token in marks]
    names = list(map(name_of, nodes))
    last_node = last_token = 0
    for before, token, after in _gaps(labelling):
        if not last_token + MIN_PASSAGE <= token <= size - MIN_PASSAGE:
            continue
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
            last_node, last_token = fitting[0], token
            yield last_node, last_token


def _gaps(labelling: Labelling) -> Iterator[tuple[int, int, int]]:
    """Each start of a sentence that no role crosses, between the nearest two words with roles."""
    reach: dict[int, int] = {}
    for predicate, head, _ in scored_pairs(labelling):
        first, last = (predicate, head) if predicate < head else (head, predicate)
        reach[first] = max(reach.get(first, 0), last)
    starts = sorted(reach)
    for before, after in zip(
        accumulate(map(reach.__getitem__, starts), max), starts[1:], strict=False
    ):
        for token in range(after - 1, before, -1):
            if labelling.tokens[token] in _STOPS:
                yield before, token + 1, after
                break
