"""The score of one DRS against its gold."""

from operator import attrgetter, eq
from typing import Any, NamedTuple

from ..drs import Drs, Notation, Problem, Release, problems
from ..errors import InputError
from .counts import Counts
from .facts import Fact
from .matching import DEFAULT_BUDGET, Budget, best_match
from .matching.greedy import match_by_name
from .modes import facts_of
from .reference_scorers import COUNTERS_DUMMY

_CONTENT = attrgetter("box", "name", "args")


class DocumentScore(NamedTuple):
    counts: Counts
    upper_bound: int  # no mapping matches more
    mapping: dict[str, str]  # from predicted variables to gold ones, where they help to match
    predicted_facts: list[Fact]
    gold_facts: list[Fact]
    matches: list[tuple[int, int]]  # indices into the two lists of facts
    fault: Problem | None = None  # why the prediction is ill-formed
    gold_fault: Problem | None = None

    @property
    def is_optimal(self) -> bool:
        return self.counts.matched == self.upper_bound

    @property
    def matched_clauses(self) -> set[int]:
        """The indices of the predicted DRS's clauses that are right."""
        clauses = (self.predicted_facts[index].clause for index, _ in self.matches)
        return {clause for clause in clauses if clause is not None}

    def unmatched(self) -> tuple[list[Fact], list[Fact]]:
        """The facts without a match: the predicted ones, and the gold ones."""
        ours, theirs = ({match[side] for match in self.matches} for side in (0, 1))
        return (
            [fact for index, fact in enumerate(self.predicted_facts) if index not in ours],
            [fact for index, fact in enumerate(self.gold_facts) if index not in theirs],
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.counts.to_dict(),
            "upper_bound": self.upper_bound,
            "ill_formed": self.fault and self.fault.cause,
            "ill_formed_gold": self.gold_fault and self.gold_fault.cause,
        }


def score_drs(
    predicted: Drs,
    gold: Drs,
    release: Release | None = None,
    budget: Budget = DEFAULT_BUDGET,
    *,
    strict: bool = False,
) -> DocumentScore:
    """Count as Counter does for clauses, and for SBN as the PMB's evaluator does, or `strict`ly.

    With a `release`, a predicted clause that it lacks makes the DRS ill-formed, unless the
    gold is of another release itself.
    """
    if predicted.notation is not gold.notation and predicted.clauses and gold.clauses:
        raise InputError(
            f"this DRS is in {predicted.notation}, but its gold is in {gold.notation}",
            predicted.path,
            predicted.line,
        )
    is_sbn = (gold if gold.clauses else predicted).notation is Notation.SBN
    gold_fault = next(iter(problems(gold, release)), None)
    if gold_fault and release and not problems(gold):
        gold_fault = release = None
    stand_in = [] if is_sbn else [COUNTERS_DUMMY]
    theirs = stand_in if gold_fault else facts_of(gold, strict)
    # Good parsers get half of their documents right, and SBN leaves no choice of variables.
    if is_sbn and not gold_fault and _is_copy(predicted, gold):
        return _perfect(theirs)
    fault = next(iter(problems(predicted, release)), None)
    ours = stand_in if fault else facts_of(predicted, strict)
    if fault or gold_fault:
        counts = Counts() if is_sbn else Counts(0, len(ours), len(theirs))
        return DocumentScore(counts, 0, {}, ours, theirs, [], fault, gold_fault)
    # SBN numbers its variables by position, so most predictions name them as the gold does.
    solution = match_by_name(ours, theirs) if is_sbn else None
    matches, mapping, upper_bound = solution or best_match(ours, theirs, budget)
    counts = Counts(len(matches), len(ours), len(theirs))
    return DocumentScore(counts, upper_bound, mapping, ours, theirs, matches)


def _is_copy(predicted: Drs, gold: Drs) -> bool:
    if predicted.faults or len(predicted.clauses) != len(gold.clauses):
        return False
    # Whole clauses are quicker to compare, but have their places in the file.
    return predicted.clauses == gold.clauses or all(
        map(eq, map(_CONTENT, predicted.clauses), map(_CONTENT, gold.clauses))
    )


def _perfect(facts: list[Fact]) -> DocumentScore:
    size = len(facts)
    mapping = {one[0]: one[0] for fact in facts if len(one := fact.variables) == 1}
    matches = list(enumerate(range(size)))
    return DocumentScore(Counts(size, size, size), size, mapping, facts, facts, matches)
