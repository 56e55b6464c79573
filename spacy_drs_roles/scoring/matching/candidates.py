"""The ways in which predicted facts might match gold ones, and what each is worth."""

from collections.abc import Sequence
from typing import NamedTuple

from ..facts import Fact, Group

MAX_CANDIDATES = 100_000

Pair = tuple[str, str]  # a predicted variable and a gold one
Candidate = tuple[int, int, tuple[Pair, ...]]  # two facts by index, and the pairs that they need


class Solution(NamedTuple):
    matches: list[tuple[int, int]]  # a predicted fact and a gold one, by index
    mapping: dict[str, str]
    upper_bound: int  # on the number of matches

    @classmethod
    def of(cls, chosen: Sequence[Candidate], upper_bound: int) -> "Solution":
        mapping = {left: right for _, _, pairs in chosen for left, right in pairs}
        return cls([candidate[:2] for candidate in chosen], mapping, upper_bound)


class Weights(NamedTuple):
    """One sum that ranks mappings by matches, then by concepts, then by roles."""

    match: int
    concept: int  # on top of `match`, as is the 1 for a role

    @classmethod
    def of(cls, facts: Sequence[Fact]) -> "Weights":
        groups = [fact.group for fact in facts]
        concept = groups.count(Group.ROLES) + 1
        return cls(concept * (groups.count(Group.CONCEPTS) + 1), concept)

    def by_group(self) -> dict[Group, int]:
        bonuses = {Group.OPERATORS: 0, Group.ROLES: 1, Group.CONCEPTS: self.concept}
        return {group: self.match + bonus for group, bonus in bonuses.items()}

    def worth(self, predicted: Sequence[Fact], solution: Solution) -> int:
        by_group = self.by_group()
        return sum(by_group[predicted[index].group] for index, _ in solution.matches)


def mirrored(variables: tuple[str, ...]) -> tuple[str, ...]:
    """The other order of a symmetric fact's variables."""
    return (*variables[:-2], variables[-1], variables[-2])


def _distinct_labels(facts: Sequence[Fact]) -> list[str]:
    """Number the repeats of a fact, so that under one mapping a fact has one partner at most."""
    labels = []
    repeats: dict[tuple[str, tuple[str, ...]], int] = {}
    for fact in facts:
        label, variables = fact.label, fact.variables
        key = label, (variables[0], *sorted(variables[1:])) if fact.symmetric else variables
        repeats[key] = count = repeats.get(key, 0) + 1
        labels.append(label if count == 1 else f"{label}\n{count}")
    return labels


def find_candidates(predicted: Sequence[Fact], gold: Sequence[Fact]) -> list[Candidate] | None:
    """Every candidate, or None if there are too many."""
    by_label: dict[str, list[tuple[int, tuple[str, ...]]]] = {}
    for index, label in enumerate(_distinct_labels(gold)):
        variables = gold[index].variables
        orders = by_label.setdefault(label, [])
        orders.append((index, variables))
        if gold[index].symmetric and variables[-1] != variables[-2]:
            orders.append((index, mirrored(variables)))
    partners = [by_label.get(label, ()) for label in _distinct_labels(predicted)]
    if sum(map(len, partners)) > MAX_CANDIDATES:
        return None
    return [
        (index, partner, tuple(zip(predicted[index].variables, variables)))  # noqa: B905 (for speed)
        for index, orders in enumerate(partners)
        for partner, variables in orders
    ]
