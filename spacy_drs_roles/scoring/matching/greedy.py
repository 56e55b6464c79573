"""Quick mappings, which are the best ones if no label could match more often."""

from collections.abc import Mapping, Sequence

from ..facts import Fact
from .candidates import Solution, mirrored

_PARTNERS_TO_TRY = 64  # keeps the time linear


def match_greedily(predicted: Sequence[Fact], gold: Sequence[Fact]) -> Solution:
    """Give each fact the first partner that fits, starting with the facts that have fewest."""
    waiting: dict[str, list[int]] = {}
    for partner, fact in enumerate(gold):
        waiting.setdefault(fact.label, []).append(partner)
    by_label: dict[str, list[int]] = {}
    for index, fact in enumerate(predicted):
        if fact.label in waiting:
            by_label.setdefault(fact.label, []).append(index)

    mapping: dict[str, str] = {}
    taken: set[str] = set()

    def extend(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
        size = len(mapping)
        for left, right in zip(ours, theirs):  # noqa: B905 (`strict` is slow, and labels fix arity)
            if left in mapping:
                if mapping[left] == right:
                    continue
            elif right not in taken:
                mapping[left] = right
                taken.add(right)
                continue
            while len(mapping) > size:
                taken.remove(mapping.popitem()[1])
            return False
        return True

    matches, most = [], 0
    for label in sorted(by_label, key=lambda label: len(by_label[label]) + len(waiting[label])):
        indices, partners = by_label[label], waiting[label]
        most += min(len(indices), len(partners))
        for index in indices:
            fact = predicted[index]
            ours = fact.variables
            for partner in partners[:_PARTNERS_TO_TRY]:
                theirs = gold[partner].variables
                if extend(ours, theirs) or (fact.symmetric and extend(ours, mirrored(theirs))):
                    matches.append((index, partner))
                    partners.remove(partner)
                    break
    return Solution(matches, mapping, most)


def match_by_name(predicted: Sequence[Fact], gold: Sequence[Fact]) -> Solution | None:
    """Map each variable to its namesake, if that leaves no label unmatched on both sides."""
    waiting = {fact[:2]: partner for partner, fact in enumerate(gold)}
    if len(waiting) < len(gold):
        return None
    matches = []
    unmatched = set()
    names: list[str] = []
    for index, fact in enumerate(predicted):
        if (partner := waiting.pop(fact[:2], None)) is None:
            unmatched.add(fact.label)
        else:
            matches.append((index, partner))
            names += fact.variables
    if not unmatched.isdisjoint([label for label, _ in waiting]):
        return None
    return Solution(matches, dict(zip(names, names)), len(matches))  # noqa: B905


def match_under(
    mapping: Mapping[str, str], predicted: Sequence[Fact], gold: Sequence[Fact], upper_bound: int
) -> Solution:
    """The matches that a given mapping makes."""
    waiting: dict[tuple[str, tuple[str, ...]], list[int]] = {}
    for partner in reversed(range(len(gold))):
        waiting.setdefault(gold[partner][:2], []).append(partner)
    matches = []
    helpful: dict[str, str] = {}
    for index, fact in enumerate(predicted):
        mapped = tuple(mapping.get(variable, "") for variable in fact.variables)
        partners = waiting.get((fact.label, mapped))
        if not partners and fact.symmetric:
            partners = waiting.get((fact.label, mirrored(mapped)))
        if partners:
            matches.append((index, partners.pop()))
            helpful.update(zip(fact.variables, mapped, strict=True))
    return Solution(matches, helpful, upper_bound)
