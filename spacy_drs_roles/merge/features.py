"""The evidence for and against a proposed edit, as named numbers of about unit size."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from math import log, log1p

from ..drs import Notation
from .alignment import MAX_MARGIN, NOWHERE, SHARED_WORD_ROLES, Alignment
from .edits import RELABEL, SWAP
from .graph import Edge, Node
from .lexicon import TOTAL, concept_keys, english_lexicon, frame_key, role_key
from .proposals import Claim, Proposal
from .words import SYMBOL

Features = dict[str, float]

_FLOOR = 0.005  # the labeller leaves out most smaller probabilities
_SMOOTHING = 2.0
_WEAK_FIT = SYMBOL - 1


def _log_odds(probability: float) -> float:
    probability = min(max(probability, _FLOOR), 1 - _FLOOR)
    return log(probability / (1 - probability)) / 3


def _log_prior(concepts: Sequence[str], key: str) -> float:
    """How likely a concept is to have a role, backing off to its lemma and part of speech."""
    roles = english_lexicon().roles
    probability = 0.01
    for concept in concepts:
        if counts := roles.get(concept):
            seen = counts.get(key, 0) + _SMOOTHING * probability
            probability = seen / (counts[TOTAL] + _SMOOTHING)
    return log(probability + 0.001) / 3 + 0.5


def _repeats(frame: str) -> int:
    roles = frame.split()
    return len(roles) - len(set(roles))


def _owner(edge: Edge) -> Node:
    """The end whose word gives the role."""
    is_quality = edge.role in ("Attribute", "Colour") and edge.target.pos == "a"
    return edge.target if is_quality else edge.source


def _ends_at_a_description(edge: Edge) -> bool:
    """Of `person` and `baker`, it is the person that takes part in things."""
    if edge.role == "Of" or edge.role in SHARED_WORD_ROLES:
        return False
    return any(
        other.role in SHARED_WORD_ROLES and other.target is node
        for node in (edge.source, edge.target)
        for other in node.edges
    )


class Evidence:
    def __init__(self, alignment: Alignment, notation: Notation) -> None:
        self.alignment = alignment
        self.notation = notation
        self.words = alignment.words
        self._of_claims: dict[Claim, Features] = {}  # a claim may be part of several proposals

    def features(self, proposal: Proposal) -> Features:
        kind, removed, added, _ = proposal
        features: Features = defaultdict(float, {"bias": 1.0, kind: 1.0})
        for side, claims in (("old ", removed), ("new ", added)):
            for claim in claims:
                if claim not in self._of_claims:
                    self._of_claims[claim] = self._of_claim(claim)
                for name, value in self._of_claims[claim].items():
                    if value:
                        features[side + name] += value / len(claims)
        self._add_frames(features, [c.edge for c in removed], [c.edge for c in added])
        features["senses disputed"] = self._disputed_share
        # The PMB's evaluator matches a concept only at the same depth, so a moved edge risks more.
        features["reshapes SBN"] = self.notation is Notation.SBN and kind not in (RELABEL, SWAP)
        return dict(features)

    def _of_claim(self, claim: Claim) -> Features:
        alignment, edge = self.alignment, claim.edge
        source, target = edge.source, edge.target
        first, second = claim.tokens
        owner = _owner(edge)
        word = first if owner is source else second
        key = role_key(owner, edge)
        counts = english_lexicon().roles.get(concept_keys(owner)[-1], {})
        concept, sense = self.words.concepts[word], self.words.senses[word]
        predicted = Node("", concept, sense) if concept and sense else owner
        margin = min(alignment.margin(source), alignment.margin(target))
        return {
            "odds": _log_odds(claim.probability),
            "probability": claim.probability,
            "certainty": -log(1.0001 - claim.probability) / 5,
            "source prior": _log_prior(concept_keys(source), role_key(source, edge)),
            "target prior": _log_prior(concept_keys(target), role_key(target, edge)),
            "predicted sense prior": _log_prior(concept_keys(predicted), key),
            "never seen": key not in counts,
            "familiarity": log1p(counts.get(TOTAL, 0)) / 3,
            "concept disputed": concept not in (None, owner.concept),
            "no concept": not (source.concept and target.concept),
            "guessed": min(alignment.fit(source, first), alignment.fit(target, second)) < _WEAK_FIT,
            "ambiguity": 1 - max(0.0, margin) / MAX_MARGIN,
            "shared word": alignment.is_shared(first) or alignment.is_shared(second),
            "other mention": alignment.token(source) not in (first, NOWHERE)
            or alignment.token(target) not in (second, NOWHERE),
            "description": _ends_at_a_description(edge),
            "verb": owner.pos == "v",
            "other box": bool(source.box and target.box) and source.box != target.box,
        }

    def _add_frames(self, features: Features, removed: list[Edge], added: list[Edge]) -> None:
        for node in dict.fromkeys(map(_owner, (*removed, *added))):
            edges = [edge for edge in node.edges if edge not in removed]
            edges += [edge for edge in added if node in edge[1:3]]
            before, after = frame_key(node, node.edges), frame_key(node, edges)
            seen = english_lexicon().frames.get(concept_keys(node)[-1], {})
            features["old frame seen"] += log1p(seen.get(before, 0)) / 2
            features["new frame seen"] += log1p(seen.get(after, 0)) / 2
            change = _repeats(after) - _repeats(before)
            features["makes a repeat"] += change > 0
            features["ends a repeat"] += change < 0
        joined = {node for edge in added for node in edge[1:3]}
        left = {node for edge in removed for node in edge[1:3]} - joined
        features["attaches"] = any(node.box and not node.edges for node in joined)
        features["detaches"] = any(node.box and len(node.edges) == 1 for node in left)

    @cached_property
    def _disputed_share(self) -> float:
        """A parser that has the words wrong tends to have the roles wrong."""
        verdicts = [
            place.token == NOWHERE or self.words.senses[place.token] not in (None, node.sense)
            for node, place in self.alignment.places.items()
            if node is place.nodes[0] and not (node.is_time or node.participant)
        ]
        return 2 * sum(verdicts) / (len(verdicts) + 1)
