"""The default policy: make the edits that are likelier to help than to harm."""

from collections.abc import Iterable, Iterator, Set
from operator import itemgetter

from ...drs import Anchor, Drs
from ...drs.conventions import Conventions
from ...lang import Lang
from ...srl.frames import Labelling
from ..alignment import Alignment
from ..calibration import Calibration
from ..edits import CONCEPT, NAME, ROLE_KINDS, SENSE
from ..passages import Passage, Passages
from ..steps import Proposal, Step
from .concept_edits import concept_proposals
from .name_edits import name_proposals
from .role_features import role_proposals

_EVEN_ODDS = 0.5


class Weighing:
    """A passage's roles wait until its names, concepts and senses are settled."""

    def __init__(
        self,
        labelling: Labelling,
        anchors: dict[Anchor, range],
        conventions: Conventions,
        lang: Lang,
        calibration: Calibration,
        kinds: Set[str],
    ) -> None:
        self.labelling = labelling
        self.lang = lang
        self.calibration = calibration
        self.kinds = kinds
        self._passages = Passages(labelling, anchors, conventions, lang)

    def next_steps(self, drs: Drs) -> list[Step]:
        steps = []
        for part in self._aligned(drs):
            own = self._choose(self._of_words(*part)) or self._choose(self._of_roles(*part))
            part[1].is_settled = not own
            steps += own
        return steps

    def proposals(self, drs: Drs) -> Iterator[Proposal]:
        """The edits worth weighing."""
        for part in self._aligned(drs):
            yield from self._of_words(*part)
            yield from self._of_roles(*part)

    def _aligned(self, drs: Drs) -> Iterator[tuple[Alignment, Passage]]:
        for passage, graph in self._passages.unsettled(drs):
            yield Alignment(graph, passage.words, passage.beliefs, passage.anchors), passage

    def _of_words(self, alignment: Alignment, passage: Passage) -> Iterator[Proposal]:
        if NAME in self.kinds:
            yield from name_proposals(alignment, passage, self.labelling, self.lang)
        if CONCEPT in self.kinds or SENSE in self.kinds:
            yield from concept_proposals(alignment, passage, self.labelling, self.lang)

    def _of_roles(self, alignment: Alignment, passage: Passage) -> Iterator[Proposal]:
        if not self.kinds.isdisjoint(ROLE_KINDS):
            yield from role_proposals(alignment, passage, self.lang)

    def _choose(self, proposals: Iterable[Proposal]) -> list[Step]:
        """Of rival edits, the best."""
        weighed = [
            (self._confidence(proposal), proposal)
            for proposal in proposals
            if proposal.step.edit.kind in self.kinds
        ]
        steps = []
        used: set[object] = set()
        for confidence, (step, needs, *_) in sorted(weighed, key=itemgetter(0), reverse=True):
            if confidence > _EVEN_ODDS and used.isdisjoint(needs):
                used.update(needs)
                edit = step.edit._replace(confidence=round(confidence, 4))
                steps.append(Step(edit, step.changes))
        return steps

    def _confidence(self, proposal: Proposal) -> float:
        """Zero where the opposite edit is surer, or the two would take turns for ever."""
        edit = proposal.step.edit
        confidence = self.calibration.confidence(edit, proposal.features)
        if proposal.undoing is None or confidence <= _EVEN_ODDS:
            return confidence
        opposite = edit._replace(before=edit.after, after=edit.before)
        return confidence * (confidence > self.calibration.confidence(opposite, proposal.undoing()))
