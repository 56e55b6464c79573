"""The score of one DRS against its gold."""

from typing import Any, NamedTuple

from ..drs import Drs, Notation, Problem, Release, problems
from ..errors import InputError
from .counts import Counts
from .facts import Fact, Group, facts_of
from .matching import DEFAULT_BUDGET, Budget, best_match


class DocumentScore(NamedTuple):
    counts: Counts
    upper_bound: int  # no mapping matches more
    mapping: dict[str, str]  # from predicted variables to gold ones, where they help to match
    predicted_facts: list[Fact]
    gold_facts: list[Fact]
    matches: list[tuple[int, int]]  # indices into the two lists of facts
    fault: Problem | None  # why the prediction is ill-formed
    gold_fault: Problem | None

    @property
    def is_optimal(self) -> bool:
        return self.counts.matched == self.upper_bound

    @property
    def matched_clauses(self) -> set[int]:
        """The indices of the predicted DRS's clauses that are right."""
        clauses = (self.predicted_facts[index].clause for index, _ in self.matches)
        return {clause for clause in clauses if clause is not None}

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.counts.to_dict(),
            "upper_bound": self.upper_bound,
            "ill_formed": self.fault and self.fault.cause,
            "ill_formed_gold": self.gold_fault and self.gold_fault.cause,
        }


def score_drs(
    predicted: Drs, gold: Drs, release: Release | None = None, budget: Budget = DEFAULT_BUDGET
) -> DocumentScore:
    """Count as Counter does for clauses, and as the PMB's evaluator does for SBN.

    With a `release`, a predicted clause that it lacks makes the DRS ill-formed.
    """
    if predicted.notation is not gold.notation and predicted.clauses and gold.clauses:
        raise InputError(
            f"this DRS is in {predicted.notation}, but its gold is in {gold.notation}",
            predicted.path,
            predicted.line,
        )
    is_sbn = (gold if gold.clauses else predicted).notation is Notation.SBN
    fault = next(iter(problems(predicted, release)), None)
    gold_fault = next(iter(problems(gold)), None)
    stand_in = [] if is_sbn else [Fact("", (), Group.CONCEPTS, "dummy")]
    ours = stand_in if fault else facts_of(predicted)
    theirs = stand_in if gold_fault else facts_of(gold)
    if fault or gold_fault:
        counts = Counts() if is_sbn else Counts(0, len(ours), len(theirs))
        return DocumentScore(counts, 0, {}, ours, theirs, [], fault, gold_fault)
    try:
        chosen, upper_bound = best_match(ours, theirs, budget)
    except InputError as error:
        raise InputError(error.cause, predicted.path, predicted.line) from None
    return DocumentScore(
        Counts(len(chosen), len(ours), len(theirs)),
        upper_bound,
        {left: right for _, _, pairs in chosen for left, right in pairs},
        ours,
        theirs,
        [candidate[:2] for candidate in chosen],
        None,
        None,
    )
