"""Writing the labeller's roles as a release of the PMB does."""

from ..drs import Link, Notation, Release, roles
from ..srl.frames import INVERSE_SUFFIX
from .graph import Edge, Node

_QUALITIES = ("Attribute", "Colour")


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
        is_old_attribute = edge.role == "Theme" and edge.source.pos == "a"
        is_old_member = edge.role == "Part" and edge.source.concept == "group"
        return self.release is not None or not (is_old_attribute or is_old_member)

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
        backward = Link(edge.role + INVERSE_SUFFIX, forward.target, forward.source)
        links = [backward, forward] if is_inverse else [forward, backward]
        if _is_quality(edge):
            if self.release is None:
                return []
            if self.release < Release.V4:
                links = [forward]
        return [link for link in links if link.name in self.names]


def _is_quality(edge: Edge) -> bool:
    return edge.role in _QUALITIES and edge.target.pos in ("a", "r")
