"""The default policy: make the edits that are likelier to help than to harm."""

from collections.abc import Collection, Iterable, Iterator
from operator import itemgetter

from ...drs import Anchor, Drs
from ...srl.frames import Labelling
from ..alignment import Alignment
from ..calibration import Calibration
from ..conventions import Conventions
from ..passages import Passage, Passages
from ..steps import Proposal, Step
from .role_features import role_proposals


class Weighing:
    def __init__(
        self,
        labelling: Labelling,
        anchors: dict[Anchor, range],
        conventions: Conventions,
        calibration: Calibration,
        kinds: Collection[str],
    ) -> None:
        self.labelling = labelling
        self.anchors = anchors
        self.conventions = conventions
        self.calibration = calibration
        self.kinds = kinds
        self._passages: Passages | None = None

    def next_steps(self, drs: Drs) -> list[Step]:
        steps = []
        for passage, alignment in self._aligned(drs):
            own = self._choose(role_proposals(alignment, passage))
            passage.is_settled = not own
            steps += own
        return steps

    def proposals(self, drs: Drs) -> Iterator[Proposal]:
        """The edits worth weighing, of every kind."""
        for passage, alignment in self._aligned(drs):
            yield from role_proposals(alignment, passage)

    def _aligned(self, drs: Drs) -> Iterator[tuple[Passage, Alignment]]:
        if self._passages is None:
            self._passages = Passages(drs, self.labelling, self.anchors, self.conventions)
        for passage, graph in self._passages.unsettled(drs.clauses):
            yield passage, Alignment(graph, passage.words, passage.beliefs, passage.anchors)

    def _choose(self, proposals: Iterable[Proposal]) -> list[Step]:
        """Of rival edits, the best."""
        weighed = [
            (self.calibration.confidence(proposal.features), proposal)
            for proposal in proposals
            if proposal.step.edit.kind in self.kinds
        ]
        steps = []
        used: set[object] = set()
        for confidence, (step, needs, _) in sorted(weighed, key=itemgetter(0), reverse=True):
            if confidence > 0.5 and used.isdisjoint(needs):
                used.update(needs)
                steps.append(
                    Step(step.edit._replace(confidence=round(confidence, 4)), step.changes)
                )
        return steps
