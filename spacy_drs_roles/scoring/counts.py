"""Counts of matches, and the scores that follow from them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple


class Counts(NamedTuple):
    matched: int = 0
    predicted: int = 0
    gold: int = 0

    @property
    def precision(self) -> float:
        return self.matched / self.predicted if self.matched else 0.0

    @property
    def recall(self) -> float:
        return self.matched / self.gold if self.matched else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.matched / (self.predicted + self.gold) if self.matched else 0.0

    def to_dict(self) -> dict[str, float]:
        return {**self._asdict(), "precision": self.precision, "recall": self.recall, "f1": self.f1}


def total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


def tally(
    matched: Iterable[str], predicted: Iterable[str], gold: Iterable[str], alike: Iterable[str] = ()
) -> dict[str, Counts]:
    """Counts for each name, the most frequent in the gold first. `alike` adds to all three."""
    shared = Counter(alike)
    hits, guesses, answers = (Counter(names) + shared for names in (matched, predicted, gold))
    names = sorted(guesses | answers, key=lambda name: (-answers[name], name))
    return {name: Counts(hits[name], guesses[name], answers[name]) for name in names}
