"""A well-formed DRS as concepts joined by roles, with each role in one direction."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ..drs import Anchor, Clause, Drs, Kind, Link, canonical
from ..srl.words import HEARER, SPEAKER

PARTICIPANTS = {f'"{SPEAKER}"': SPEAKER, f'"{HEARER}"': HEARER}
TIME_ROLE, NAME_ROLE, CLAUSE_ROLE = "Time", "Name", "Proposition"

_EMBEDDINGS = ("ATTRIBUTION", "PRP")
_CLAUSE_CONCEPTS = ("proposition", "question")


class Edge(NamedTuple):
    """`PartOf a b` is the edge Part from b to a. A proposed edge has no clause."""

    role: str
    source: "Node"
    target: "Node"
    clause: Clause | None = None

    def other(self, node: "Node") -> "Node":
        return self.target if node is self.source else self.source


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A referent, or the constant "speaker" or "hearer", which has no box."""

    variable: str
    concept: str  # empty where a parser gave none
    sense: str  # v.01
    box: str = ""
    anchors: tuple[Anchor, ...] = ()
    participant: str | None = None  # speaker or hearer
    constants: dict[str, str] = field(default_factory=dict)  # by role or operator: Name, EQU
    edges: list[Edge] = field(default_factory=list)
    other_concepts: tuple[str, ...] = ()
    equals: tuple["Node", ...] = ()
    takes_clause: bool = False
    is_clause: bool = False  # before 4.0.0, a referent stands for a clausal argument

    @property
    def pos(self) -> str:
        return self.sense[:1]

    @property
    def synset(self) -> str:
        return self.participant or f"{self.concept}.{self.sense}"

    @property
    def is_time(self) -> bool:
        return self.concept == "time" and self.sense == "n.08"


class Graph:
    """The nodes, in the order of their concepts, and the roles between two of them."""

    def __init__(self, drs: Drs) -> None:
        self.nodes: dict[str, Node] = {}
        self.edges: list[Edge] = []
        conditions = []
        attributing = set()
        concept, role, operator, ref = Kind.CONCEPT, Kind.ROLE, Kind.OPERATOR, Kind.REF
        for clause in drs.clauses:
            kind = clause.kind
            if kind is concept:
                sense, variable = clause.args
                node = self.nodes.get(variable)
                if node and node.concept:
                    node.other_concepts += (clause.name,)
                    node.anchors += clause.anchors
                    continue
                self.nodes.pop(variable, None)  # it moves from its REF's place to its concept's
                node = Node(variable, clause.name, sense[1:-1], clause.box, clause.anchors)
                self.nodes[variable] = node
            elif kind is role or kind is operator:
                conditions.append(clause)
            elif kind is ref and clause.args[0] not in self.nodes:
                self.nodes[clause.args[0]] = Node(clause.args[0], "", "", clause.box)
            elif clause.name in _EMBEDDINGS:
                attributing.add(clause.box)
        for node in self.nodes.values() if attributing else ():
            node.is_clause = node.concept in _CLAUSE_CONCEPTS and node.box in attributing
        for clause in conditions:
            first, second = clause.args
            source, target = self.nodes.get(first), self.nodes.get(second)
            if clause.name == CLAUSE_ROLE:
                # Its index names a box, though in 4.0.0 it looks like any other.
                if source:
                    source.takes_clause = True
                continue
            if clause.kind is role:
                source = source or self.constant(first)
                target = target or self.constant(second)
                if source and target:
                    self._connect(clause, source, target)
                    continue
            if source and second[0] == '"':
                source.constants[clause.name] = second[1:-1]
                if clause.name == "EQU" and second in PARTICIPANTS:
                    source.participant = PARTICIPANTS[second]
            elif source and target and clause.name == "EQU" and source.is_time == target.is_time:
                source.equals += (target,)
                target.equals += (source,)

    def constant(self, argument: str) -> Node | None:
        """The node of "speaker" or "hearer", made on first use."""
        name = PARTICIPANTS.get(argument)
        if name is None:
            return None
        return self.nodes.setdefault(argument, Node(argument, name, "n", participant=name))

    def _connect(self, clause: Clause, source: Node, target: Node) -> None:
        role, is_inverse = orient(clause.name)
        if is_inverse:
            source, target = target, source
        if source is not target:
            edge = Edge(role, source, target, clause)
            self.edges.append(edge)
            source.edges.append(edge)
            target.edges.append(edge)


@lru_cache(maxsize=1 << 10)
def orient(label: str) -> tuple[str, bool]:
    """The role of a label, and whether the label is its inverse."""
    role = canonical(Link(label, "", "")).name
    return role, role != label
