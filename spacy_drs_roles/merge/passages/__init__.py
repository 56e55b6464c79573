"""A long document as passages, so that a further round costs only what was edited."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from operator import attrgetter

from ...drs import Anchor, Clause, Drs, Kind
from ...drs.conventions import Conventions
from ...drs.graph import CLAUSE_ROLE, EMBEDDINGS, PARTICIPANTS, Graph, Node
from ...lang import Lang
from ...srl.frames import Labelling, ScoredPair, scored_pairs
from ..alignment.beliefs import Beliefs
from ..alignment.fits import KeyedWords
from .cuts import find_cuts

Anchors = dict[Anchor, range]

MIN_TOKENS_TO_CUT = 40  # a shorter document is quicker to align again
_CONTENT = attrgetter("args", "name")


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
        self.is_settled = False  # it needs no edit, and those of other passages cannot change that


class Passages:
    """The passages of one document, through all rounds of edits."""

    def __init__(
        self,
        drs: Drs,
        labelling: Labelling,
        anchors: Anchors,
        conventions: Conventions,
        lang: Lang,
    ) -> None:
        words, pairs = KeyedWords.of(labelling, lang), scored_pairs(labelling)
        cuts = []
        if len(labelling.tokens) >= MIN_TOKENS_TO_CUT:
            graph = Graph(drs.clauses)
            nodes = [node for node in graph.nodes.values() if node.box]
            cuts = list(find_cuts(nodes, words, pairs))
        if not cuts:
            self._passages = [Passage(words, pairs, anchors, 0, conventions)]
            return
        firsts, starts = zip((0, 0), *cuts, strict=True)
        self._passages = [
            Passage(*text, conventions) for text in _split(words, pairs, anchors, starts)
        ]
        self._referents = [
            [node.variable for node in nodes[first:last]]
            for first, last in pairwise((*firsts, len(nodes)))
        ]
        self._homes = {name: i for i, names in enumerate(self._referents) for name in names}
        self._homes |= dict.fromkeys(PARTICIPANTS, 0)
        self._descriptions = self._describe(drs, nodes)

    def unsettled(self, clauses: Iterable[Clause]) -> Iterator[tuple[Passage, Graph]]:
        """The passages that may need edits, each with its part of the DRS that has these roles."""
        if len(self._passages) == 1:
            yield self._passages[0], Graph(clauses)
            return
        links: list[list[Clause]] = [[] for _ in self._passages]
        homes = self._homes
        for clause in self._links(clauses):
            # A role between two passages belongs to the later, which mentions the referent again.
            source, target = clause.args
            links[homes[source] if homes[source] > homes[target] else homes[target]].append(clause)
        for index, passage in enumerate(self._passages):
            if not passage.is_settled:
                # A draft does not know where its roles will be written.
                yield passage, self._graph(index, sorted(links[index], key=_CONTENT))

    def _graph(self, index: int, links: list[Clause]) -> Graph:
        """A guest stands before the first referent that it has a role with."""
        guests_of: dict[str, list[str]] = {}
        homes, order = self._homes, self._referents[index]
        for clause in links:
            first, second = clause.args
            if homes[first] != homes[second]:
                own, other = (first, second) if homes[first] == index else (second, first)
                if other not in PARTICIPANTS:
                    guests_of.setdefault(own, []).append(other)
        self._passages[index].guests = set(chain.from_iterable(guests_of.values()))
        if guests_of:
            order = [*dict.fromkeys(n for own in order for n in (*guests_of.get(own, ()), own))]
        return Graph(chain(*map(self._descriptions.__getitem__, order), links))

    def _links(self, clauses: Iterable[Clause]) -> list[Clause]:
        """The roles that the merger may edit."""
        role, ends = Kind.ROLE, self._homes
        return [
            clause
            for clause in clauses
            if clause.kind is role
            and clause.args[1] in ends
            and clause.args[0] in ends
            and clause.name != CLAUSE_ROLE
        ]

    def _describe(self, drs: Drs, nodes: Sequence[Node]) -> dict[str, list[Clause]]:
        """The clauses that make each referent's node. No edit changes them."""
        embeddings = {clause.box: clause for clause in drs.clauses if clause.name in EMBEDDINGS}
        descriptions = {
            node.variable: [embeddings[node.box]] if node.is_clause else [] for node in nodes
        }
        links = set(map(id, self._links(drs.clauses)))
        concept, relation = Kind.CONCEPT, Kind.RELATION
        for clause in drs.clauses:
            if clause.kind is not relation and id(clause) not in links:
                descriptions.get(clause.args[clause.kind is concept], []).append(clause)
        return descriptions


def _split(
    words: KeyedWords, pairs: list[ScoredPair], anchors: Anchors, starts: Sequence[int]
) -> Iterator[tuple[KeyedWords, list[ScoredPair], Anchors, int]]:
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
    return zip(map(words.part, starts, ends), own_pairs, own_anchors, starts, strict=True)
