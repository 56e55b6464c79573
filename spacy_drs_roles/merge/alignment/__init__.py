"""Aligning all referents with words at once.

Each referent starts at the word that fits it best. Then referents move or trade places while that
raises a total of lexical fit, word order, and agreement of the DRS's roles with the labeller's.
"""

from dataclasses import dataclass
from functools import lru_cache

from ...align.pronouns import GENDERS
from ...align.shared_words import DEGREES, HOST_ROLES
from ...drs import Anchor
from ...drs.graph import Graph, Node
from ...lang.word_lists import HEARER, SPEAKER, Case
from .beliefs import Beliefs
from .fits import REACH, SPELLED, SYMBOL, Fits, KeyedWords
from .landmarks import around, regions

NOWHERE = -1

_ANCHORED, _IN_CHUNK = 5.0, 2.0
_GUESSED, _GUESSED_OTHER_POS = 0.6, -0.6
_SHARED = 2.5
_DECISIVE = 4.0  # a lead in lexical fit that roles and order cannot make up
_LINKED, _SAME_ROLE = 1.5, 0.7
_OUT_OF_ORDER, _PER_TOKEN, _MAX_DISTANCE = 0.4, 0.02, 40
_GUESSING_REACH = 8
_MAX_SWEEPS = 4
MAX_MARGIN = 3.0


@dataclass(slots=True, eq=False)
class Placement:
    """Where a referent is, with any others that always share its word."""

    nodes: list[Node]
    fits: Fits
    token: int = NOWHERE
    previous: "Placement | None" = None
    following: "Placement | None" = None
    margin: float | None = None  # once it has been asked for


