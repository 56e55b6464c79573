"""The evidence for and against a proposed edit, as numbers of about unit size."""

from collections.abc import Sequence
from functools import lru_cache
from math import log, log1p

from ...drs import Notation
from ..alignment import MAX_MARGIN, NOWHERE, SHARED_WORD_ROLES, Alignment
from ..alignment.words import SYMBOL
from ..edits import EDIT_KINDS, RELABEL, SWAP
from ..graph import Edge, Node
from ..lexicon import (
    TOTAL,
    ConceptKeys,
    concept_keys,
    english_lexicon,
    frame_key,
    role_key,
    sense_keys,
)
from .proposals import Claim, Proposal

Features = tuple[float, ...]  # in the order of FEATURE_NAMES

_OF_A_CLAIM = (
    "odds",
    "probability",
    "certainty",
    "source prior",
    "target prior",
    "predicted sense prior",
    "never seen",
    "familiarity",
    "concept disputed",
    "no concept",
    "guessed",
    "ambiguity",
    "shared word",
    "other mention",
    "description",
    "verb",
    "other box",
)
_OF_FRAMES = "old frame seen", "new frame seen", "makes a repeat", "ends a repeat"
FEATURE_NAMES = (
    *EDIT_KINDS,
    *(f"{side} {name}" for side in ("old", "new") for name in _OF_A_CLAIM),
    *_OF_FRAMES,
    "attaches",
    "detaches",
    "senses disputed",
    "reshapes SBN",
    "bias",
)

_KIND_FEATURES = {kind: tuple(float(kind == other) for other in EDIT_KINDS) for kind in EDIT_KINDS}
_NO_CLAIM = (0.0,) * len(_OF_A_CLAIM)
_FLOOR = 0.005  # the labeller leaves out most smaller probabilities
_SMOOTHING = 2.0
_WEAK_FIT = SYMBOL - 1


def _log_odds(probability: float) -> float:
    probability = min(max(probability, _FLOOR), 1 - _FLOOR)
    return log(probability / (1 - probability)) / 3


@lru_cache(maxsize=1 << 14)
def _log_prior(concepts: ConceptKeys, key: str) -> float:
    """How likely a concept is to have a role, backing off to its lemma and part of speech."""
    roles = english_lexicon().roles
    probability = 0.01
    for concept in concepts:
        if counts := roles.get(concept):
            seen = counts.get(key, 0) + _SMOOTHING * probability
            probability = seen / (counts[TOTAL] + _SMOOTHING)
    return log(probability + 0.001) / 3 + 0.5


@lru_cache(maxsize=1 << 10)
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
        other.target is node and other.role in SHARED_WORD_ROLES
        for node in (edge.source, edge.target)
        for other in node.edges
    )


def _of_frames(removed: list[Edge], added: list[Edge]) -> Features:
    """Whether the concepts had these whole sets of roles in training, and repeat a role."""
    frames = english_lexicon().frames
    old_seen = new_seen = makes_repeat = ends_repeat = 0.0
    for node in dict.fromkeys(map(_owner, removed + added)):
        edges = [edge for edge in node.edges if edge not in removed]
        edges += [edge for edge in added if node in edge]
        before, after = frame_key(node, node.edges), frame_key(node, edges)
        if seen := frames.get(concept_keys(node)[-1]):
            old_seen += log1p(seen.get(before, 0)) / 2
            new_seen += log1p(seen.get(after, 0)) / 2
        change = _repeats(after) - _repeats(before)
        makes_repeat += change > 0
        ends_repeat += change < 0
    return old_seen, new_seen, makes_repeat, ends_repeat


def _of_loose_ends(removed: list[Edge], added: list[Edge]) -> Features:
    """Whether a referent gets its first role, and whether one loses its last."""
    joined = {node for edge in added for node in edge[1:3]}
    left = {node for edge in removed for node in edge[1:3]} - joined
    attaches = any(node.box and not node.edges for node in joined)
    detaches = any(node.box and len(node.edges) == 1 for node in left)
    return attaches, detaches


class Evidence:
    def __init__(self, alignment: Alignment, notation: Notation) -> None:
        self.alignment = alignment
        self.is_sbn = notation is Notation.SBN
        self.words = alignment.words
        self._disputed = self._disputed_share()
        self._of_claims: dict[Claim, Features] = {}  # a claim may be part of several proposals

    def features(self, proposal: Proposal) -> Features:
        kind, removed, added, _ = proposal
        edges = [claim.edge for claim in removed], [claim.edge for claim in added]
        # The PMB's evaluator matches a concept only at the same depth, so a moved edge risks more.
        reshapes = self.is_sbn and kind not in (RELABEL, SWAP)
        return (
            *_KIND_FEATURES[kind],
            *self._mean_of(removed),
            *self._mean_of(added),
            *_of_frames(*edges),
            *_of_loose_ends(*edges),
            self._disputed,
            reshapes,
            1.0,
        )

    def _mean_of(self, claims: Sequence[Claim]) -> Features:
        if len(claims) < 2:
            return self._of_claim(claims[0]) if claims else _NO_CLAIM
        columns = zip(*map(self._of_claim, claims), strict=True)
        return tuple(sum(column) / len(claims) for column in columns)

    def _of_claim(self, claim: Claim) -> Features:
        """In the order of `_OF_A_CLAIM`."""
        if known := self._of_claims.get(claim):
            return known
        alignment, edge = self.alignment, claim.edge
        _, source, target, _ = edge
        first, second = claim.tokens
        source_keys, target_keys = concept_keys(source), concept_keys(target)
        owner = _owner(edge)
        word, owner_keys = (first, source_keys) if owner is source else (second, target_keys)
        key = role_key(owner, edge)
        counts = english_lexicon().roles.get(owner_keys[-1], {})
        concept, sense = self.words.concepts[word], self.words.senses[word]
        margin = min(alignment.margin(source), alignment.margin(target))
        self._of_claims[claim] = features = (
            _log_odds(claim.probability),
            claim.probability,
            -log(1.0001 - claim.probability) / 5,
            _log_prior(source_keys, role_key(source, edge)),
            _log_prior(target_keys, role_key(target, edge)),
            _log_prior(sense_keys(concept, sense) if concept and sense else owner_keys, key),
            key not in counts,
            log1p(counts.get(TOTAL, 0)) / 3,
            concept not in (None, owner.concept),
            not (source.concept and target.concept),
            alignment.fit(source, first) < _WEAK_FIT or alignment.fit(target, second) < _WEAK_FIT,
            1 - max(0.0, margin) / MAX_MARGIN,
            alignment.is_shared(first) or alignment.is_shared(second),
            alignment.token(source) not in (first, NOWHERE)
            or alignment.token(target) not in (second, NOWHERE),
            _ends_at_a_description(edge),
            owner.pos == "v",
            bool(source.box and target.box) and source.box != target.box,
        )
        return features

    def _disputed_share(self) -> float:
        """A parser that has the words wrong tends to have the roles wrong."""
        verdicts = [
            place.token == NOWHERE or self.words.senses[place.token] not in (None, node.sense)
            for node, place in self.alignment.places.items()
            if node is place.nodes[0] and not (node.is_time or node.participant)
        ]
        return 2 * sum(verdicts) / (len(verdicts) + 1)
