"""The labeller's probabilities, by pair of words."""

from ..srl.frames import Labelling
from .graph import orient


class Beliefs:
    """Each role is filed in one direction, so AttributeOf(a, b) adds to Attribute(b, a)."""

    def __init__(self, labelling: Labelling) -> None:
        self.roles: dict[tuple[int, int], dict[str, float]] = {}
        self.inverses: set[tuple[str, int, int]] = set()  # given mainly as RoleOf
        # The probability of any role between two words, in either direction.
        self.linked: list[dict[int, float]] = [{} for _ in labelling.tokens]
        for predicate, arguments in labelling.frames:
            for argument in arguments:
                self._add(predicate, argument.head, argument.label, argument.score or 0.0)
                for label, probability in argument.alternatives:
                    self._add(predicate, argument.head, label, probability)
        for predicate, head, labels in labelling.candidates:
            for label, probability in labels:
                self._add(predicate, head, label, probability)

    def _add(self, source: int, target: int, label: str, probability: float) -> None:
        role, is_inverse = orient(label)
        if is_inverse:
            source, target = target, source
        roles = self.roles.setdefault((source, target), {})
        so_far = roles.get(role, 0.0)
        if probability > so_far:
            (self.inverses.add if is_inverse else self.inverses.discard)((role, source, target))
        roles[role] = min(1.0, so_far + probability)
        total = min(1.0, self.linked[source].get(target, 0.0) + probability)
        self.linked[source][target] = self.linked[target][source] = total


def has_probabilities(labelling: Labelling) -> bool:
    scores = [argument.score for frame in labelling.frames for argument in frame.arguments]
    return None not in scores and bool(scores or labelling.candidates)
