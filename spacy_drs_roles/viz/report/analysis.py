"""What merging did to each document of a parser's output."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import pairwise, zip_longest
from typing import NamedTuple

from ...drs import Change, Drs, Kind, Link, Release, apply_changes
from ...lang import Lang
from ...merge import Edit, Merged
from ...scoring import DocumentScore, score_drs
from ...srl.frames import Labelling
from .gold_roles import gold_roles
from .mistakes import Judgement, judge


class Effect(StrEnum):
    HELPED = "helped"
    HARMED = "harmed"
    NEUTRAL = "no effect"


class Verdict(NamedTuple):
    """A document against its gold."""

    gold: Drs
    before: DocumentScore
    after: DocumentScore
    effects: list[Effect]  # one for each edit
    judgements: list[Judgement]  # of the labeller's roles


class Review(NamedTuple):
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
        return _effect(self.verdict.before, self.verdict.after)

    def judged_edits(self) -> list[tuple[Edit, Effect | None]]:
        effects = self.verdict.effects if self.verdict else ()
        return list(zip_longest(self.merged.edits, effects))


def check_against_gold(document: Review, gold: Drs, release: Release | None, lang: Lang) -> Review:
    """Score the document after each of its edits, and compare the labeller with the gold."""
    scores = [score_drs(drs, gold, release) for drs in _stages(document)]
    effects = [_effect(*step) for step in pairwise(scores)]
    answers = None if scores[0].gold_fault else gold_roles(gold, document.labelling, release)
    judgements = judge(document.labelling, answers, lang) if answers else []
    return document._replace(verdict=Verdict(gold, scores[0], scores[-1], effects, judgements))


def _stages(document: Review) -> Iterator[Drs]:
    drs = document.parsed
    yield drs
    for edit in document.merged.edits[:-1]:
        clauses = {Link(c.name, *c.args): c for c in drs.clauses if c.kind is Kind.ROLE}
        steps = zip_longest(map(clauses.get, edit.before), edit.after)
        drs = apply_changes(drs, [Change(*step) for step in steps])
        yield drs
    if document.merged.edits:
        yield document.merged.drs


def _effect(before: DocumentScore, after: DocumentScore) -> Effect:
    if after.counts.f1 == before.counts.f1:
        return Effect.NEUTRAL
    return Effect.HELPED if after.counts.f1 > before.counts.f1 else Effect.HARMED
