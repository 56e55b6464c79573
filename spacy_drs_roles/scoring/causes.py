"""Why each unmatched fact of a document failed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from enum import StrEnum

from ..drs import Drs, Kind
from .documents import DocumentScore
from .facts import MEMBER, Fact, Group

_NAME_ROLE = "Name"


class Cause(StrEnum):
    ILL_FORMED = "ill-formed output"
    ROLES = "roles"
    SENSES = "senses"
    WRONG_CONCEPTS = "wrong concepts"
    MISSING_OR_EXTRA = "missing or extra concepts"
    NAMES = "names"
    OPERATORS = "operators"
    SCOPE = "negation and scope"
    ACCIDENTS = "the evaluator's accidents"
    ILL_FORMED_GOLD = "ill-formed gold"


def diagnose(score: DocumentScore, pair: tuple[Drs, Drs]) -> list[dict[Cause, list[Fact]]]:
    """The unmatched facts of the prediction by cause, and those of the gold."""
    return [side.blamed for side in _Diagnosis(score, pair).sides]


class _Side:
    def __init__(self, drs: Drs, score: DocumentScore, side: int, shared: dict[str, str]) -> None:
        self.drs, self.facts = drs, (score.predicted_facts, score.gold_facts)[side]
        self.left = score.unmatched()[side]  # the facts that have no cause yet
        self.shared = shared  # the gold's name for each variable that has a partner
        self.blamed: dict[Cause, list[Fact]] = defaultdict(list)
        self.boxes = {
            fact.variables[1]: fact.variables[0] for fact in self.facts if _is_member(fact)
        }

    def lemma(self, fact: Fact) -> str:
        return self.drs.clauses[fact.clause or 0].name.lower()

    def box(self, fact: Fact) -> str | None:
        """The gold's name for the box of a concept."""
        return self.shared.get(self.boxes.get(fact.variables[0], fact.variables[0]))

    def without_box(self, fact: Fact) -> Hashable | None:
        ends = [self.shared.get(variable, "") for variable in fact.variables[1:]]
        return (fact.label, *(sorted(ends) if fact.symmetric else ends)) if all(ends) else None


# What two facts must have in common to be one mistake. None where a fact cannot be part of it.
_Key = Callable[[_Side, Fact], Hashable | None]


class _Diagnosis:
    """A cause for each unmatched fact of a document."""

    def __init__(self, score: DocumentScore, pair: tuple[Drs, Drs]) -> None:
        # A `member` edge matches for any two concepts, so it does not make them partners.
        tied = {
            variable
            for fact in (score.predicted_facts[index] for index, _ in score.matches)
            for variable in fact.variables[: 1 if _is_member(fact) else None]
        }
        mapping = {ours: theirs for ours, theirs in score.mapping.items() if ours in tied}
        self.sides = (
            _Side(pair[0], score, 0, mapping),
            _Side(pair[1], score, 1, {theirs: theirs for theirs in mapping.values()}),
        )
        for has_partner in True, False:
            self._pair_concepts(Cause.SCOPE, has_partner, lambda _, fact: fact.label)
            self._pair_concepts(Cause.SENSES, has_partner, _Side.lemma)
        self._pair_concepts(Cause.WRONG_CONCEPTS, True, lambda *_: "")
        self._pair_concepts(Cause.WRONG_CONCEPTS, False, _Side.box)
        if not self.sides[1].boxes:
            # In clauses, every fact names its box.
            self._pair(Cause.SCOPE, _Side.without_box)
        for side, other in self.sides, self.sides[::-1]:
            _blame_the_rest(side, other)

    def _pair_concepts(self, cause: Cause, has_partner: bool, likeness: _Key) -> None:
        """Those on two partners, or else on two referents without one, which become partners."""

        def key(side: _Side, fact: Fact) -> Hashable | None:
            if fact.group is not Group.CONCEPTS:
                return None
            partner, like = side.shared.get(fact.variables[-1]), likeness(side, fact)
            return (partner, like) if bool(partner) == has_partner and like is not None else None

        ours, theirs = (side.shared for side in self.sides)
        for predicted, gold in self._pair(cause, key):
            referent = gold.variables[-1]
            ours.setdefault(predicted.variables[-1], theirs.setdefault(referent, referent))

    def _pair(self, cause: Cause, key: _Key) -> list[tuple[Fact, Fact]]:
        ours, theirs = self.sides
        waiting = defaultdict(list)
        for fact in reversed(theirs.left):
            waiting[key(theirs, fact)].append(fact)
        waiting.pop(None, None)
        pairs = [(fact, found.pop()) for fact in ours.left if (found := waiting[key(ours, fact)])]
        for side, facts in zip(self.sides, zip(*pairs, strict=True), strict=False):
            side.blamed[cause] += facts
            taken = set(facts)
            side.left = [fact for fact in side.left if fact not in taken]
        return pairs


def _blame_the_rest(side: _Side, other: _Side) -> None:
    """A concept without a partner takes the blame for all that is said of it."""
    concepts = {fact.variables[-1] for fact in side.facts if fact.group is Group.CONCEPTS}
    lone = concepts - side.shared.keys()
    for fact in [*_unmatched_members(side, other), *(f for f in side.left if not _is_member(f))]:
        kind = None if fact.clause is None else side.drs.clauses[fact.clause].kind
        if fact.group is Group.CONCEPTS or not lone.isdisjoint(fact.variables):
            cause = Cause.MISSING_OR_EXTRA
        elif kind is Kind.ROLE:
            cause = Cause.NAMES if fact.name == _NAME_ROLE else Cause.ROLES
        else:
            cause = Cause.OPERATORS if kind is Kind.OPERATOR else Cause.SCOPE
        side.blamed[cause].append(fact)


def _unmatched_members(side: _Side, other: _Side) -> list[Fact]:
    """The mapping says how many `member` edges of a box fail; these are the likeliest ones."""
    failed = Counter(fact.variables[0] for fact in side.left if _is_member(fact))
    places = {(other.shared.get(box), other.shared.get(one)) for one, box in other.boxes.items()}

    def innocence(fact: Fact) -> int:
        place = tuple(map(side.shared.get, fact.variables))
        return 1 if not place[1] else 2 if place[0] and place in places else 0

    found = []
    for fact in sorted(filter(_is_member, side.facts), key=innocence):
        if failed[fact.variables[0]]:
            failed[fact.variables[0]] -= 1
            found.append(fact)
    return found


def _is_member(fact: Fact) -> bool:
    return fact.label == MEMBER
