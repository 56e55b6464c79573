"""The merger: one DRS and the labelling of its text in, the corrected DRS out."""

from collections.abc import Iterable, Iterator
from itertools import starmap

from ..drs import Drs, Notation, Release, problems, roles
from ..files import StrPath
from ..srl.frames import Labelling
from .alignment.anchors import anchored_tokens
from .calibration import Calibration, default_calibration
from .conventions import Conventions
from .edits import EDIT_KINDS, RELABEL, Merged
from .policies import Review
from .policies.beliefs import has_probabilities
from .policies.paper import PaperRules
from .policies.weighing import Weighing
from .rounds import settle
from .settings import Matching, Policy, one_of, some_of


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
        if not self.accepts(drs):
            return Merged(drs, [], ill_formed=True)
        review = self.review(drs, labelling)
        return settle(drs, review, self.release) if review else Merged(drs, [])

    def merge_all(self, documents: Iterable[tuple[Drs, Labelling]]) -> Iterator[Merged]:
        return starmap(self.merge, documents)

    def accepts(self, drs: Drs) -> bool:
        """Whether the DRS is well-formed, and no dummy."""
        return not (drs.is_dummy or problems(drs, self.release))

    def review(self, drs: Drs, labelling: Labelling) -> Review | None:
        """The policy for a well-formed DRS, or None if the settings allow it no edit."""
        anchors = {} if self.matching is Matching.CONCEPT else anchored_tokens(drs, labelling)
        if self.matching is Matching.TOKEN and not anchors:
            return None
        conventions = self._conventions[drs.notation]
        if self.policy is Policy.EVIDENCE and has_probabilities(labelling):
            return Weighing(labelling, anchors, conventions, self.calibration, self.edits)
        return PaperRules(labelling, anchors, conventions) if RELABEL in self.edits else None
