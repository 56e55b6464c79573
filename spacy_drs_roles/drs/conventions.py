"""How the releases of the PMB differ in writing a role.

2.2.0 has Theme for most adjectives, and Part for the members of a coordination. Before 4.0.0,
"I" and "you" fill a role as constants, and a quality is written only from its bearer.
"""

from .graph import Edge, Node
from .inverses import turned
from .model import Drs, Kind, Link, Notation
from .signature import Release, roles

QUALITIES = ("Attribute", "Colour")


def may_be_oldest(drs: Drs) -> bool:
    """Whether a DRS fits 2.2.0. Later clause files link their boxes, and have Attribute."""
    return drs.notation is Notation.CLAUSES and not any(
        clause.kind is Kind.RELATION or clause.name.startswith("Attribute")
        for clause in drs.clauses
    )


def modern_label(role: str, source: Node) -> str:
    """What 4.0.0 mostly writes for this role of 2.2.0. `Conventions.translate` goes back."""
    if role == "Part" and source.concept == "group":
        return "Sub"
    return "AttributeOf" if role == "Theme" and source.pos == "a" else role


class Conventions:
    """While the release is unknown, only what all releases share may be written or removed."""

    def __init__(self, notation: Notation, release: Release | None, barred: frozenset[str]) -> None:
        self.notation = notation
        # SBN began with 4.0.0, and writes roles the same way since.
        self.release = Release.V4 if notation is Notation.SBN else release
        self.names = roles(notation, self.release or Release.V2_2) - barred
        self.barred = barred
        # The roles that `translate` may change.
        self.renamed = ("Attribute", "Sub") if self.release is Release.V2_2 else ()

    def translate(self, edge: Edge) -> Edge:
        """This release's form of an edge of 4.0.0."""
        if edge.role in self.renamed:
            if edge.role == "Attribute" and _is_quality(edge):
                return Edge("Theme", edge.target, edge.source)
            if edge.role == "Sub":
                return edge._replace(role="Part")
        return edge

    def may_remove(self, edge: Edge) -> bool:
        return self.release is not None or modern_label(edge.role, edge.source) == edge.role

    def may_fill(self, source: Node, filler: Node) -> bool:
        """Whether a new role of `source` takes "I" and "you" in the form that `filler` has."""
        if not filler.participant:
            return True
        is_constant = not filler.box
        if self.release is None:
            return is_constant == (source.pos == "n") or bool(filler.edges)
        return is_constant == (source.pos == "n" or self.release < Release.V4)

    def spellings(self, edge: Edge, is_inverse: bool) -> list[Link]:
        """The ways to write an edge, best first. `is_inverse` is how the labeller put it."""
        if edge.role in self.barred:
            return []
        forward = Link(edge.role, edge.source.variable, edge.target.variable)
        links = [turned(forward), forward] if is_inverse else [forward, turned(forward)]
        if _is_quality(edge):
            if self.release is None:
                return []
            if self.release < Release.V4:
                links = [forward]
        return [link for link in links if link.name in self.names]


def _is_quality(edge: Edge) -> bool:
    return edge.role in QUALITIES and edge.target.pos in ("a", "r")
