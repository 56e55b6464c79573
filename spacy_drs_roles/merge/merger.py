"""The merger: one DRS and the labelling of its text in, the corrected DRS out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from ..batching import batches
from ..drs import Anchor, Drs, Notation, Release, problems, roles
from ..files import StrPath
from ..garbage import collection_paused
from ..srl.frames import Labelling
from .alignment.anchors import anchored_tokens
from .calibration import Calibration, default_calibration
from .conventions import Conventions
from .edits import EDIT_KINDS, RELABEL, Merged
from .passages import Passages
from .policies.beliefs import has_probabilities
from .policies.paper import paper_steps
from .policies.weighing import Proposals, find_proposals, weighed_steps
from .rounds import DraftedRounds, Rounds
from .settings import Matching, Policy, one_of, some_of
from .steps import Step

# A batch goes through one stage at a time. That keeps each stage's code in the processor's caches,
# and saves a quarter of the time. A larger batch would push the data out.
BATCH_DOCUMENTS, BATCH_TOKENS = 128, 512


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

    def merge(self, drs: Drs, labelling: Labelling) -> Merged:
        return self._merge_batch([(drs, labelling)])[0]

    def merge_all(self, documents: Iterable[tuple[Drs, Labelling]]) -> Iterator[Merged]:
        """Merge a stream of documents. It is quicker than `merge`, with the same results."""
        for batch in batches(documents, BATCH_DOCUMENTS, BATCH_TOKENS, lambda d: len(d[1].tokens)):
            yield from self._merge_batch(batch)

    def accepts(self, drs: Drs) -> bool:
        """Whether the DRS is well-formed, and no dummy."""
        return not (drs.is_dummy or problems(drs, self.release))

    def proposals(self, drs: Drs, labelling: Labelling) -> Proposals:
        """The edits worth weighing in a well-formed DRS, of every kind."""
        anchors = self._anchors(drs, labelling)
        if anchors is None or not has_probabilities(labelling):
            return []
        passages = Passages(drs, labelling, anchors, self._conventions[drs.notation])
        return [
            each for found in find_proposals([*passages.unsettled(drs.clauses)]) for each in found
        ]

    def _anchors(self, drs: Drs, labelling: Labelling) -> dict[Anchor, range] | None:
        """None if the DRS lacks the anchors that token-based matching needs."""
        if self.matching is Matching.CONCEPT:
            return {}
        anchors = anchored_tokens(drs, labelling)
        return anchors if anchors or self.matching is Matching.AUTO else None

    @collection_paused()
    def _merge_batch(self, documents: Sequence[tuple[Drs, Labelling]]) -> list[Merged]:
        accepted = [self.accepts(drs) for drs, _ in documents]
        started = [self._start(*document) for document in compress(documents, accepted)]
        to_weigh = {rounds: passages for rounds, passages in started if passages}
        while to_weigh:
            steps = self._weigh(to_weigh)
            to_weigh = {one: to_weigh[one] for one in to_weigh if one.advance(steps.get(one, ()))}
        results = (rounds.merged for rounds, _ in started)
        return [
            next(results) if is_accepted else Merged(drs, [], ill_formed=True)
            for is_accepted, (drs, _) in zip(accepted, documents, strict=True)
        ]

    def _start(self, drs: Drs, labelling: Labelling) -> tuple[Rounds, Passages | None]:
        """A document's rounds, with its passages if its edits remain to be weighed."""
        rounds, conventions = Rounds(drs, self.release), self._conventions[drs.notation]
        anchors = self._anchors(drs, labelling)
        if anchors is None:
            return rounds, None
        if self.policy is Policy.EVIDENCE and has_probabilities(labelling):
            passages = Passages(drs, labelling, anchors, conventions)
            if passages.are_several:
                rounds = DraftedRounds(drs, self.release, passages.unsettle)
            return rounds, passages
        is_due = RELABEL in self.edits
        while is_due:
            is_due = rounds.advance(
                [*paper_steps(rounds.merged.drs, labelling, anchors, conventions)]
            )
        return rounds, None

    def _weigh(self, documents: dict[Rounds, Passages]) -> dict[Rounds, list[Step]]:
        """The next steps of the documents that have any."""
        steps: dict[Rounds, list[Step]] = {}
        unsettled = (
            (rounds, passage, graph)
            for rounds, passages in documents.items()
            for passage, graph in passages.unsettled(rounds.clauses)
        )
        for batch in batches(
            unsettled, total=BATCH_TOKENS, size=lambda one: len(one[1].words.tokens)
        ):
            found = find_proposals([(passage, graph) for _, passage, graph in batch])
            for (rounds, passage, _), proposals in zip(batch, found, strict=True):
                own = weighed_steps(passage, proposals, self.calibration, self.edits)
                passage.is_settled = not own
                if own:
                    steps.setdefault(rounds, []).extend(own)
        return steps
