"""Whether each edit helped or harmed its document's F1."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import pairwise

from ...drs import Drs
from ...merge import Merged, replay
from ...merge.edits import REPAIR
from ...scoring import Counts, DocumentScore

# Scoring a DRS anew after each edit takes quadratic time.
MOST_CLAUSES_TO_RESCORE = 100

Scorer = Callable[[Drs], DocumentScore]


class Effect(StrEnum):
    HELPED = "helped"
    HARMED = "harmed"
    NEUTRAL = "no effect"

    @classmethod
    def between(cls, before: Counts, after: Counts) -> Effect:
        if after.f1 == before.f1:
            return cls.NEUTRAL
        return cls.HELPED if after.f1 > before.f1 else cls.HARMED


def edit_effects(parsed: Drs, merged: Merged, score: Scorer) -> list[Effect]:
    """One for each edit. A DRS's repairs count together, since it scores 0 until the last."""
    start = merged.repaired or parsed
    repairs = sum(edit.kind == REPAIR for edit in merged.edits)
    effects = [Effect.between(score(parsed).counts, score(start).counts)] * repairs
    if len(start.clauses) > MOST_CLAUSES_TO_RESCORE:
        return [*effects, *_by_own_clauses(start, merged, score)]
    counts = [score(drs).counts for drs in (start, *replay(parsed, merged)[repairs:])]
    return [*effects, *(Effect.between(*step) for step in pairwise(counts))]


def _by_own_clauses(start: Drs, merged: Merged, score: Scorer) -> Iterator[Effect]:
    """By whether the clauses that an edit removed were right, and those that it wrote are."""
    were_right, are_right = (
        {(drs.clauses[i].name, *drs.clauses[i].args) for i in score(drs).matched_clauses}
        for drs in (start, merged.drs)
    )
    matched, predicted, gold = before = score(start).counts
    for edit in merged.edits:
        if edit.kind != REPAIR:
            won = len(are_right.intersection(edit.after)) - len(
                were_right.intersection(edit.before)
            )
            added = len(edit.after) - len(edit.before)
            yield Effect.between(before, Counts(matched + won, predicted + added, gold))