class Alignment:
    def __init__(
        self, graph: Graph, words: KeyedWords, beliefs: Beliefs, anchors: dict[Anchor, range]
    ) -> None:
        self.graph = graph
        self.words = words
        self.beliefs = beliefs
        self.places: dict[Node, Placement] = {}
        self._at: list[list[Placement]] = [[] for _ in beliefs.linked]
        order = self._group()
        self._start(order, anchors)
        order = [
            p for p in order if not (p.nodes[0].concept in DEGREES and self._join_adjective(p))
        ]
        movable = self._allow_guesses(order)
        for _ in range(_MAX_SWEEPS):
            if not sum(map(self._improve, movable)):
                break
        # The referents that each word mentions. A pronoun may mention one that has another word.
        self.mentioned: list[list[Node]] = [[] for _ in self._at]
        for token, places in enumerate(self._at):
            for place in places:
                self.mentioned[token] += place.nodes
        for place in movable:
            self._add_repeats(place)
        for place in order:
            if not place.nodes[0].sense and place.token != NOWHERE:
                place.nodes[0].sense = place.nodes[0].pos = (words.senses[place.token] or "")[:1]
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
        if place.margin is None:
            rivals = [self._points(place, token) for token in place.fits if token != place.token]
            place.margin = min(self._points(place, place.token) - max([0.0, *rivals]), MAX_MARGIN)
        return place.margin

    def is_shared(self, token: int) -> bool:
        return len(self._at[token]) > 1

    def _group(self) -> list[Placement]:
        order = []
        guests = []
        for node in self.graph.nodes.values():
            if node.concept in HOST_ROLES and (host := _host(node)):
                guests.append((node, host))
            elif node.box and not node.is_clause:
                self.places[node] = own = Placement([node], {})
                order.append(own)
        for node, host in guests:
            if place := self.places.get(host):
                place.nodes.append(node)
                self.places[node] = place
        return order

    def _start(self, order: list[Placement], anchors: dict[Anchor, range]) -> None:
        near = 0
        previous = None
        nodes = [place.nodes[0] for place in order]
        for place, node, region in zip(order, nodes, regions(nodes, self.words), strict=True):
            anchored: list[int] = []
            for anchor in node.anchors:
                anchored += anchors.get(anchor, ())
            is_time = node.is_time
            fits = place.fits = self.words.fits(node, around(anchored) if anchored else region)
            if not is_time:
                for token in anchored:
                    fits[token] = fits.get(token, 0.0) + (_IN_CHUNK, _ANCHORED)[len(anchored) == 1]
                place.previous = previous
                if previous:
                    previous.following = place
                previous = place
            best, best_points = NOWHERE, 0.0
            for token, points in fits.items():
                points -= _SHARED * bool(self._at[token]) + _disorder(token - near)
                if points > best_points:
                    best, best_points = token, points
            self._move(place, best)
            if best_points > _DECISIVE and len(fits) > 1:
                place.fits = {i: fit for i, fit in fits.items() if fit > best_points - _DECISIVE}
            if best_points > _SHARED and not is_time:
                near = best

    def _join_adjective(self, place: Placement) -> bool:
        """Without a word of its own, `more` is part of its adjective, as in "taller"."""
        node = place.nodes[0]
        if place.fits.get(place.token, 0.0) >= SPELLED:
            return False
        hosts = [self.places.get(edge.source) for edge in node.edges if edge.role == "Degree"]
        host = next((host for host in hosts if host and host is not place), None)
        if host:
            self._move(place, NOWHERE)
            host.nodes += place.nodes
            self.places.update(dict.fromkeys(place.nodes, host))
        return host is not None

    def _is_settled(self, place: Placement) -> bool:
        return place.fits.get(place.token, 0.0) >= SYMBOL and not self.is_shared(place.token)

    def _allow_guesses(self, order: list[Placement]) -> list[Placement]:
        """A parser may get a concept wrong and its roles right, so offer it the free words.

        Returns the places that have a choice.
        """
        movable = []
        near = 0
        for place in order:
            node = place.nodes[0]
            if is_settled := self._is_settled(place):
                near = place.token
            elif not (node.is_time or node.participant):
                stop = min(len(self._at), near + _GUESSING_REACH + 1)
                for token in range(max(0, near - _GUESSING_REACH), stop):
                    if self.beliefs.linked[token] and self._is_free(token):
                        sense = self.words.senses[token]
                        same_pos = not sense or sense.startswith(node.pos)
                        place.fits.setdefault(token, _GUESSED if same_pos else _GUESSED_OTHER_POS)
            if len(place.fits) > is_settled:
                movable.append(place)
        return movable

    def _is_free(self, token: int) -> bool:
        pronoun = self.words.pronouns.get(token)
        is_participant = pronoun is not None and pronoun.symbol in (SPEAKER, HEARER)
        return not (is_participant or any(map(self._is_settled, self._at[token])))

    def _move(self, place: Placement, token: int) -> None:
        if place.token != NOWHERE:
            self._at[place.token].remove(place)
        place.token = token
        if token != NOWHERE:
            self._at[token].append(place)

    def _points(self, place: Placement, token: int) -> float:
        if token == NOWHERE:
            return 0.0
        points = place.fits[token] - _SHARED * (len(self._at[token]) > (place.token == token))
        if place.previous and place.previous.token != NOWHERE:
            points -= _disorder(token - place.previous.token)
        if place.following and place.following.token != NOWHERE:
            points -= _disorder(place.following.token - token)
        linked = self.beliefs.linked[token]
        for node in place.nodes if linked else ():
            for role, source, target, _ in node.edges:
                other = self.places.get(target if source is node else source)
                if other and other is not place and (probability := linked.get(other.token)):
                    pair = (token, other.token) if source is node else (other.token, token)
                    same = self.beliefs.roles.get(pair, {}).get(role, 0.0)
                    points += _LINKED * probability + _SAME_ROLE * same
        return points

    def _improve(self, place: Placement) -> bool:
        start = place.token
        best, most = start, self._points(place, start)
        for token in *place.fits, NOWHERE:
            if token != start and (points := self._points(place, token)) > most:
                best, most = token, points
        if best != start:
            self._move(place, best)
        for token in place.fits:
            rivals = self._at[token]
            if len(rivals) == 1 and rivals[0] is not place and self._may_yield(rivals[0], place):
                self._try_trade(place, rivals[0])
        return place.token != start

    def _may_yield(self, holder: Placement, other: Placement) -> bool:
        return (
            other.token in holder.fits or holder.fits[holder.token] < other.fits[holder.token] + 1
        )

    def _try_trade(self, one: Placement, other: Placement) -> None:
        mine, theirs = one.token, other.token
        before = self._points(one, mine) + self._points(other, theirs)
        self._move(one, theirs)
        self._move(other, mine if mine in other.fits else NOWHERE)
        if self._points(one, theirs) + self._points(other, other.token) <= before:
            self._move(one, mine)
            self._move(other, theirs)

    def _add_repeats(self, place: Placement) -> None:
        for token, points in place.fits.items():
            if points >= SPELLED and not self._at[token] and token not in self.words.pronouns:
                self.mentioned[token] += place.nodes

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


def _host(node: Node) -> Node | None:
    role = HOST_ROLES[node.concept]
    if node.participant or "Name" in node.constants:
        return None
    return next((e.target for e in node.edges if e.role == role and e.source is node), None)


@lru_cache(maxsize=1 << 10)
def _disorder(step: int) -> float:
    """The cost of going so many tokens on from one referent to the next."""
    return _OUT_OF_ORDER * (step < 0) + _PER_TOKEN * min(abs(step), _MAX_DISTANCE)


def _agrees(node: Node, symbol: str) -> bool:
    """Whether a pronoun with this symbol could mean the node."""
    if node.participant or symbol in (SPEAKER, HEARER):
        return node.participant == symbol
    if node.pos != "n" or node.is_time:
        return False
    return node.concept == symbol or node.concept not in GENDERS
