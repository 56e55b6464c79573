"""The default policy: make the edits that are likelier to help than to harm."""

from collections.abc import Collection, Sequence
from operator import itemgetter

from ...drs import Link
from ..alignment import Alignment
from ..calibration import Calibration
from ..edits import Edit
from ..graph import Graph
from ..passages import Passage
from ..steps import Step
from .features import Evidence, Features
from .proposals import Proposal, propose

Proposals = list[tuple[Proposal, Features]]


def find_proposals(parts: Sequence[tuple[Passage, Graph]]) -> list[Proposals]:
    """The edits worth weighing in each passage, of every kind."""
    passages = [passage for passage, _ in parts]
    alignments = [Alignment(graph, one.words, one.beliefs, one.anchors) for one, graph in parts]
    found = list(map(_propose, passages, alignments))
    proposals = list(map(_with_features, passages, alignments, found))
    for alignment in alignments:
        alignment.dissolve()
    return proposals


def _propose(passage: Passage, alignment: Alignment) -> list[Proposal]:
    found = propose(alignment, passage.conventions)
    return [each for each in found if _is_at_home(each, passage)] if passage.guests else found


def _with_features(passage: Passage, alignment: Alignment, found: list[Proposal]) -> Proposals:
    if not found:
        return []
    evidence = Evidence(alignment, passage.conventions.notation)
    return [(proposal, evidence.features(proposal)) for proposal in found]


def weighed_steps(
    passage: Passage, proposals: Proposals, calibration: Calibration, kinds: Collection[str]
) -> list[Step]:
    """Of rival edits, the best."""
    if not proposals:
        return []
    likely = [
        (confidence, proposal)
        for proposal, features in proposals
        if proposal.kind in kinds and (confidence := calibration.confidence(features)) > 0.5
    ]
    steps = []
    used: set[object] = set()
    for confidence, proposal in sorted(likely, key=itemgetter(0), reverse=True):
        if used.isdisjoint(needs := _needs(proposal)):
            used.update(needs)
            steps.append(Step(_describe(proposal, passage, confidence), proposal.changes()))
    return steps


def _is_at_home(proposal: Proposal, passage: Passage) -> bool:
    """A role among guests would be another passage's, which may have it already."""
    return all(
        any(node.box and node.variable not in passage.guests for node in claim.edge[1:3])
        for claim in proposal.added
    )


def _needs(proposal: Proposal) -> list[object]:
    """What no other edit of the same round may touch."""
    needs: list[object] = []
    for claim in proposal.removed + proposal.added:
        role, source, target, _ = claim.edge
        needs += (source, role), frozenset((source, target)), frozenset(claim.tokens)
    return needs


def _describe(proposal: Proposal, passage: Passage, confidence: float) -> Edit:
    words = passage.words.tokens
    tokens: dict[int, str] = {}
    views = []
    for claim in proposal.added + proposal.removed:
        first, second = claim.tokens
        tokens |= {passage.start + first: words[first], passage.start + second: words[second]}
        views.append(f"{claim.edge.role}({words[first]}, {words[second]}) {claim.probability:.2f}")
    clauses = [claim.edge.clause for claim in proposal.removed if claim.edge.clause]
    return Edit(
        proposal.kind,
        tuple([Link(clause.name, *clause.args) for clause in clauses]),
        proposal.links,
        tuple(tokens),
        tuple(tokens.values()),
        round(confidence, 4),
        "the labeller gives " + " and ".join(views),
    )
