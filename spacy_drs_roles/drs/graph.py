"""A DRS as concepts joined by roles, with each role in one direction."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..lang.word_lists import HEARER, SPEAKER
from .inverses import orient
from .model import Anchor, Clause, Kind, is_constant, unquote

PARTICIPANTS = {f'"{SPEAKER}"': SPEAKER, f'"{HEARER}"': HEARER}
TIME = "time.n.08"
TIME_ROLE, NAME_ROLE, CLAUSE_ROLE = "Time", "Name", "Proposition"
EMBEDDINGS = ("ATTRIBUTION", "PRP")

_CLAUSE_CONCEPTS = ("proposition", "question")
_LINKS = (Kind.ROLE, Kind.OPERATOR)


class Edge(NamedTuple):
    """`PartOf a b` is the edge Part from b to a. A proposed edge has no clause."""

    role: str
    source: Node
    target: Node
    clause: Clause | None = None

    def other(self, node: Node) -> Node:
        return self.target if node is self.source else self.source


class Node:
    """A referent, or the constant "speaker" or "hearer", which has no box."""

    def __init__(
        self,
        variable: str,
        concept: str = "",
        sense: str = "",
        box: str = "",
        anchors: tuple[Anchor, ...] = (),
    ) -> None:
        self.variable = variable
        self.concept = concept  # the lemma; empty where a parser gave none
        self.sense = sense  # v.01
        self.pos = sense[:1]
        self.synset = f"{concept}.{sense}"
        self.is_time = self.synset == TIME
        self.box = box
        self.anchors = anchors
        self.clause: Clause | None = None  # that of its first concept
        self.other_concepts: tuple[str, ...] = ()
        self.positions: list[int] = []  # of its concepts, among the graph's clauses
        self.conditions: dict[int, Clause] = {}  # roles and operators written from it, by position
        self.constants: dict[str, str] = {}  # the last of each operator, or role that is no edge
        self.edges: list[Edge] = []
        self.equals: tuple[Node, ...] = ()
        self.participant: str | None = None  # speaker or hearer
        self.takes_clause = False
        self.is_clause = False  # before 4.0.0, a referent stands for a clausal argument

    @property
    def is_asked_for(self) -> bool:
        return any(clause.args[1] == '"?"' for clause in self.conditions.values())

    @property
    def is_tense(self) -> bool:
        return any(clause.args[1] == '"now"' for clause in self.conditions.values())

    def has(self, *names: str) -> bool:
        return any(clause.name in names for clause in self.conditions.values())

    def targets(self, name: str) -> Iterator[str]:
        return (clause.args[1] for clause in self.conditions.values() if clause.name == name)

    def constant(self, name: str) -> str | None:
        """The first constant that this role or operator gives it."""
        return next((unquote(arg) for arg in self.targets(name) if is_constant(arg)), None)


class Graph:
    """The nodes, in the order of their concepts, and the roles between two of them.

    The DRS may be ill-formed. A clause with a wrong number of arguments is then left out.
    """

    def __init__(self, clauses: Iterable[Clause]) -> None:
        self.nodes: dict[str, Node] = {}
        self.edges: list[Edge] = []
        self.has_equals = False
        for position, clause in self._add_nodes(clauses):
            self._add_link(position, clause)

    @property
    def referents(self) -> dict[str, Node]:
        """The referents of which anything is said, by variable."""
        return {name: node for name, node in self.nodes.items() if node.clause or node.conditions}

    def constant(self, argument: str) -> Node | None:
        """The node of "speaker" or "hearer", made on first use."""
        name = PARTICIPANTS.get(argument)
        if name and argument not in self.nodes:
            self.nodes[argument] = Node(argument, name, "n")
            self.nodes[argument].participant = name
        return self.nodes[argument] if name else None

    def _add_nodes(self, clauses: Iterable[Clause]) -> list[tuple[int, Clause]]:
        """Make the referents' nodes, and give the roles and operators."""
        links = []
        attributing = set()
        for position, clause in enumerate(clauses):
            if is_link(clause):
                links.append((position, clause))
            elif clause.kind is Kind.CONCEPT and len(clause.args) == 2:
                self._add_concept(position, clause)
            elif clause.kind is Kind.REF and clause.args[0] not in self.nodes:
                self.nodes[clause.args[0]] = Node(clause.args[0], box=clause.box)
            elif clause.name in EMBEDDINGS:
                attributing.add(clause.box)
        for node in self.nodes.values() if attributing else ():
            node.is_clause = node.concept in _CLAUSE_CONCEPTS and node.box in attributing
        return links

    def _add_concept(self, position: int, clause: Clause) -> None:
        sense, variable = clause.args
        node = self.nodes.get(variable)
        if node and node.concept:
            node.other_concepts += (clause.name,)
            node.anchors += clause.anchors
        else:
            self.nodes.pop(variable, None)  # it moves from its REF's place to its concept's
            node = Node(variable, clause.name, unquote(sense), clause.box, clause.anchors)
            node.clause = clause
            self.nodes[variable] = node
        node.positions.append(position)

    def _add_link(self, position: int, clause: Clause) -> None:
        name, (first, second) = clause.name, clause.args
        source, target = self.nodes.get(first), self.nodes.get(second)
        if not is_constant(first):
            source = source or self.nodes.setdefault(first, Node(first, box=clause.box))
            source.conditions[position] = clause
        if name == CLAUSE_ROLE:
            # Its index names a box, though in 4.0.0 it looks like any other.
            if source:
                source.takes_clause = True
            return
        # PMB 5 writes "we" as a person of whom the speaker is a part.
        is_we = name == "Sub" and second in PARTICIPANTS and source and source.concept == "person"
        if clause.kind is Kind.ROLE and not is_we:
            source, target = source or self.constant(first), target or self.constant(second)
            if source and target:
                return self._connect(clause, source, target)
        if source and is_constant(second):
            source.constants[name] = second[1:-1]
            if is_we or (name == "EQU" and second in PARTICIPANTS):
                source.participant = PARTICIPANTS[second]
        elif source and target and name == "EQU" and source.is_time == target.is_time:
            source.equals += (target,)
            target.equals += (source,)
            self.has_equals = True

    def _connect(self, clause: Clause, source: Node, target: Node) -> None:
        role, is_inverse = orient(clause.name)
        if is_inverse:
            source, target = target, source
        if source is not target:
            edge = Edge(role, source, target, clause)
            self.edges.append(edge)
            source.edges.append(edge)
            target.edges.append(edge)


def is_link(clause: Clause) -> bool:
    """Whether this is a role or an operator, with its two arguments."""
    return clause.kind in _LINKS and len(clause.args) == 2
