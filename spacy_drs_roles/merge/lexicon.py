"""What the training data says of words, concepts and the roles that they take."""

import json
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from .graph import NAME_ROLE, TIME_ROLE, Edge, Node

VERSION = 1
Counts = dict[str, dict[str, int]]
ConceptKeys = tuple[str, str, str]  # from the most general to the most specific

TOTAL = "*"
_NOT_IN_FRAMES = TIME_ROLE, NAME_ROLE


class Lexicon(NamedTuple):
    """`roles` and `frames` are keyed by synset, by lemma with part of speech, and by the latter."""

    words: Counts  # word > concept
    roles: Counts  # concept > `role_key`, and TOTAL
    frames: Counts  # concept > `frame_key`


@cache
def english_lexicon() -> Lexicon:
    data = json.loads((files("spacy_drs_roles") / "data" / "lexicon.json").read_bytes())
    return Lexicon(data["words"], data["roles"], data["frames"])


@lru_cache(maxsize=1 << 15)
def lemma(word: str) -> str:
    # Scoring and validation never need the lemmatiser, so they don't pay for its import.
    from simplemma import lemmatize

    return lemmatize(word, lang="en").lower() if word.strip() else word


def sense_keys(concept: str, sense: str) -> ConceptKeys:
    return sense[:1], f"{concept}.{sense[:1]}", f"{concept}.{sense}"


def concept_keys(node: Node) -> ConceptKeys:
    """A constant is a kind of its own."""
    if node.participant:
        return "n", "participant", "participant referent" if node.box else "participant constant"
    return sense_keys(node.concept, node.sense)


def role_key(node: Node, edge: Edge) -> str:
    return edge.role if edge.source is node else f"<{edge.role}"


def frame_key(node: Node, edges: Iterable[Edge]) -> str:
    """The roles that a concept gives. An adjective gives the one that points at it, too."""
    own = [
        role_key(node, edge)
        for edge in edges
        if (edge.source is node or node.pos == "a") and edge.role not in _NOT_IN_FRAMES
    ]
    return " ".join(sorted(own))
