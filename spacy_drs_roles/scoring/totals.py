"""The score of a parser's whole output."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from ..drs import Drs, Notation, Release, infer_release, pair_drss
from ..errors import InputError
from .counts import Counts, tally, total
from .documents import DocumentScore, score_drs
from .facts import Fact, Group
from .matching import DEFAULT_BUDGET, Budget
from .modes import Mode
from .significance import Difference, paired_differences

_DOCUMENTS_TO_INFER = 200


class Score(NamedTuple):
    notation: Notation
    documents: list[DocumentScore]
    strict: bool = False

    @property
    def mode(self) -> Mode:
        return Mode.of(self.notation, self.strict)

    @property
    def counts(self) -> Counts:
        return total(document.counts for document in self.documents)

    @property
    def micro(self) -> Counts:
        """Like `counts`, but SBN that faces an ill-formed DRS counts as unmatched."""
        return total(
            Counts(len(one.matches), len(one.predicted_facts), len(one.gold_facts))
            for one in self.documents
        )

    @property
    def precision(self) -> float:
        return self._average(lambda counts: counts.precision)

    @property
    def recall(self) -> float:
        return self._average(lambda counts: counts.recall)

    @property
    def f1(self) -> float:
        """The figure that the field reports: micro F1 for clauses, the documents' mean for SBN."""
        return self._average(lambda counts: counts.f1)

    @property
    def f1_upper_bound(self) -> float:
        """Equal to `f1` if every document's mapping is proved optimal."""
        best = [
            one._replace(counts=one.counts._replace(matched=one.upper_bound))
            for one in self.documents
        ]
        return Score(self.notation, best).f1

    @property
    def ill_formed(self) -> int:
        return sum(document.fault is not None for document in self.documents)

    @property
    def unproved(self) -> int:
        return sum(not document.is_optimal for document in self.documents)

    def by_group(self) -> dict[str, Counts]:
        return _by_group(self._facts())

    def by_role(self) -> dict[str, Counts]:
        return _by_role(self._facts())

    def to_dict(self) -> dict[str, Any]:
        facts = self._facts()
        return {
            "notation": self.notation.value,
            "mode": self.mode.value,
            "documents": len(self.documents),
            **self.counts._asdict(),
            "precision": self.precision,
            "recall": self.recall,
            "f1": self.f1,
            "micro": self.micro.to_dict(),
            "ill_formed": self.ill_formed,
            "ill_formed_rate": self.ill_formed / max(1, len(self.documents)),
            "ill_formed_gold": sum(one.gold_fault is not None for one in self.documents),
            "unproved": self.unproved,
            "f1_upper_bound": self.f1_upper_bound if self.unproved else self.f1,
            "by_group": {name: counts.to_dict() for name, counts in _by_group(facts).items()},
            "by_role": {name: counts.to_dict() for name, counts in _by_role(facts).items()},
        }

    def _average(self, measure: Callable[[Counts], float]) -> float:
        if self.notation is Notation.SBN and self.documents:
            return sum(measure(one.counts) for one in self.documents) / len(self.documents)
        return measure(self.counts)

    def _facts(self) -> list[list[Fact]]:
        """The matched facts, the predicted and the gold; apart, those of copies of the gold."""
        copies: list[Fact] = []
        others = []
        for one in self.documents:
            if one.matches and one.predicted_facts is one.gold_facts:
                copies += one.gold_facts
            else:
                others.append(one)
        return [
            [one.predicted_facts[index] for one in others for index, _ in one.matches],
            list(chain.from_iterable(one.predicted_facts for one in others)),
            list(chain.from_iterable(one.gold_facts for one in others)),
            copies,
        ]


def _by_group(sides: list[list[Fact]]) -> dict[str, Counts]:
    found = tally(*([one.group for one in facts] for facts in sides))
    return {group.value: found.get(group, Counts()) for group in Group}


def _by_role(sides: list[list[Fact]]) -> dict[str, Counts]:
    roles = Group.ROLES
    return tally(*([one.name for one in facts if one.group is roles] for facts in sides))


def score(
    predicted: Iterable[Drs],
    gold: Iterable[Drs],
    release: Release | None = None,
    budget: Budget = DEFAULT_BUDGET,
    *,
    strict: bool = False,
) -> Score:
    """Score two sequences of DRSs, paired by id or else by position.

    Each gold DRS needs a prediction. To score only those that have one, use `score_pairs`.
    """
    pairing = pair_drss(predicted, gold)
    if missing := pairing.only_gold:
        raise InputError(f"{len(missing)} gold DRSs have no prediction, first {missing[0].id}")
    return score_pairs(pairing.pairs, release, budget, strict=strict)


def score_pairs(
    pairs: Sequence[tuple[Drs, Drs]],
    release: Release | None = None,
    budget: Budget = DEFAULT_BUDGET,
    *,
    strict: bool = False,
) -> Score:
    """Score (predicted, gold) pairs. The release is the gold's unless it is given."""
    notation = next((gold.notation for _, gold in pairs if gold.clauses), Notation.CLAUSES)
    if notation is Notation.CLAUSES:
        release = release or infer_release(gold for _, gold in pairs[:_DOCUMENTS_TO_INFER])
    documents = [score_drs(*pair, release, budget, strict=strict) for pair in pairs]
    return Score(notation, documents, strict)


def compare(runs: Sequence[Score], baselines: Sequence[Score], seed: int = 0) -> Difference:
    """The gain of some runs over others, all scored on the same documents in the same order."""
    return compare_all([(runs, baselines)], seed)[0]


def compare_all(
    comparisons: Sequence[tuple[Sequence[Score], Sequence[Score]]], seed: int = 0
) -> list[Difference]:
    """What `compare` gives for each, in less time."""
    sides = list(chain.from_iterable(comparisons))
    sizes = sorted({len(run.documents) for side in sides for run in side})
    if not all(sides) or len(sizes) > 1 or not sizes[0]:
        raise InputError(f"both sides need scores of the same documents, but have {sizes}")
    if len(modes := sorted({run.mode for side in sides for run in side})) > 1:
        raise InputError(f"scores of different modes cannot be compared: {', '.join(modes)}")
    counts = [[[one.counts for one in run.documents] for run in side] for side in sides]
    pairs = list(zip(counts[::2], counts[1::2], strict=True))
    return paired_differences(pairs, mean_of_documents=modes != [Mode.COUNTER], seed=seed)
