"""Each passage's part of a long DRS."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise
from operator import attrgetter

from ...drs import Clause, Drs, Kind
from ...drs.graph import CLAUSE_ROLE, EMBEDDINGS, PARTICIPANTS, Node

_LINK_ORDER = attrgetter("args", "name")  # a draft does not know where its roles will be written


def split_clauses(
    drs: Drs, nodes: Sequence[Node], firsts: Sequence[int]
) -> Iterator[tuple[list[Clause], set[str]]]:
    """The clauses and the guests of each passage, given the index of its first node."""
    referents = [
        [node.variable for node in nodes[first:last]]
        for first, last in pairwise((*firsts, len(nodes)))
    ]
    homes = {name: i for i, names in enumerate(referents) for name in names}
    homes |= dict.fromkeys(PARTICIPANTS, 0)
    embeddings = {clause.box: clause for clause in drs.clauses if clause.name in EMBEDDINGS}
    # The roles that the merger may edit, and for each referent the other clauses of its node.
    links: list[list[Clause]] = [[] for _ in referents]
    descriptions = {
        node.variable: [embeddings[node.box]] if node.is_clause else [] for node in nodes
    }
    role, concept, relation = Kind.ROLE, Kind.CONCEPT, Kind.RELATION
    for clause in drs.clauses:
        kind, _, name, args = clause[:4]
        if kind is role and name != CLAUSE_ROLE and args[0] in homes and args[1] in homes:
            # A role between two passages belongs to the later, which mentions the referent again.
            links[max(homes[args[0]], homes[args[1]])].append(clause)
        elif kind is not relation:
            descriptions.get(args[kind is concept], []).append(clause)
    for index, (order, own_links) in enumerate(zip(referents, links, strict=True)):
        own_links.sort(key=_LINK_ORDER)
        if guests_of := _guests(own_links, homes, index):
            order = [*dict.fromkeys(n for own in order for n in (*guests_of.get(own, ()), own))]
        clauses = [*chain.from_iterable(map(descriptions.__getitem__, order)), *own_links]
        yield clauses, set(chain.from_iterable(guests_of.values()))


def _guests(links: list[Clause], homes: Mapping[str, int], index: int) -> dict[str, list[str]]:
    """A guest stands before the first referent that it has a role with."""
    guests_of: dict[str, list[str]] = {}
    for clause in links:
        first, second = clause.args
        if homes[first] != homes[second]:
            own, other = (first, second) if homes[first] == index else (second, first)
            if other not in PARTICIPANTS:
                guests_of.setdefault(own, []).append(other)
    return guests_of
