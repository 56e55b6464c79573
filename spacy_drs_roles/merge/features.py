"""The evidence for and against a proposed edit, as named numbers of about unit size."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from math import log, log1p

from .alignment import MAX_MARGIN, NOWHERE, Alignment
from .edits import DELETE, INSERT
from .graph import Edge, Node
from .lexicon import TOTAL, concept_keys, english_lexicon, frame_key, role_key
from .proposals import Claim, Proposal
from .words import SYMBOL

Features = dict[str, float]

_FLOOR = 0.005  # the labeller leaves out smaller probabilities
_SMOOTHING = 2.0


def _log_odds(probability: float) -> float:
    probability = min(max(probability, _FLOOR), 1 - _FLOOR)
    return log(probability / (1 - probability)) / 3


def _log_prior(node: Node, edge: Edge) -> float:
    """How likely this concept is to have the role, backing off to its lemma and part of speech."""
    roles, key = english_lexicon().roles, role_key(node, edge)
    probability = 0.01
    for concept in concept_keys(node):
        if counts := roles.get(concept):
            seen = counts.get(key, 0) + _SMOOTHING * probability
            probability = seen / (counts[TOTAL] + _SMOOTHING)
    return log(probability + 0.001) / 3


def _times_seen(node: Node, edges: Sequence[Edge]) -> float:
    frames = english_lexicon().frames.get(concept_keys(node)[-1], {})
    return log1p(frames.get(frame_key(node, edges), 0)) / 2


def _repeats(node: Node, edges: Sequence[Edge]) -> int:
    roles = frame_key(node, edges).split()
    return len(roles) - len(set(roles))


def _owner(edge: Edge) -> Node:
    """The end whose word gives the role."""
    is_quality = edge.role in ("Attribute", "Colour") and edge.target.pos == "a"
    return edge.target if is_quality else edge.source


class Evidence:
    def __init__(self, alignment: Alignment, tokens: list[str]) -> None:
        self.tokens = tokens
        self.alignment = alignment
        self.words = alignment.words

    def features(self, proposal: Proposal) -> Features:
        kind, removed, added, _ = proposal
        features: Features = defaultdict(float, {"bias": 1.0, kind: 1.0})
        for side, claims in (("old", removed), ("new", added)):
            for claim in claims:
                for name, value in self._of_claim(claim).items():
                    features[f"{side} {name}"] += value / len(claims)
        if kind in (INSERT, DELETE):
            features[f"{kind} odds"] = features["new odds"] + features["old odds"]
        self._add_frames(features, [c.edge for c in removed], [c.edge for c in added])
        features["senses disputed"] = self._disputed_share
        features["length"] = log(min(len(self.words.senses), 40) / 7)
        return dict(features)

    def _of_claim(self, claim: Claim) -> Features:
        alignment, edge = self.alignment, claim.edge
        ends = list(zip((edge.source, edge.target), claim.tokens, strict=True))
        owner, word = ends[_owner(edge) is edge.target]
        counts = english_lexicon().roles.get(concept_keys(owner)[-1], {})
        return {
            "odds": _log_odds(claim.probability),
            "probability": claim.probability,
            "linked": claim.linked,
            "source prior": _log_prior(edge.source, edge) + 0.5,
            "target prior": _log_prior(edge.target, edge) + 0.5,
            "never seen": role_key(owner, edge) not in counts,
            "familiarity": log1p(counts.get(TOTAL, 0)) / 3,
            "sense disputed": self._is_disputed(owner, word),
            "guessed": any(alignment.fit(node, token) < SYMBOL - 1 for node, token in ends),
            "ambiguity": 1 - max(0.0, min(alignment.margin(n) for n, _ in ends)) / MAX_MARGIN,
            "shared word": any(alignment.is_shared(token) for token in claim.tokens),
            "other mention": any(bool(n.box) and alignment.token(n) != i for n, i in ends),
            "no concept": not (edge.source.concept and edge.target.concept),
            "verb": owner.pos == "v",
            "noun": owner.pos == "n",
            "other box": bool(edge.source.box and edge.target.box)
            and edge.source.box != edge.target.box,
        }

    def _add_frames(self, features: Features, removed: list[Edge], added: list[Edge]) -> None:
        for node in dict.fromkeys(map(_owner, (*removed, *added))):
            after = [edge for edge in node.edges if edge not in removed]
            after += [edge for edge in added if node in edge[1:3]]
            features["old frame seen"] += _times_seen(node, node.edges)
            features["new frame seen"] += _times_seen(node, after)
            change = _repeats(node, after) - _repeats(node, node.edges)
            features["makes a repeat"] += change > 0
            features["ends a repeat"] += change < 0
        loose = {node for edge in added for node in edge[1:3] if node.box and not node.edges}
        features["attaches"] = bool(loose)
        staying = {node for edge in added for node in edge[1:3]}
        left = {node for edge in removed for node in edge[1:3]} - staying
        features["detaches"] = any(node.box and len(node.edges) == 1 for node in left)

    def _is_disputed(self, node: Node, token: int) -> bool:
        if token == NOWHERE:
            return True
        sense = self.words.senses[token]
        return sense is not None and sense != node.sense

    @cached_property
    def _disputed_share(self) -> float:
        """A parser that has the words wrong tends to have the roles wrong."""
        places = dict.fromkeys(self.alignment.places.values())
        heads = [(p.nodes[0], p.token) for p in places if not p.nodes[0].is_time]
        verdicts = [self._is_disputed(*head) for head in heads if not head[0].participant]
        return 2 * sum(verdicts) / (len(verdicts) + 1)
