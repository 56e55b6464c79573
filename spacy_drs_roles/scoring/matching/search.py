"""Branch and bound over pairs of variables, which settles nearly every document.

A set of candidates is an integer with one bit for each.
"""

from collections.abc import Sequence
from functools import lru_cache

from ..facts import Fact, Group
from .candidates import Candidate, Pair, Solution, Weights

# A pair of variables, with the candidates that bear on it:
# - users need this pair;
# - rivals need another partner for one of the two variables;
# - it owns the users whose facts are about it, so each candidate has one owner.
_Choice = tuple[int, int, int, str, str]  # users, rivals, owned, and the pair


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
    sound = ~clashes
    return [
        (
            mask & sound,
            (rows[left] | columns[right]) & ~mask,
            owned.get((left, right), 0) & sound,
            left,
            right,
        )
        for (left, right), mask in users.items()
    ]


def search(
    predicted: Sequence[Fact], candidates: Sequence[Candidate], start: Solution, steps: int
) -> tuple[Solution, bool]:
    """Improve on `start` within `steps` visits to pairs, and say whether nothing is better."""
    choices = _choices(candidates)
    everything = sum(choice[2] for choice in choices)
    weights = match, concept = Weights.of(predicted)
    # A fact's candidates are neighbours. The last one's bit stands for the fact.
    last_bits = {one[0]: 1 << bit for bit, one in enumerate(candidates)}
    by_group = dict.fromkeys(Group, 0)
    for index, bit in last_bits.items():
        by_group[predicted[index].group] |= bit
    concepts, roles = by_group[Group.CONCEPTS], by_group[Group.ROLES]
    lasts = sum(by_group.values())
    others = (1 << len(candidates)) - 1 - lasts

    @lru_cache(maxsize=1 << 14)
    def worth(mask: int) -> int:
        # A fact matches once, however many candidates it has: any of them carries into its bit.
        facts = ((mask & others) + others | mask) & lasts
        bonus = concept * (facts & concepts).bit_count() + (facts & roles).bit_count()
        return match * facts.bit_count() + bonus

    best, best_worth = start, weights.worth(predicted, start)
    stack = [(everything, choices)]
    while stack and steps > 0:
        alive, choices = stack.pop()
        steps -= len(choices)
        choices = [choice for choice in choices if choice[0] & alive]
        # A variable has one partner, so it earns no more than its best pair owns.
        gains = []
        rows: dict[str, int] = {}
        columns: dict[str, int] = {}
        for _, _, owned, left, right in choices:
            gains.append(gain := worth(owned & alive))
            if gain >= rows.get(left, 0):
                rows[left] = gain
            if gain >= columns.get(right, 0):
                columns[right] = gain
        row_slack = sum(rows.values()) - best_worth
        column_slack = sum(columns.values()) - best_worth
        if row_slack <= 0 or column_slack <= 0:
            continue
        hopeless, branch, support = 0, None, 0
        for gain, (users, rivals, _, left, right) in zip(gains, choices, strict=True):
            if rows[left] - gain >= row_slack or columns[right] - gain >= column_slack:
                hopeless |= users
            elif rivals & alive and (count := (users & alive).bit_count()) > support:
                branch, support = (users, rivals), count
        if hopeless:
            stack.append((alive & ~hopeless, choices))
        elif branch:
            stack += [(alive & ~dropped, choices) for dropped in branch]
        else:
            bits = zip(candidates, f"{alive:b}"[::-1], strict=False)
            best = Solution.of([one for one, bit in bits if bit == "1"], start.upper_bound)
            best_worth = worth(alive)
    return (best, False) if stack else (best._replace(upper_bound=len(best.matches)), True)
