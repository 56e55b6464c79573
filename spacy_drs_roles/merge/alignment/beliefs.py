"""The labeller's probabilities, by pair of words."""

from collections.abc import Iterable

from ...drs.inverses import orient
from ...srl.frames import Labelling, ScoredPair


class Beliefs:
    """Each role is filed in one direction, so AttributeOf(a, b) adds to Attribute(b, a)."""

    def __init__(self, pairs: Iterable[ScoredPair], words: int) -> None:
        self.roles: dict[tuple[int, int], dict[str, float]] = {}
        self.inverses: set[tuple[str, int, int]] = set()  # given mainly as RoleOf
        # The probability of any role between two words, in either direction.
        self.linked: list[dict[int, float]] = [{} for _ in range(words)]
        for pair in pairs:
            self._add(*pair)

    def _add(self, predicate: int, head: int, labels: Iterable[tuple[str, float]]) -> None:
        total = self.linked[predicate].get(head, 0.0)
        for label, probability in labels:
            role, is_inverse = orient(label)
            pair = (head, predicate) if is_inverse else (predicate, head)
            roles = self.roles.get(pair)
            if roles is None:
                roles = self.roles[pair] = {}
            so_far = roles.get(role, 0.0)
            if probability > so_far:
                if is_inverse:
                    self.inverses.add((role, *pair))
                elif so_far:
                    self.inverses.discard((role, *pair))
            so_far += probability
            roles[role] = so_far if so_far < 1.0 else 1.0
            total += probability
        self.linked[predicate][head] = self.linked[head][predicate] = min(1.0, total)


def has_probabilities(labelling: Labelling) -> bool:
    scores = [argument.score for frame in labelling.frames for argument in frame.arguments]
    return None not in scores and bool(scores or labelling.candidates)
