"""The edits of roles that the labeller's probabilities suggest for an aligned DRS."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product, zip_longest
from typing import NamedTuple

from ...drs import Change, Link
from ...drs.conventions import Conventions
from ...drs.graph import CLAUSE_ROLE, NAME_ROLE, TIME_ROLE, Edge, Node
from ..alignment import Alignment
from ..edits import DELETE, FLIP, INSERT, REFILL, RELABEL, SWAP, Edit
from ..passages import Passage
from ..steps import Step

_SETTLED = 0.7  # a role that the labeller gives this much is left alone
_WORTH_A_CHANGE = 0.2
_WORTH_A_NEW_PAIR = 0.45
_UNLINKED = 0.3
# The labeller gives these to subordinate clauses too, which the PMB joins by discourse relations.
_NEVER_OF_CLAUSES = (TIME_ROLE, "Causer", "Duration", "Start", "Finish")

_Key = tuple[str, Node, Node]  # an edge without its clause


@dataclass(slots=True, eq=False)
class Claim:
    """An edge, with the labeller's view of it and the two words on which that view rests."""

    edge: Edge
    probability: float
    linked: float  # the probability of any role between the two words
    tokens: tuple[int, int]
    is_inverse: bool = False


class RoleChange(NamedTuple):
    kind: str
    removed: tuple[Claim, ...]
    added: tuple[Claim, ...]
    links: tuple[Link, ...] = ()  # `added`, as it would be written

    def step(self, passage: Passage) -> Step:
        words = passage.words.tokens
        claims = self.added + self.removed
        tokens = {passage.start + i: words[i] for claim in claims for i in claim.tokens}
        views = [
            f"{one.edge.role}({', '.join(words[i] for i in one.tokens)}) {one.probability:.2f}"
            for one in claims
        ]
        clauses = [claim.edge.clause for claim in self.removed if claim.edge.clause]
        edit = Edit(
            self.kind,
            tuple(Link(clause.name, *clause.args) for clause in clauses),
            self.links,
            tuple(tokens),
            tuple(tokens.values()),
            None,
            "the labeller gives " + " and ".join(views),
        )
        return Step(edit, [Change(*pair) for pair in zip_longest(clauses, self.links)])

    def needs(self) -> list[object]:
        needs: list[object] = []
        for claim in self.removed + self.added:
            role, source, target, _ = claim.edge
            needs += (source, role), frozenset((source, target)), frozenset(claim.tokens)
        return needs


def role_changes(alignment: Alignment, passage: Passage) -> Iterator[RoleChange]:
    conventions = passage.conventions
    for change in _Proposer(alignment, conventions).run():
        spellings = [conventions.spellings(one.edge, one.is_inverse) for one in change.added]
        if all(spellings) and all(_is_at_home(one.edge, passage) for one in change.added):
            yield change._replace(links=tuple(each[0] for each in spellings))


def _is_at_home(edge: Edge, passage: Passage) -> bool:
    """A role among guests would be another passage's, which may have it already."""
    ends = edge.source, edge.target
    return not passage.guests or any(end.box and end.variable not in passage.guests for end in ends)


