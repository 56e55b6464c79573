"""What merging did to each document of a parser's output."""

from itertools import pairwise, starmap, zip_longest
from typing import NamedTuple

from ...drs import Drs, Release
from ...merge import STAGES, Edit, Merged, Merger
from ...scoring import DocumentScore, score_drs
from ...srl.frames import Labelling
from .effects import Effect, edit_effects
from .gold_roles import gold_roles
from .mistakes import Judgement, judge


class Verdict(NamedTuple):
    """A document against its gold."""

    gold: Drs
    before: DocumentScore
    after: DocumentScore
    stages: dict[str, DocumentScore]  # after each stage of the merger that is on
    effects: list[Effect]  # one for each edit
    judgements: list[Judgement]  # of the labeller's roles

    def stage_effects(self) -> dict[str, Effect]:
        steps = pairwise(score.counts for score in (self.before, *self.stages.values()))
        return dict(zip(self.stages, starmap(Effect.between, steps), strict=True))


class ReportEntry(NamedTuple):
    """A document, and what merging did to it."""

    number: int
    parsed: Drs
    labelling: Labelling
    merged: Merged
    verdict: Verdict | None = None

    @property
    def name(self) -> str:
        return self.parsed.id or (self.verdict and self.verdict.gold.id) or str(self.number)

    @property
    def status(self) -> str:
        if self.merged.ill_formed:
            return "dummy" if self.parsed.is_dummy else "ill-formed"
        if not self.merged.edits:
            return "unchanged"
        if not self.verdict:
            return "edited"
        return Effect.between(self.verdict.before.counts, self.verdict.after.counts)

    @property
    def statuses(self) -> list[str]:
        return [self.status, *["repaired"] * bool(self.merged.repaired)]

    def judged_edits(self) -> list[tuple[Edit, Effect | None]]:
        effects = self.verdict.effects if self.verdict else ()
        return list(zip_longest(self.merged.edits, effects))


class Analyst(NamedTuple):
    """Merges documents, and checks them against their gold."""

    merger: Merger
    gold_release: Release | None
    strict: bool

    def entry(
        self, number: int, parsed: Drs, labelling: Labelling, gold: Drs | None
    ) -> ReportEntry:
        merged = self.merger.merge(parsed, labelling)
        verdict = gold and self._verdict(parsed, labelling, merged, gold)
        return ReportEntry(number, parsed, labelling, merged, verdict)

    @property
    def stages(self) -> list[str]:
        """Those that are on."""
        return [stage for stage, kinds in STAGES.items() if self.merger.edits.intersection(kinds)]

    def _verdict(self, parsed: Drs, labelling: Labelling, merged: Merged, gold: Drs) -> Verdict:
        scores: dict[str, DocumentScore] = {}

        def score(drs: Drs) -> DocumentScore:
            if drs.source not in scores:
                scores[drs.source] = score_drs(drs, gold, self.gold_release, strict=self.strict)
            return scores[drs.source]

        stages = dict.fromkeys(self.stages, parsed)
        if merged.edits:
            stages = self.merger.stages(parsed, labelling)
        before = score(parsed)
        answers = (
            None
            if before.gold_fault
            else gold_roles(gold, labelling, self.gold_release, self.merger.lang)
        )
        return Verdict(
            gold,
            before,
            score(merged.drs),
            {stage: score(drs) for stage, drs in stages.items()},
            edit_effects(parsed, merged, score),
            judge(labelling, answers, self.merger.lang) if answers else [],
        )
