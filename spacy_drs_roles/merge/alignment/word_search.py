"""The search for a word for each referent.

Each referent starts at the word that fits it best. Then referents move or trade places while that
raises a total of lexical fit, word order, and agreement of the DRS's roles with the labeller's.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ...align.shared_words import DEGREES, HOST_ROLES, VAGUE_CONCEPTS
from ...drs import Anchor
from ...drs.graph import NAME_ROLE, Graph, Node
from ...lang.word_lists import PARTICIPANTS
from .beliefs import Beliefs
from .fits import SPELLED, SYMBOL, Fits, KeyedWords, is_group, likeness
from .landmarks import around, name_of, regions

NOWHERE = -1
_VAGUE = {*VAGUE_CONCEPTS, *PARTICIPANTS, "?"}

_ANCHORED, _IN_CHUNK = 5.0, 2.0
# A guess needs nothing more, or a role that the labeller sees, or the very role that the DRS has.
_GUESSED, _IF_LINKED, _IF_SAME_ROLE = 0.6, -0.6, -1.6
_SHARED, _INSIDE, _NOT_SHARED = 2.5, 1.5, 10.0
_SETTLED = SYMBOL - 0.5
_DECISIVE = 3.0  # a lead in lexical fit that roles and order seldom make up
_LINKED, _SAME_ROLE = 1.5, 0.7
_OUT_OF_ORDER, _PER_TOKEN, _VAGUE_PER_TOKEN, _MAX_DISTANCE = 0.4, 0.02, 0.08, 40
_GUESSING_REACH = 8
_MAX_SHARERS = 3  # of one word; the roles to weigh grow with their square
_MAX_SWEEPS = 4


@dataclass(slots=True, eq=False)
class Placement:
    """Where a referent is, with any others that always share its word."""

    nodes: list[Node]
    fits: Fits
    is_vague: bool
    token: int = NOWHERE
    previous: Placement | None = None
    following: Placement | None = None


class WordSearch:
    """Making one runs the search."""

    def __init__(
        self, graph: Graph, words: KeyedWords, beliefs: Beliefs, anchors: dict[Anchor, range]
    ) -> None:
        self.words = words
        self.beliefs = beliefs
        self.places: dict[Node, Placement] = {}
        self.at: list[list[Placement]] = [[] for _ in words.tokens]
        order = self._group(graph)
        self._start(order, anchors)
        self.order = [
            p for p in order if not (p.nodes[0].concept in DEGREES and self._join_adjective(p))
        ]
        # The other words of names and compounds.
        self._inside = {token: place for place in self.order for token in self.other_words(place)}
        movable = list(self._allow_guesses())
        for _ in range(_MAX_SWEEPS):
            if not sum(map(self._improve, movable)):
                break

    def _points(self, place: Placement, token: int) -> float:
        """What the referent would earn at a word, with all others where they are."""
        if token == NOWHERE:
            return 0.0
        points = place.fits[token]
        if len(self.at[token]) > (place.token == token):
            points -= self._cost_of_sharing(place, token)
        elif self._inside.get(token, place) is not place:
            points -= _INSIDE
        if place.previous and place.previous.token != NOWHERE:
            points -= _disorder(token - place.previous.token, place.is_vague)
        if place.following and place.following.token != NOWHERE:
            points -= _disorder(place.following.token - token, place.is_vague)
        linked = self.beliefs.linked[token]
        for node in place.nodes if linked else ():
            for role, source, target, _ in node.edges:
                other = self.places.get(target if source is node else source)
                if other and other is not place and (probability := linked.get(other.token)):
                    pair = (token, other.token) if source is node else (other.token, token)
                    same = self.beliefs.roles.get(pair, {}).get(role, 0.0)
                    points += _LINKED * probability + _SAME_ROLE * same
        return points

    def other_words(self, place: Placement) -> list[int]:
        """The rest of a name or a concept of several words."""
        node = place.nodes[0]
        if place.token == NOWHERE or (node.concept.isalpha() and NAME_ROLE not in node.constants):
            return []
        return self.words.phrase(place.token, name_of(node)) or self.words.phrase(
            place.token, node.concept
        )

    def _cost_of_sharing(self, place: Placement, token: int) -> float:
        """Coordination repeats concepts, but a pronoun too many is one that the text leaves out."""
        others = [one for one in self.at[token] if one is not place]
        is_spare = place.is_vague and any(one.is_vague for one in others)
        return _NOT_SHARED if is_spare or len(others) >= _MAX_SHARERS else _SHARED

    def _group(self, graph: Graph) -> list[Placement]:
        order = []
        sharers = []
        for node in graph.nodes.values():
            if node.concept in HOST_ROLES and (host := _host(node)):
                sharers.append((node, host))
            elif node.box and not node.is_clause:
                self.places[node] = own = Placement([node], {}, name_of(node) in _VAGUE)
                order.append(own)
        for node, host in sharers:
            if place := self.places.get(host):
                place.nodes.append(node)
                self.places[node] = place
        return order

    def _start(self, order: list[Placement], anchors: dict[Anchor, range]) -> None:
        near = 0
        previous = None
        waiting: list[Placement] = []  # for the next referent that may have a word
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
                if fits:
                    for earlier in waiting:
                        earlier.following = place
                    previous, waiting = place, []
                waiting.append(place)
            best, best_points = NOWHERE, 0.0
            for token, points in fits.items():
                points -= _disorder(token - near, place.is_vague)
                if self.at[token]:
                    points -= self._cost_of_sharing(place, token)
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
        if place.token != NOWHERE and self.words.spells(place.token, node.concept, SPELLED):
            return False
        hosts = [self.places.get(edge.source) for edge in node.edges if edge.role == "Degree"]
        host = next((host for host in hosts if host and host is not place), None)
        if host:
            self._move(place, NOWHERE)
            host.nodes += place.nodes
            self.places.update(dict.fromkeys(place.nodes, host))
        return host is not None

    def _allow_guesses(self) -> Iterator[Placement]:
        """A parser may get a concept wrong and its roles right, so offer it the free words.

        Gives the referents that have a choice.
        """
        settled = {
            place
            for place in self.order
            if place.fits.get(place.token, 0.0) >= _SETTLED and len(self.at[place.token]) == 1
        }
        free = None
        near = 0
        for place in self.order:
            node = place.nodes[0]
            if place in settled:
                near = place.token
            elif not (node.is_time or node.participant or is_group(node)):
                free = self._free_words(settled) if free is None else free
                tokens = {*range(near - _GUESSING_REACH, near + _GUESSING_REACH + 1)}
                # Its word may be far from its turn, as a verb is at the end of a German clause.
                for edge in node.edges:
                    if (other := self.places.get(edge.other(node))) and other in settled:
                        tokens.update(self.beliefs.linked[other.token])
                for token in sorted(tokens & free):
                    if (points := self._guess(place, token)) is not None:
                        place.fits[token] = max(points, place.fits.get(token, points))
            if len(place.fits) > (place in settled):
                yield place

    def _free_words(self, settled: set[Placement]) -> set[int]:
        """Those that no referent surely has, and that are not the speaker's or the hearer's."""
        free = set(range(len(self.at))).difference(self._inside, (one.token for one in settled))
        return free - {i for i, one in self.words.pronouns.items() if one.symbol in PARTICIPANTS}

    def _guess(self, place: Placement, token: int) -> float | None:
        node, is_vague = place.nodes[0], place.is_vague
        sense, name = self.words.senses[token], name_of(node)
        if not is_vague and sense != "" and (alike := likeness(name, self.words.tokens[token])):
            return SYMBOL * alike
        if not self.beliefs.linked[token]:
            return None
        is_other_pos = sense is not None and not (sense and sense.startswith(node.pos))
        if is_vague and (is_other_pos or name in self.words.lang.words.silent_pronouns):
            return _IF_SAME_ROLE
        return _IF_LINKED if is_vague or is_other_pos else _GUESSED

    def _move(self, place: Placement, token: int) -> None:
        if place.token != NOWHERE:
            self.at[place.token].remove(place)
        place.token = token
        if token != NOWHERE:
            self.at[token].append(place)

    def options(self, place: Placement) -> Fits:
        """The points at each word that the referent could have, its present one first."""
        tokens = dict.fromkeys((place.token, *place.fits, NOWHERE))
        return {token: self._points(place, token) for token in tokens}

    def _improve(self, place: Placement) -> bool:
        start, options = place.token, self.options(place)
        if (best := max(options, key=options.__getitem__)) != start:
            self._move(place, best)
        for token, fit in place.fits.items():
            holder = self.at[token][0] if len(self.at[token]) == 1 else place
            if holder is place or not (best in holder.fits or holder.fits[token] < fit + 1):
                continue
            if options[token] + self._cost_of_sharing(place, token) > options[best]:
                self._try_taking(place, holder)
        return place.token != start

    def _try_taking(self, place: Placement, holder: Placement) -> None:
        """Take another's word, if the two earn more once that one has its next best."""
        mine, theirs = place.token, holder.token
        before = self._points(place, mine) + self._points(holder, theirs)
        self._move(holder, NOWHERE)
        self._move(place, theirs)
        options = self.options(holder)
        best = max(options, key=options.__getitem__)
        self._move(holder, best)
        if best == theirs or self._points(place, theirs) + options[best] <= before + 1e-9:
            self._move(place, mine)
            self._move(holder, theirs)


def _host(node: Node) -> Node | None:
    role = HOST_ROLES[node.concept]
    if node.participant or NAME_ROLE in node.constants:
        return None
    return next((e.target for e in node.edges if e.role == role and e.source is node), None)


@lru_cache(maxsize=1 << 10)
def _disorder(step: int, is_vague: bool) -> float:
    """The cost of going so many tokens on from one referent to the next."""
    per_token = _VAGUE_PER_TOKEN if is_vague else _PER_TOKEN
    return _OUT_OF_ORDER * (step < 0) + per_token * min(abs(step), _MAX_DISTANCE)
