"""A long document as passages, so that a further round costs only what was edited."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter

from ...drs import Anchor, Clause, Drs
from ...drs.conventions import Conventions
from ...drs.graph import Graph
from ...lang import Lang
from ...srl.frames import Labelling, ScoredPair, scored_pairs
from ..alignment.beliefs import Beliefs
from ..alignment.fits import KeyedWords
from .cuts import find_cuts
from .parts import split_clauses

Anchors = dict[Anchor, range]

MIN_TOKENS_TO_CUT = 40  # a shorter document is quicker to align again
_CONTENT = itemgetter(slice(Clause._fields.index("line")))  # a clause without its place in the file


class Passage:
    """A stretch of the text, whose tokens count from `start`."""

    def __init__(
        self,
        words: KeyedWords,
        pairs: list[ScoredPair],
        anchors: Anchors,
        start: int,
        conventions: Conventions,
    ) -> None:
        self.words = words
        self.beliefs = Beliefs(pairs, len(words.tokens))
        self.anchors = anchors
        self.start = start
        self.conventions = conventions
        self.guests: set[str] = set()  # the referents of earlier passages that its roles take
        self.is_settled = False  # it needs no edit, as long as its clauses stay the same
        self._content: list[tuple] = []

    def assign(self, clauses: list[Clause], guests: set[str]) -> None:
        """Give it its part of the DRS, as that is now."""
        content = list(map(_CONTENT, clauses))
        self.is_settled &= content == self._content and guests == self.guests
        self._content, self.guests = content, guests


class Passages:
    """The passages of one document, through all rounds of edits."""

    def __init__(
        self, labelling: Labelling, anchors: Anchors, conventions: Conventions, lang: Lang
    ) -> None:
        self._words, self._pairs = KeyedWords.of(labelling, lang), scored_pairs(labelling)
        self._anchors, self._conventions = anchors, conventions
        self._starts: Sequence[int] = ()
        self._passages: dict[tuple[int, int], Passage] = {}  # by their tokens

    def unsettled(self, drs: Drs) -> Iterator[tuple[Passage, Graph]]:
        """The passages that may need edits, each with its part of the DRS.

        Edits can move the cuts, so they are found anew, just as a second merge would find them.
        """
        graph = Graph(drs.clauses)
        nodes, cuts = [], []
        if len(self._words.tokens) >= MIN_TOKENS_TO_CUT:
            nodes = [node for node in graph.nodes.values() if node.box]
            cuts = list(find_cuts(nodes, self._words, self._pairs))
        firsts, starts = zip((0, 0), *cuts, strict=True)
        if starts != self._starts:
            self._cut_text(starts)
        if not cuts:
            (whole,) = self._passages.values()
            yield whole, graph
            return
        parts = split_clauses(drs, nodes, firsts)
        for passage, (clauses, guests) in zip(self._passages.values(), parts, strict=True):
            passage.assign(clauses, guests)
            if not passage.is_settled:
                yield passage, Graph(clauses)

    def _cut_text(self, starts: Sequence[int]) -> None:
        """A passage whose two cuts have stayed is kept."""
        words, old = self._words, self._passages
        spans = pairwise((*starts, len(words.tokens)))
        parts = _split(words, self._pairs, self._anchors, starts)
        self._starts = starts
        self._passages = {
            span: old.get(span) or Passage(words.part(*span), *part, span[0], self._conventions)
            for span, part in zip(spans, parts, strict=True)
        }


def _split(
    words: KeyedWords, pairs: list[ScoredPair], anchors: Anchors, starts: Sequence[int]
) -> Iterator[tuple[list[ScoredPair], Anchors]]:
    if len(starts) == 1:
        return iter([(pairs, anchors)])
    ends = (*starts[1:], len(words.tokens))
    own_pairs: list[list[ScoredPair]] = [[] for _ in starts]
    for predicate, head, labels in pairs:
        index = bisect_right(starts, predicate) - 1
        own_pairs[index].append((predicate - starts[index], head - starts[index], labels))
    own_anchors: list[Anchors] = [{} for _ in starts]
    for anchor, tokens in anchors.items():
        # A chunk may hold a cut, and then has tokens on both sides.
        for index in {bisect_right(starts, token) - 1 for token in tokens}:
            start, end = starts[index], min(tokens.stop, ends[index])
            own_anchors[index][anchor] = range(max(0, tokens.start - start), end - start)
    return zip(own_pairs, own_anchors, strict=True)
