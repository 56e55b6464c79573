"""The merger: one DRS and the labelling of its text in, the corrected DRS out."""

from collections.abc import Iterable, Iterator, Set
from itertools import starmap

from ..align.anchors import anchored_tokens
from ..drs import Drs, Notation, Release, problems, roles
from ..drs.conventions import Conventions
from ..errors import DrsRolesError
from ..files import StrPath
from ..lang import DEFAULT_CODE, load_lang
from ..srl.frames import PMB, Labelling
from .alignment.beliefs import has_probabilities
from .calibration import Calibration, default_calibration
from .edits import EDIT_KINDS, RELABEL, REPAIR, ROLE_KINDS, ROLES, STAGES, Edit, Merged
from .inputs.mismatch import is_foreign
from .policies import Review
from .policies.paper import PaperRules
from .policies.weighing import Weighing
from .repairing import repair_with_text
from .rounds import settle
from .settings import Matching, Policy, one_of, some_of


class Merger:
    """Repairs DRSs, and corrects their names, concepts, senses and roles.

    `release` is that of the DRSs; without it, no edit is made that depends on it. `never_insert`
    bars roles, and `edits` lists the kinds of edit to make, in place of the calibration's list.
    `lang` is the code of the texts' language.
    """

    def __init__(
        self,
        policy: str = Policy.EVIDENCE,
        release: str | None = None,
        never_insert: str | Iterable[str] = (),
        calibration: Calibration | StrPath | None = None,
        edits: str | Iterable[str] | None = None,
        matching: str = Matching.AUTO,
        lang: str = DEFAULT_CODE,
    ) -> None:
        self.policy = Policy(one_of(policy, list(Policy), "policy"))
        self.release = Release(one_of(release, list(Release), "release")) if release else None
        self.matching = Matching(one_of(matching, list(Matching), "way of matching"))
        self.lang = load_lang(lang)
        known_roles = roles(Notation.CLAUSES) | roles(Notation.SBN)
        self.never_insert = some_of(never_insert, known_roles, "role")
        if calibration is None:
            calibration = default_calibration(self.lang)
        elif not isinstance(calibration, Calibration):
            calibration = Calibration.load(calibration)
        self.calibration = calibration
        kinds = some_of(calibration.edits if edits is None else edits, (*EDIT_KINDS, ROLES), "edit")
        self.edits = (kinds - {ROLES}).union(ROLE_KINDS) if ROLES in kinds else kinds
        if self.policy is Policy.PAPER:
            self.edits &= {RELABEL}
        self._conventions = {
            notation: Conventions(notation, self.release, self.never_insert)
            for notation in Notation
        }

    def merge(self, drs: Drs, labelling: Labelling) -> Merged:
        return self._merge(drs, labelling, self.edits)

    def merge_all(self, documents: Iterable[tuple[Drs, Labelling]]) -> Iterator[Merged]:
        return starmap(self.merge, documents)

    def stages(self, drs: Drs, labelling: Labelling) -> dict[str, Drs]:
        """For each stage that is on, the DRS with its kinds of edit and those of earlier stages."""
        whole = self.merge(drs, labelling)
        made = {edit.kind for edit in whole.edits}
        results = {}
        kinds: set[str] = set()
        for stage, own in STAGES.items():
            if not self.edits.isdisjoint(own):
                kinds |= self.edits.intersection(own)
                merged = whole if made <= kinds else self._merge(drs, labelling, kinds)
                results[stage] = merged.drs
        return results

    def review(self, drs: Drs, labelling: Labelling, kinds: Set[str]) -> Review | None:
        """The policy for a well-formed DRS, or None if the settings allow it no edit."""
        anchors = {} if self.matching is Matching.CONCEPT else anchored_tokens(drs, labelling)
        if kinds <= {REPAIR} or (self.matching is Matching.TOKEN and not anchors):
            return None
        conventions = self._conventions[drs.notation]
        is_weighable = has_probabilities(labelling)
        if self.policy is Policy.PAPER or (labelling.frames and not is_weighable):
            rules = PaperRules(labelling, anchors, conventions, self.lang)
            return rules if RELABEL in kinds else None
        if is_foreign(drs, labelling, self.lang):
            return None
        # A labeller that finds no role at all is no witness against the DRS's.
        kinds = kinds if is_weighable else kinds - {*ROLE_KINDS}
        return Weighing(labelling, anchors, conventions, self.lang, self.calibration, kinds)

    def _merge(self, drs: Drs, labelling: Labelling, kinds: Set[str]) -> Merged:
        if labelling.label_set != PMB:
            raise DrsRolesError(
                f"the merger needs the PMB's roles, but these frames have {labelling.label_set} "
                'labels; label the texts with labels="pmb" (--labels pmb), which is the default'
            )
        if not (drs.is_dummy or problems(drs, self.release)):
            return self._correct(drs, labelling, kinds)
        repaired, fixes = (
            repair_with_text(drs, labelling, self.lang, self.release)
            if REPAIR in kinds
            else (drs, ())
        )
        if not fixes:
            return Merged(drs, [], ill_formed=True)
        corrected = self._correct(repaired, labelling, kinds)
        return Merged(
            corrected.drs,
            [*map(Edit.of_fix, fixes), *corrected.edits],
            repaired=repaired,
            foreign=corrected.foreign,
        )

    def _correct(self, drs: Drs, labelling: Labelling, kinds: Set[str]) -> Merged:
        review = self.review(drs, labelling, kinds)
        if review is None:
            return Merged(drs, [], foreign=is_foreign(drs, labelling, self.lang))
        return settle(drs, review, self.release)
