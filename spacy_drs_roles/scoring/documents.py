"""The score of one DRS against its gold."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from operator import attrgetter, eq
from typing import Any, NamedTuple

from ..drs import Drs, Notation, Problem, Release, problems
from ..errors import InputError
from .counts import Counts
from .facts import Fact, Group, facts_of
from .matching import DEFAULT_BUDGET, Budget, best_match
from .matching.greedy import match_by_name

_CONTENT = attrgetter("box", "name", "args")
_DUMMY = Fact("", (), Group.CONCEPTS, "dummy")
_SBN = Notation.SBN

# Whether a pair is SBN, whether the prediction copies the gold, and why each is ill-formed.
_Verdict = tuple[bool, bool, Problem | None, Problem | None]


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

    With a `release`, a predicted clause that it lacks makes the DRS ill-formed, unless the
    gold is of another release itself.
    """
    return score_batch([(predicted, gold)], release, budget)[0]


def score_batch(
    pairs: Sequence[tuple[Drs, Drs]], release: Release | None, budget: Budget
) -> list[DocumentScore]:
    """One stage at a time, which keeps each stage's code in the processor's caches."""
    verdicts = [_judge(predicted, gold, release) for predicted, gold in pairs]
    facts = list(map(_facts_of_pair, pairs, verdicts))
    return list(map(_match, facts, verdicts, repeat(budget)))


def _judge(predicted: Drs, gold: Drs, release: Release | None) -> _Verdict:
    if predicted.notation is not gold.notation and predicted.clauses and gold.clauses:
        raise InputError(
            f"this DRS is in {predicted.notation}, but its gold is in {gold.notation}",
            predicted.path,
            predicted.line,
        )
    is_sbn = (gold if gold.clauses else predicted).notation is _SBN
    gold_faults = problems(gold, release)
    if gold_faults and release and not problems(gold):
        gold_faults, release = [], None
    # Good parsers get half of their documents right, and SBN leaves no choice of variables.
    if is_sbn and not gold_faults and _is_copy(predicted, gold):
        return is_sbn, True, None, None
    faults = problems(predicted, release)
    return is_sbn, False, faults[0] if faults else None, gold_faults[0] if gold_faults else None


def _facts_of_pair(pair: tuple[Drs, Drs], verdict: _Verdict) -> tuple[list[Fact], list[Fact]]:
    is_sbn, is_copy, fault, gold_fault = verdict
    stand_in = [] if is_sbn else [_DUMMY]
    theirs = stand_in if gold_fault else facts_of(pair[1])
    return theirs if is_copy else stand_in if fault else facts_of(pair[0]), theirs


def _match(
    facts: tuple[list[Fact], list[Fact]], verdict: _Verdict, budget: Budget
) -> DocumentScore:
    ours, theirs = facts
    is_sbn, is_copy, fault, gold_fault = verdict
    if is_copy:
        return _perfect(theirs)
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
    counts, matches = _all_matched(len(facts))
    mapping = {one[0]: one[0] for fact in facts if len(one := fact.variables) == 1}
    return DocumentScore(counts, len(facts), mapping, facts, facts, matches.copy())


@lru_cache(maxsize=1 << 7)
def _all_matched(size: int) -> tuple[Counts, list[tuple[int, int]]]:
    return Counts(size, size, size), list(enumerate(range(size)))
