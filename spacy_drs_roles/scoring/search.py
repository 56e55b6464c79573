"""Branch and bound over pairs of variables, which settles nearly every document.

A set of candidates is an integer with one bit for each.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .candidates import Candidate, Pair, Solution, Weights
from .facts import Fact, Group


class _Choice(NamedTuple):
    """A pair of variables, with the candidates that bear on it."""

    users: int  # need this pair
    rivals: int  # need another partner for one of the two variables
    owned: int  # users whose facts are about this pair; each candidate has one owner
    predicted: str
    gold: str


def _choices(candidates: Sequence[Candidate]) -> list[_Choice]:
    users: dict[Pair, int] = {}
    owned: dict[Pair, int] = {}
    bit = 1
    for _, _, pairs in candidates:
        for pair in pairs:
            users[pair] = users.get(pair, 0) | bit
        owned[pair] = owned.get(pair, 0) | bit
        bit <<= 1
    rows: dict[str, int] = {}
    columns: dict[str, int] = {}
    clashes = 0  # candidates that need two partners for one variable
    for (left, right), mask in users.items():
        row, column = rows.get(left, 0), columns.get(right, 0)
        clashes |= (row | column) & mask
        rows[left], columns[right] = row | mask, column | mask
    return [
        _Choice(
            mask & ~clashes,
            (rows[pair[0]] | columns[pair[1]]) & ~mask,
            owned.get(pair, 0) & ~clashes,
            *pair,
        )
        for pair, mask in users.items()
    ]


def search(
    predicted: Sequence[Fact], candidates: Sequence[Candidate], start: Solution, steps: int
) -> tuple[Solution, bool]:
    """Improve on `start` within `steps` visits to pairs, and say whether nothing is better."""
    choices = _choices(candidates)
    everything = sum(choice.owned for choice in choices)
    weights = match, concept = Weights.of(predicted)
    concepts, roles = (
        sum(1 << bit for bit, one in enumerate(candidates) if predicted[one[0]].group is group)
        for group in (Group.CONCEPTS, Group.ROLES)
    )

    @lru_cache(maxsize=1 << 14)
    def worth(mask: int) -> int:
        bonus = concept * (mask & concepts).bit_count() + (mask & roles).bit_count()
        return match * mask.bit_count() + bonus

    best, best_worth = start, weights.worth(predicted, start)
    stack = [(everything, choices)]
    while stack and steps > 0:
        alive, choices = stack.pop()
        steps -= len(choices)
        choices = [choice for choice in choices if choice[0] & alive]
        # A variable has one partner, so it earns no more than its best pair owns.
        gains = [worth(choice[2] & alive) for choice in choices]
        rows: dict[str, int] = {}
        columns: dict[str, int] = {}
        for gain, (_, _, _, left, right) in zip(gains, choices, strict=True):
            if gain >= rows.get(left, 0):
                rows[left] = gain
            if gain >= columns.get(right, 0):
                columns[right] = gain
        row_slack = sum(rows.values()) - best_worth
        column_slack = sum(columns.values()) - best_worth
        if row_slack <= 0 or column_slack <= 0:
            continue
        hopeless, branch, support = 0, None, 0
        for gain, choice in zip(gains, choices, strict=True):
            users, rivals, _, left, right = choice
            if rows[left] - gain >= row_slack or columns[right] - gain >= column_slack:
                hopeless |= users
            elif rivals & alive and (count := (users & alive).bit_count()) > support:
                branch, support = choice, count
        if hopeless:
            stack.append((alive & ~hopeless, choices))
        elif branch:
            stack += (alive & ~branch.users, choices), (alive & ~branch.rivals, choices)
        else:
            bits = zip(candidates, f"{alive:b}"[::-1], strict=False)
            best = Solution.of([one for one, bit in bits if bit == "1"], start.upper_bound)
            best_worth = worth(alive)
    return (best, False) if stack else (best._replace(upper_bound=len(best.matches)), True)
