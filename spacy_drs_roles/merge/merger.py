"""The merger: one DRS and the labelling of its text in, the corrected DRS out."""

from collections.abc import Iterable, Iterator

from ..drs import Anchor, Drs, Link, Notation, Release, problems, roles
from ..files import StrPath
from ..garbage import collection_paused
from ..srl.frames import Labelling
from .alignment import Alignment
from .anchors import anchored_tokens
from .beliefs import Beliefs, has_probabilities
from .calibration import Calibration, default_calibration
from .conventions import Conventions
from .edits import EDIT_KINDS, RELABEL, Edit, Merged
from .features import Evidence, Features
from .graph import Graph
from .paper import paper_steps
from .proposals import Claim, Proposal, propose
from .settings import Matching, Policy, one_of, some_of
from .steps import Step, take_steps
from .words import Words

_MAX_ROUNDS = 12


class Merger:
    """Corrects the roles of DRSs.

    `release` is that of the DRSs; without it, no edit is made that depends on it. `never_insert`
    bars roles, and `edits` lists the kinds of edit to make, in place of the calibration's list.
    """

    def __init__(
        self,
        policy: str = Policy.EVIDENCE,
        release: str | None = None,
        never_insert: str | Iterable[str] = (),
        calibration: Calibration | StrPath | None = None,
        edits: str | Iterable[str] | None = None,
        matching: str = Matching.AUTO,
    ) -> None:
        self.policy = Policy(one_of(policy, list(Policy), "policy"))
        self.release = Release(one_of(release, list(Release), "release")) if release else None
        self.matching = Matching(one_of(matching, list(Matching), "way of matching"))
        known_roles = roles(Notation.CLAUSES) | roles(Notation.SBN)
        self.never_insert = some_of(never_insert, known_roles, "role")
        if calibration is None:
            calibration = default_calibration()
        elif not isinstance(calibration, Calibration):
            calibration = Calibration.load(calibration)
        self.calibration = calibration
        self.edits = some_of(calibration.edits if edits is None else edits, EDIT_KINDS, "edit")
        self._conventions = {
            notation: Conventions(notation, self.release, self.never_insert)
            for notation in Notation
        }

    @collection_paused()
    def merge(self, drs: Drs, labelling: Labelling) -> Merged:
        if not self.accepts(drs):
            return Merged(drs, [], ill_formed=True)
        # Edits go on until none is left, so that merging the result changes nothing.
        states = {drs.source: Merged(drs, [])}
        current = states[drs.source]
        for _ in range(_MAX_ROUNDS):
            edited, edits, _ = self._round(current.drs, labelling)
            if not edits:
                return current
            if edited.source in states:
                # The edits go in a circle. From wherever it is entered, choose the same DRS.
                sources = list(states)
                return states[min(sources[sources.index(edited.source) :])]
            current = states[edited.source] = Merged(edited, current.edits + edits)
        return Merged(drs, [])

    def accepts(self, drs: Drs) -> bool:
        """Whether the DRS is well-formed, and no dummy."""
        return not (drs.is_dummy or problems(drs, self.release))

    def proposals(self, drs: Drs, labelling: Labelling) -> list[tuple[Proposal, Features]]:
        """The edits worth weighing in a well-formed DRS, of every kind."""
        anchors = self._anchors(drs, labelling)
        if anchors is None or not has_probabilities(labelling):
            return []
        alignment = Alignment(Graph(drs), Words(labelling), Beliefs(labelling), anchors)
        evidence = Evidence(alignment, drs.notation)
        found = propose(alignment, self._conventions[drs.notation])
        return [(proposal, evidence.features(proposal)) for proposal in found]

    def _anchors(self, drs: Drs, labelling: Labelling) -> dict[Anchor, range] | None:
        """None if the DRS lacks the anchors that token-based matching needs."""
        if self.matching is Matching.CONCEPT:
            return {}
        anchors = anchored_tokens(drs, labelling)
        return anchors if anchors or self.matching is Matching.AUTO else None

    def _round(self, drs: Drs, labelling: Labelling) -> Merged:
        steps: Iterable[Step] = ()
        if self.policy is Policy.EVIDENCE and has_probabilities(labelling):
            steps = self._weighed_steps(drs, labelling)
        elif RELABEL in self.edits and (anchors := self._anchors(drs, labelling)) is not None:
            steps = paper_steps(drs, labelling, anchors, self._conventions[drs.notation])
        return take_steps(drs, list(steps), self.release)

    def _weighed_steps(self, drs: Drs, labelling: Labelling) -> Iterator[Step]:
        """The edits that are likelier to help than to harm. Of rival ones, the best."""
        weighed = [
            (self.calibration.confidence(features), proposal)
            for proposal, features in self.proposals(drs, labelling)
            if proposal.kind in self.edits
        ]
        used: set[object] = set()
        for confidence, proposal in sorted(weighed, key=lambda each: -each[0]):
            if confidence <= 0.5:
                break
            claims = proposal.removed + proposal.added
            needs = {
                need
                for (role, source, target, _), _, _, tokens, _ in claims
                for need in ((source, role), frozenset((source, target)), frozenset(tokens))
            }
            if used.isdisjoint(needs):
                used |= needs
                yield Step(_describe(proposal, labelling, confidence), proposal.changes())


def _describe(proposal: Proposal, labelling: Labelling, confidence: float) -> Edit:
    def view(claim: Claim) -> str:
        words = ", ".join(labelling.tokens[token] for token in claim.tokens)
        return f"{claim.edge.role}({words}) {claim.probability:.2f}"

    claims = proposal.added + proposal.removed
    tokens = tuple(dict.fromkeys(token for claim in claims for token in claim.tokens))
    clauses = [claim.edge.clause for claim in proposal.removed if claim.edge.clause]
    return Edit(
        proposal.kind,
        tuple(Link(clause.name, *clause.args) for clause in clauses),
        proposal.links,
        tokens,
        tuple(labelling.tokens[token] for token in tokens),
        round(confidence, 4),
        "the labeller gives " + " and ".join(map(view, claims)),
    )
