"""The ways in which predicted facts might match gold ones, and what each is worth."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from ..facts import Fact, Group
from .places import places_by_context, places_by_order

Pair = tuple[str, str]  # a predicted variable and a gold one
Candidate = tuple[int, int, tuple[Pair, ...]]  # two facts by index, and the pairs that they need
_Partner = tuple[int, tuple[str, ...]]  # a gold fact's index and variables


class Solution(NamedTuple):
    matches: list[tuple[int, int]]  # a predicted fact and a gold one, by index
    mapping: dict[str, str]
    upper_bound: int  # on the number of matches

    @classmethod
    def of(cls, chosen: Sequence[Candidate], upper_bound: int) -> Solution:
        mapping = {left: right for _, _, pairs in chosen for left, right in pairs}
        return cls([candidate[:2] for candidate in chosen], mapping, upper_bound)


class Weights(NamedTuple):
    """One sum that ranks mappings by matches, then by concepts, then by roles."""

    match: int
    concept: int  # on top of `match`, as is the 1 for a role

    @classmethod
    def of(cls, facts: Sequence[Fact]) -> Weights:
        groups = [fact.group for fact in facts]
        concept = groups.count(Group.ROLES) + 1
        # With the bonuses far below a match, a bound on the sum is a close bound on the matches.
        return cls(16 * concept * (groups.count(Group.CONCEPTS) + 1), concept)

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


def _partners(predicted: Sequence[Fact], gold: Sequence[Fact]) -> list[Sequence[_Partner]]:
    """For each predicted fact, the gold ones with its label, in their order."""
    by_label: dict[str, list[_Partner]] = {}
    for index, label in enumerate(_distinct_labels(gold)):
        variables = gold[index].variables
        orders = by_label.setdefault(label, [])
        orders.append((index, variables))
        if gold[index].symmetric and variables[-1] != variables[-2]:
            orders.append((index, mirrored(variables)))
    return [by_label.get(label, ()) for label in _distinct_labels(predicted)]


def _candidates(predicted: Sequence[Fact], partners: list[Sequence[_Partner]]) -> list[Candidate]:
    return [
        (index, partner, tuple(zip(predicted[index].variables, variables, strict=False)))
        for index, orders in enumerate(partners)
        for partner, variables in orders
    ]


def find_candidates(
    predicted: Sequence[Fact], gold: Sequence[Fact], limit: int
) -> list[Candidate] | None:
    """Every candidate, or None if there are more than `limit`."""
    partners = _partners(predicted, gold)
    return _candidates(predicted, partners) if sum(map(len, partners)) <= limit else None


def nearby_candidates(
    predicted: Sequence[Fact], gold: Sequence[Fact], reach: int
) -> list[Candidate]:
    """For each fact, the `reach` partners on either side of where it should stand in the gold."""
    ours, theirs = [fact.label for fact in predicted], [fact.label for fact in gold]
    guesses = places_by_order(ours, theirs), *places_by_context(ours, theirs)
    nearby: list[Sequence[_Partner]] = []
    for partners, *places in zip(_partners(predicted, gold), *guesses, strict=True):
        chosen: set[_Partner] = set()
        for place in places:
            middle = bisect_left(partners, (place, ()))
            first = max(0, min(middle - reach, len(partners) - 2 * reach))
            chosen.update(partners[first : first + 2 * reach])
        nearby.append(sorted(chosen))
    return _candidates(predicted, nearby)
