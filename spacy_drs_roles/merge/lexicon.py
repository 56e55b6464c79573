"""What the training data says of words, concepts and the roles that they take."""

from collections.abc import Iterable
from functools import lru_cache
from math import log

from ..drs.graph import NAME_ROLE, TIME_ROLE, Edge, Node
from ..lang import Lang

VERSION = 1
ConceptKeys = tuple[str, str, str]  # from the most general to the most specific

TOTAL = "*"
_SMOOTHING = 2.0
_NOT_IN_FRAMES = TIME_ROLE, NAME_ROLE


def sense_keys(concept: str, sense: str) -> ConceptKeys:
    return sense[:1], f"{concept}.{sense[:1]}", f"{concept}.{sense}"


def concept_keys(node: Node) -> ConceptKeys:
    """A constant is a kind of its own."""
    if node.participant:
        return "n", "participant", "participant referent" if node.box else "participant constant"
    return sense_keys(node.concept, node.sense)


def role_key(node: Node, edge: Edge) -> str:
    return edge.role if edge.source is node else f"<{edge.role}"


@lru_cache(maxsize=1 << 14)
def role_prior(concepts: ConceptKeys, key: str, lang: Lang) -> float:
    """How likely a concept is to have a role, backing off to its lemma and part of speech.

    It is a logarithm, scaled to about unit size.
    """
    probability = 0.01
    for concept in concepts:
        if counts := lang.lexicon.roles.get(concept):
            seen = counts.get(key, 0) + _SMOOTHING * probability
            probability = seen / (counts[TOTAL] + _SMOOTHING)
    return log(probability + 0.001) / 3 + 0.5


def frame_key(node: Node, edges: Iterable[Edge]) -> str:
    """The roles that a concept gives. An adjective gives the one that points at it, too."""
    own = [
        role_key(node, edge)
        for edge in edges
        if (edge.source is node or node.pos == "a") and edge.role not in _NOT_IN_FRAMES
    ]
    return " ".join(sorted(own))