class _Proposer:
    def __init__(self, alignment: Alignment, conventions: Conventions) -> None:
        self.alignment = alignment
        self.conventions = conventions
        self.beliefs = alignment.beliefs
        self.present: set[_Key] = set()
        self.joined: set[tuple[Node, Node]] = set()  # in both orders
        for role, source, target, _ in alignment.graph.edges:
            self.present.add((role, source, target))
            self.joined.add((source, target))
            self.joined.add((target, source))
        self.covered: set[tuple[int, int]] = set()  # pairs of words that the DRS has a role for

    def run(self) -> Iterator[RoleChange]:
        doubted, news = self._compare()
        if not doubted and not news:
            return
        news_at: dict[Node, list[Claim]] = {}
        for new in news:
            news_at.setdefault(new.edge.source, []).append(new)
            news_at.setdefault(new.edge.target, []).append(new)
        relabels: dict[Node, list[RoleChange]] = {}
        for old in doubted:
            source, target = old.edge[1:3]
            for new in dict.fromkeys((*news_at.get(source, ()), *news_at.get(target, ()))):
                if kind := self._replacement(old, new):
                    change = RoleChange(kind, (old,), (new,))
                    yield change
                    if kind == RELABEL:
                        relabels.setdefault(source, []).append(change)
            if old.linked < _UNLINKED and self._may_delete(old):
                yield RoleChange(DELETE, (old,), ())
        for same_source in relabels.values():
            for one, other in combinations(same_source, 2):
                removed, added = one.removed + other.removed, one.added + other.added
                if [c.edge.role for c in removed] == [c.edge.role for c in reversed(added)]:
                    yield RoleChange(SWAP, removed, added)
        for new in news:
            if self._is_new_pair(new):
                yield RoleChange(INSERT, (), (new,))

    def _compare(self) -> tuple[list[Claim], list[Claim]]:
        """The DRS's roles that the labeller doubts, and the labeller's roles that the DRS lacks."""
        mentioned, present, joined = self.alignment.mentioned, self.present, self.joined
        renamed = self.conventions.renamed
        support: dict[_Key, float] = {}
        links: dict[tuple[Node, Node], tuple[float, tuple[int, int]]] = {}
        lacking: dict[_Key, Claim] = {}
        for tokens, roles in self.beliefs.roles.items():
            first, second = tokens
            linked = self.beliefs.linked[first][second]
            pairs = []
            for pair in product(mentioned[first], mentioned[second]):
                a, b = pair
                if a is not b:
                    pairs.append(pair)
                if pair in joined:
                    self.covered.add(tokens)
                    if linked > (links[pair][0] if pair in links else 0.0):
                        links[pair], links[b, a] = (linked, tokens), (linked, (second, first))
            for role, probability in roles.items():
                absent = []
                for a, b in pairs:
                    key = role, a, b
                    if role in renamed:
                        key = self.conventions.translate(Edge(*key))[:3]
                    if key not in present:
                        absent.append(key)
                    elif probability > support.get(key, 0.0):
                        support[key] = probability
                if probability < _WORTH_A_CHANGE or len(absent) < len(pairs) or role == CLAUSE_ROLE:
                    continue
                for key in absent:
                    if role in _NEVER_OF_CLAUSES and key[2].pos in ("v", "a"):
                        continue
                    if key not in lacking or probability > lacking[key].probability:
                        inverse = key[0] == role and (role, *tokens) in self.beliefs.inverses
                        words = tokens if key[1] in mentioned[first] else (second, first)
                        lacking[key] = Claim(Edge(*key), probability, linked, words, inverse)
        doubted = []
        for edge in self.alignment.graph.edges:
            probability = support.get(edge[:3], 0.0)
            if probability < _SETTLED and self._may_change(edge):
                _, a, b, _ = edge
                linked, tokens = links.get((a, b)) or (0.0, (self._word(a, b), self._word(b, a)))
                if min(tokens) >= 0 and tokens[0] != tokens[1]:
                    doubted.append(Claim(edge, probability, linked, tokens))
        return doubted, list(lacking.values())

    def _word(self, node: Node, other: Node) -> int:
        """A referent's own word; for a constant, the pronoun nearest to the other end."""
        if node.box:
            return self.alignment.token(node)
        mentioned, near = self.alignment.mentioned, self.alignment.token(other)
        around = range(max(0, near - 10), min(len(mentioned), near + 10))
        tokens = [token for token in around if node in mentioned[token]]
        return min(tokens, key=lambda token: abs(token - near), default=-1)

    def _may_change(self, edge: Edge) -> bool:
        return edge.role != NAME_ROLE and self.conventions.may_remove(edge)

    def _may_delete(self, old: Claim) -> bool:
        """Silence counts only if the labeller speaks of the whole graph, as its senses show."""
        alignment, (word, filler) = self.alignment, old.tokens
        return not (
            _is_tense(old.edge)
            or old.edge.target.concept == "quantity"  # before PMB 5 a constant, which has no role
            or alignment.words.senses[word] is None
            or alignment.may_be_unspoken(old.edge.source, filler)
            or alignment.may_be_unspoken(old.edge.target, word)
        )

    def _replacement(self, old: Claim, new: Claim) -> str | None:
        before, after = old.edge, new.edge
        if (after.source, after.target) == (before.source, before.target):
            return RELABEL
        if (after.target, after.source) == (before.source, before.target):
            return FLIP
        keeps_an_end = after.source is before.source or after.target is before.target
        is_refill = after.role == before.role and keeps_an_end and not _is_tense(before)
        return REFILL if is_refill and self._is_new_pair(new) else None

    def _is_new_pair(self, new: Claim) -> bool:
        role, source, target, _ = new.edge
        return (
            new.probability >= _WORTH_A_NEW_PAIR
            and new.tokens not in self.covered
            and (source, target) not in self.joined
            and not (source.is_clause or target.is_clause)
            and not (source.takes_clause and target.pos != "n")
            and not (role == TIME_ROLE and any(map(_is_tense, source.edges)))
            and bool(source.box or target.box)
            and self.conventions.may_fill(source, target)
            and self.conventions.may_fill(target, source)
        )


def _is_tense(edge: Edge) -> bool:
    return edge.role == TIME_ROLE and edge.target.is_time
