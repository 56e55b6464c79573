"""What each possible edit would do to a parser's score on documents with gold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from zlib import crc32

from ...drs import Drs, Notation, Release, try_changes
from ...lang import DEFAULT_CODE
from ...lang.spelling import fingerprint
from ...scoring.counts import Counts, total
from ...scoring.documents import score_drs
from ...scoring.matching.greedy import match_under
from ...scoring.modes import facts_of
from ...srl.frames import Labelling
from ..edits import REPAIR, ROLE_KINDS, WORD_KINDS, Edit, Merged
from ..merger import Merger
from ..policies.weighing import Weighing
from ..steps import Features
from . import Calibration

FOLDS = 5
# One more predicted clause costs F1 as much as F1/2 matched clauses would add.
_COST_OF_A_CLAUSE = 0.44
_MAX_GAIN = 2.0
_MAX_CLAUSES_TO_SEARCH = 50


class Outcome(NamedTuple):
    edit: Edit
    features: Features
    gain: float  # in matched clauses
    document: int


@dataclass(slots=True, eq=False)
class GoldCase:
    drs: Drs
    labelling: Labelling
    gold: Drs
    document: int  # a hash of its text, the same in every parser's output
    counts: dict[tuple[str, bool], Counts] = field(default_factory=dict)  # by version and mode


class Study:
    """A parser's runs on the same documents, taken as one output."""

    def __init__(
        self,
        documents: Iterable[tuple[Drs, Labelling, Drs]],
        release: Release | None,
        lang: str = DEFAULT_CODE,
    ) -> None:
        self.release = release
        self.lang = lang
        # Runs agree on many documents, and each such case is worked out once.
        self.cases: dict[GoldCase, int] = {}
        known: dict[tuple[str, str, str], GoldCase] = {}
        for drs, labelling, gold in documents:
            document = crc32(fingerprint(labelling.text).encode())
            key = drs.source, labelling.text, gold.source
            case = known.setdefault(key, GoldCase(drs, labelling, gold, document))
            self.cases[case] = self.cases.get(case, 0) + 1
        self.baseline = self._f1({case: case.drs for case in self.cases})

    def word_outcomes(self) -> list[Outcome]:
        """Those of names, concepts and senses, in the repaired DRSs."""
        return [*self._outcomes(WORD_KINDS, Calibration.blank([REPAIR]))]

    def role_outcomes(self, calibration: Calibration) -> list[Outcome]:
        """Those of roles, in the DRSs whose words this calibration has corrected."""
        earlier = tuple(kind for kind in calibration.edits if kind not in ROLE_KINDS)
        return [*self._outcomes(ROLE_KINDS, replace(calibration, edits=earlier))]

    def merge(
        self, by_fold: Sequence[Calibration], cases: Iterable[GoldCase] | None = None
    ) -> dict[GoldCase, Merged]:
        """Merge each document under its fold's calibration."""
        mergers = [self._merger(each) for each in by_fold]
        return {
            case: mergers[case.document % len(mergers)].merge(case.drs, case.labelling)
            for case in (self.cases if cases is None else cases)
        }

    def gain(self, merged: dict[GoldCase, Merged]) -> float:
        """The F1 points that merging has added."""
        return 100 * (self._f1({case: one.drs for case, one in merged.items()}) - self.baseline)

    def _merger(self, calibration: Calibration) -> Merger:
        return Merger(release=self.release, calibration=calibration, lang=self.lang)

    def _outcomes(self, kinds: tuple[str, ...], earlier: Calibration) -> Iterator[Outcome]:
        merger = self._merger(earlier)
        for case, merged in self.merge([earlier]).items():
            drs = merged.drs
            review = None if merged.ill_formed else merger.review(drs, case.labelling, {*kinds})
            proposals = [*review.proposals(drs)] if isinstance(review, Weighing) else []
            if not proposals:
                continue
            # The evaluator misses much that is right in a name or a concept.
            strict = kinds == WORD_KINDS and drs.notation is Notation.SBN
            count = self._counter(case, drs, strict)
            before = count(drs)
            for step, _, features, _ in proposals:
                if edited := try_changes(drs, step.changes, self.release):
                    after = count(edited)
                    cost = _COST_OF_A_CLAUSE * (after.predicted - before.predicted)
                    gain = max(-_MAX_GAIN, min(after.matched - before.matched - cost, _MAX_GAIN))
                    yield Outcome(step.edit, features, gain * self.cases[case], case.document)

    def _counter(self, case: GoldCase, drs: Drs, strict: bool) -> Callable[[Drs], Counts]:
        """Scores the versions of a DRS. A long one keeps its mapping, to save the search."""
        if len(drs.clauses) <= _MAX_CLAUSES_TO_SEARCH:
            return lambda version: self._counts(case, version, strict)
        score = score_drs(drs, case.gold, self.release, strict=strict)

        def count(version: Drs) -> Counts:
            ours, theirs = facts_of(version, strict), score.gold_facts
            matches = match_under(score.mapping, ours, theirs, 0).matches
            return Counts(len(matches), len(ours), len(theirs))

        return count

    def _counts(self, case: GoldCase, drs: Drs, strict: bool = False) -> Counts:
        if (key := (drs.source, strict)) not in case.counts:
            case.counts[key] = score_drs(drs, case.gold, self.release, strict=strict).counts
        return case.counts[key]

    def _f1(self, versions: dict[GoldCase, Drs]) -> float:
        counts = [
            self._counts(case, drs)
            for case, drs in versions.items()
            for _ in range(self.cases[case])
        ]
        if any(case.gold.notation is Notation.SBN for case in versions):
            return sum(each.f1 for each in counts) / len(counts)
        return total(counts).f1
