"""A well-formed DRS as concepts joined by roles, with each role in one direction."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import NamedTuple

from ..drs import Anchor, Clause, Kind
from ..srl.drs_documents.words import HEARER, SPEAKER

PARTICIPANTS = {f'"{SPEAKER}"': SPEAKER, f'"{HEARER}"': HEARER}
TIME_ROLE, NAME_ROLE, CLAUSE_ROLE = "Time", "Name", "Proposition"
EMBEDDINGS = ("ATTRIBUTION", "PRP")

_CLAUSE_CONCEPTS = ("proposition", "question")


class Edge(NamedTuple):
    """`PartOf a b` is the edge Part from b to a. A proposed edge has no clause."""

    role: str
    source: "Node"
    target: "Node"
    clause: Clause | None = None

    def other(self, node: "Node") -> "Node":
        return self.target if node is self.source else self.source


# Looking up an enum's member and calling `Edge(...)` are slow enough to show.
_REF, _CONCEPT, _ROLE, _OPERATOR = Kind.REF, Kind.CONCEPT, Kind.ROLE, Kind.OPERATOR
_new_edge: Callable[[tuple[object, ...]], Edge] = partial(tuple.__new__, Edge)


class Node:
    """A referent, or the constant "speaker" or "hearer", which has no box."""

    # Few nodes have these, so they are set only where they differ.
    participant: str | None = None  # speaker or hearer
    other_concepts: tuple[str, ...] = ()
    equals: tuple["Node", ...] = ()
    takes_clause = False
    is_clause = False  # before 4.0.0, a referent stands for a clausal argument

    def __init__(
        self, variable: str, concept: str, sense: str, box: str, anchors: tuple[Anchor, ...] = ()
    ) -> None:
        self.variable = variable
        self.concept = concept  # empty where a parser gave none
        self.sense = sense  # v.01
        self.pos = sense[:1]
        self.is_time = concept == "time" and sense == "n.08"
        self.box = box
        self.anchors = anchors
        self.constants: dict[str, str] = {}  # by role or operator: Name, EQU
        self.edges: list[Edge] = []


class Graph:
    """The nodes, in the order of their concepts, and the roles between two of them."""

    def __init__(self, clauses: Iterable[Clause]) -> None:
        self.nodes: dict[str, Node] = {}
        self.edges: list[Edge] = []
        self.has_equals = False
        nodes = self.nodes
        for clause in self._add_nodes(clauses):
            kind, _, name, (first, second), _, _, _ = clause
            source, target = nodes.get(first), nodes.get(second)
            if name == CLAUSE_ROLE:
                # Its index names a box, though in 4.0.0 it looks like any other.
                if source:
                    source.takes_clause = True
                continue
            if kind is _ROLE:
                source = source or self.constant(first)
                target = target or self.constant(second)
                if source and target:
                    self._connect(clause, source, target)
                    continue
            if source and second[0] == '"':
                source.constants[name] = second[1:-1]
                if name == "EQU" and second in PARTICIPANTS:
                    source.participant = PARTICIPANTS[second]
            elif source and target and name == "EQU" and source.is_time == target.is_time:
                source.equals += (target,)
                target.equals += (source,)
                self.has_equals = True

    def _add_nodes(self, clauses: Iterable[Clause]) -> list[Clause]:
        """Make the referents' nodes, and give the roles and operators."""
        conditions = []
        attributing = set()
        nodes = self.nodes
        for clause in clauses:
            kind, box, name, args, anchors, _, _ = clause
            if kind is _CONCEPT:
                sense, variable = args
                node = nodes.get(variable)
                if node and node.concept:
                    node.other_concepts += (name,)
                    node.anchors += anchors
                    continue
                nodes.pop(variable, None)  # it moves from its REF's place to its concept's
                nodes[variable] = Node(variable, name, sense[1:-1], box, anchors)
            elif kind is _ROLE or kind is _OPERATOR:
                conditions.append(clause)
            elif kind is _REF and args[0] not in nodes:
                nodes[args[0]] = Node(args[0], "", "", box)
            elif name in EMBEDDINGS:
                attributing.add(box)
        for node in nodes.values() if attributing else ():
            node.is_clause = node.concept in _CLAUSE_CONCEPTS and node.box in attributing
        return conditions

    def constant(self, argument: str) -> Node | None:
        """The node of "speaker" or "hearer", made on first use."""
        name = PARTICIPANTS.get(argument)
        if name and argument not in self.nodes:
            self.nodes[argument] = Node(argument, name, "n", "")
            self.nodes[argument].participant = name
        return self.nodes[argument] if name else None

    def dissolve(self) -> None:
        """Undo the cyclic links, so that all is freed at once rather than by the collector."""
        for node in self.nodes.values():
            node.edges.clear()

    def _connect(self, clause: Clause, source: Node, target: Node) -> None:
        role, is_inverse = orient(clause.name)
        if is_inverse:
            source, target = target, source
        if source is not target:
            edge = _new_edge((role, source, target, clause))
            self.edges.append(edge)
            source.edges.append(edge)
            target.edges.append(edge)


@lru_cache(maxsize=1 << 10)
def orient(label: str) -> tuple[str, bool]:
    """The role of a label, and whether the label is its inverse."""
    role = label.removesuffix("Of") or label
    return role, role != label
