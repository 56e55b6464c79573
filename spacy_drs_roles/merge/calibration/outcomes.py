"""What each possible edit would do to a parser's score on documents with gold."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from zlib import crc32

from ...drs import Drs, Notation, Release, try_changes
from ...scoring.counts import Counts, total
from ...scoring.documents import score_drs
from ...srl.frames import Labelling
from ...srl.tokens import fingerprint
from ..merger import Merger
from ..policies.weighing import Weighing
from ..steps import Features
from . import Calibration

FOLDS = 5
# One more predicted clause costs F1 as much as F1/2 matched clauses would add.
_COST_OF_A_CLAUSE = 0.44
_MAX_GAIN = 2.0


class Outcome(NamedTuple):
    kind: str
    features: Features
    gain: float  # in matched clauses


@dataclass(slots=True)
class Case:
    drs: Drs
    labelling: Labelling
    gold: Drs
    fold: int  # the same for one text in every parser's output
    outcomes: list[Outcome] = field(default_factory=list)
    counts: dict[str, Counts] = field(default_factory=dict)  # by the text of a version of `drs`


class Study:
    """One output of one parser, with the outcome of every edit that the merger would weigh."""

    def __init__(
        self, documents: Iterable[tuple[Drs, Labelling, Drs]], release: Release | None
    ) -> None:
        self.release = release
        merger = Merger(release=release)
        self.cases = [self._case(merger, *document) for document in documents]
        self.baseline = self._f1([self._counts(case, case.drs) for case in self.cases])

    def gain(self, by_fold: Sequence[Calibration]) -> float:
        """The F1 points that merging adds, with each document under its fold's calibration."""
        mergers = [Merger(release=self.release, calibration=each) for each in by_fold]
        counts = []
        for case in self.cases:
            merger, drs = mergers[case.fold % len(mergers)], case.drs
            if any(
                kind in merger.edits and merger.calibration.confidence(features) > 0.5
                for kind, features, _ in case.outcomes
            ):
                drs = merger.merge(drs, case.labelling).drs
            counts.append(self._counts(case, drs))
        return 100 * (self._f1(counts) - self.baseline)

    def _case(self, merger: Merger, drs: Drs, labelling: Labelling, gold: Drs) -> Case:
        case = Case(drs, labelling, gold, crc32(fingerprint(labelling.text).encode()) % FOLDS)
        review = merger.accepts(drs) and merger.review(drs, labelling)
        for step, _, features in review.proposals(drs) if isinstance(review, Weighing) else ():
            if edited := try_changes(drs, step.changes, self.release):
                before, after = self._counts(case, drs), self._counts(case, edited)
                gain = after.matched - before.matched
                cost = _COST_OF_A_CLAUSE * (after.predicted - before.predicted)
                net = max(-_MAX_GAIN, min(gain - cost, _MAX_GAIN))
                case.outcomes.append(Outcome(step.edit.kind, features, net))
        return case

    def _counts(self, case: Case, drs: Drs) -> Counts:
        if drs.source not in case.counts:
            case.counts[drs.source] = score_drs(drs, case.gold, self.release).counts
        return case.counts[drs.source]

    def _f1(self, counts: Sequence[Counts]) -> float:
        if any(case.gold.notation is Notation.SBN for case in self.cases):
            return sum(each.f1 for each in counts) / len(counts)
        return total(counts).f1
