"""The words that stand for each referent of a DRS: its own word, and its further mentions."""

from collections.abc import Iterator
from itertools import chain

from ...align.pronouns import GENDERS
from ...drs import Anchor
from ...drs.graph import Graph, Node
from ...lang.word_lists import HEARER, SPEAKER, Case
from .beliefs import Beliefs
from .fits import REACH, SPELLED, SYMBOL, KeyedWords
from .word_search import NOWHERE, Placement, WordSearch

MAX_MARGIN = 3.0


class Alignment:
    def __init__(
        self, graph: Graph, words: KeyedWords, beliefs: Beliefs, anchors: dict[Anchor, range]
    ) -> None:
        self.graph = graph
        self.words = words
        self.beliefs = beliefs
        self._search = search = WordSearch(graph, words, beliefs, anchors)
        self.places, self._at = search.places, search.at
        self._margins: dict[Placement, float] = {}
        # The referents that each word mentions. A pronoun may mention one that has another word.
        self.mentioned: list[list[Node]] = [[] for _ in self._at]
        placed = [place for place in search.order if place.token != NOWHERE]
        for place in placed:
            self.mentioned[place.token] += place.nodes
            if not (node := place.nodes[0]).sense:
                node.sense = node.pos = (words.senses[place.token] or "")[:1]
        for place in placed:
            self._add_other_words(place)
        for token, place in list(chain.from_iterable(map(self._repeats, placed))):
            self.mentioned[token] += place.nodes
        if words.pronouns:
            self._add_pronouns()
        self._add_clauses()
        for here in self.mentioned if graph.has_equals else ():
            if equals := [equal for node in here for equal in node.equals[:REACH]]:
                here[:] = dict.fromkeys(here + equals)

    def token(self, node: Node) -> int:
        place = self.places.get(node)
        return place.token if place else NOWHERE

    def fit(self, node: Node, token: int) -> float:
        """The lexical points of a mention."""
        place = self.places.get(node)
        return place.fits.get(token, 0.0) if place else SYMBOL

    def margin(self, node: Node) -> float:
        """How much better the referent's word is than its next best."""
        place = self.places.get(node)
        if place is None:
            return MAX_MARGIN
        if place not in self._margins:
            points = self._search.options(place)
            own = points.pop(place.token)
            for token in self._search.other_words(place):
                points.pop(token, None)
            self._margins[place] = min(own - max([0.0, *points.values()]), MAX_MARGIN)
        return self._margins[place]

    def is_shared(self, token: int) -> bool:
        return len(self._at[token]) > 1

    def may_be_unspoken(self, predicate: Node, token: int) -> bool:
        """Whether the referent of a pronoun could also be this predicate's subject, without a word.

        So it is with "your" in "take your time", and with any pronoun where subjects are dropped.
        """
        pronoun = self.words.pronouns.get(token)
        if predicate.pos not in ("v", "a"):
            return False
        if self.words.lang.words.silent_pronouns:
            return bool(pronoun) or any(place.is_vague for place in self._at[token])
        return bool(pronoun and pronoun.case is Case.POSSESSIVE and predicate.pos == "v")

    def _add_other_words(self, place: Placement) -> None:
        """The labeller may take any word of "oil tanker" or "Carol Pearson" for its head."""
        for token in self._search.other_words(place):
            if not self._at[token]:
                self.mentioned[token] += place.nodes

    def _repeats(self, place: Placement) -> Iterator[tuple[int, Placement]]:
        for token, points in place.fits.items():
            if points >= SPELLED and not self.mentioned[token] and token not in self.words.pronouns:
                yield token, place

    def _add_pronouns(self) -> None:
        latest: dict[str, Node] = {}
        for token, here in enumerate(self.mentioned):
            for node in here:
                latest[node.participant or node.concept] = node
            pronoun = self.words.pronouns.get(token)
            if pronoun is None:
                continue
            symbol = pronoun.symbol
            if not here:
                here += self._antecedents(token)
            if not here and symbol in latest and symbol in (SPEAKER, HEARER, *GENDERS):
                here.append(latest[symbol])
            if (constant := self.graph.constant(f'"{symbol}"')) and constant not in here:
                here.append(constant)

    def _antecedents(self, token: int) -> list[Node]:
        """The referents that the DRS has in the place where the labeller has this pronoun."""
        symbol, case = self.words.pronouns[token]
        found: dict[Node, None] = {}
        for neighbour, probability in self.beliefs.linked[token].items():
            for place in self._at[neighbour] if probability > 0.2 else ():
                for node in place.nodes:
                    for edge in node.edges:
                        other = edge.other(node)
                        is_used = self.beliefs.linked[neighbour].get(self.token(other), 0.0) > 0.5
                        is_free = other not in place.nodes and (
                            not is_used or case is Case.REFLEXIVE
                        )
                        if is_free and _agrees(other, symbol):
                            found[other] = None
        return list(found)

    def _add_clauses(self) -> None:
        """Before 4.0.0 a clause is a referent. The labeller has the clause's main word for it."""
        for node in self.graph.nodes.values():
            if node.is_clause and node.edges:
                owner = node.edges[0].other(node)
                owner.takes_clause = True
                word = self.token(owner)
                taken = {self.token(edge.other(owner)) for edge in owner.edges}
                options = [
                    (probability, token)
                    for token, probability in self.beliefs.linked[word].items()
                    if word != NOWHERE
                    and token not in taken
                    and (word, token) in self.beliefs.roles
                    if any(other.pos != "n" for other in self.mentioned[token])
                ]
                if options:
                    self.mentioned[max(options)[1]].append(node)


def _agrees(node: Node, symbol: str) -> bool:
    """Whether a pronoun with this symbol could mean the node."""
    if node.participant or symbol in (SPEAKER, HEARER):
        return node.participant == symbol
    if node.pos != "n" or node.is_time:
        return False
    return node.concept == symbol or node.concept not in GENDERS
