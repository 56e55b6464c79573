"""Where a parser's points went: the gap between its F1 and 1, split by cause."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..drs import Drs
from .causes import Cause, diagnose
from .documents import DocumentScore, score_drs
from .facts import Fact
from .matching import DEFAULT_BUDGET, Budget
from .modes import Mode
from .totals import Score

_DUMMY = "the parser's dummy"


class Loss(NamedTuple):
    """What one cause costs in one document."""

    cause: Cause
    share: float  # of the whole output's F1. Accidents can also be a gain, below 0.
    predicted: Sequence[Fact] = ()  # the facts behind it
    gold: Sequence[Fact] = ()
    kind: str = ""  # of ill-formedness

    @property
    def label(self) -> str:
        """The cause, and for ill-formed output its kind."""
        return f"{self.cause}: {self.kind}" if self.cause is Cause.ILL_FORMED else self.cause


def losses(
    score: Score, pairs: Sequence[tuple[Drs, Drs]], budget: Budget = DEFAULT_BUDGET
) -> list[list[Loss]]:
    """The losses of each (predicted, gold) pair that `score` was made of. They add up to 1 - F1."""
    mode, size = score.mode, sum(score.counts[1:])
    found = []
    for one, pair in zip(score.documents, pairs, strict=True):
        weight = sum(one.counts[1:]) / size if mode is Mode.COUNTER else 1 / len(pairs)
        shares = _document_losses(one, pair, mode, budget)
        found.append([loss._replace(share=weight * loss.share) for loss in shares])
    return found


def over_runs(runs: Sequence[Iterable[Iterable[Loss]]]) -> list[list[Loss]]:
    """The losses of several runs, as shares of their mean F1."""
    return [
        [loss._replace(share=loss.share / len(runs)) for loss in document]
        for run in runs
        for document in run
    ]


def by_cause(documents: Iterable[Iterable[Loss]]) -> dict[Cause, float]:
    totals = dict.fromkeys(Cause, 0.0)
    for document in documents:
        for loss in document:
            totals[loss.cause] += loss.share
    return totals


def _document_losses(
    score: DocumentScore, pair: tuple[Drs, Drs], mode: Mode, budget: Budget
) -> list[Loss]:
    """With shares of the document's own F1."""
    if fault := score.gold_fault or score.fault:
        cause = Cause.ILL_FORMED_GOLD if score.gold_fault else Cause.ILL_FORMED
        return [Loss(cause, 1.0, kind=fault.kind.value)]
    if pair[0].is_dummy and score.counts.f1 < 1:
        return [Loss(Cause.ILL_FORMED, 1 - score.counts.f1, kind=_DUMMY)]
    # The accidents hide some mistakes and add to others, so the mistakes are those found without.
    plain = score_drs(*pair, budget=budget, strict=True) if mode is Mode.EVALUATOR else score
    found = []
    if plain.counts.f1 < 1:
        ours, theirs = diagnose(plain, pair)
        for cause in Cause:
            if size := len(ours[cause]) + len(theirs[cause]):
                share = size / sum(plain.counts[1:])
                found.append(Loss(cause, share, ours[cause], theirs[cause]))
    if difference := plain.counts.f1 - score.counts.f1:
        predicted, gold = map(_in_one_only, score.unmatched(), plain.unmatched())
        found.append(Loss(Cause.ACCIDENTS, difference, predicted, gold))
    return found


def _in_one_only(by_evaluator: list[Fact], strictly: list[Fact]) -> list[Fact]:
    """The facts that only one of the two modes counts as wrong, of those that have a clause."""
    first, second = (
        {fact.clause: fact for fact in facts if fact.clause is not None}
        for facts in (by_evaluator, strictly)
    )
    either = first | second
    return [either[clause] for clause in sorted(first.keys() ^ second.keys())]
