"""Where two conversions of the same documents differ."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..lang.spelling import straighten
from .frames import Labelling
from .tokens import JOINER, locate, retokenise


class Role(NamedTuple):
    predicate: int
    label: str
    head: int


class Disagreement(NamedTuple):
    """One role on which the conversions disagree, in the tokens of `document`."""

    kind: str
    document: Labelling
    first: Role | None
    second: Role | None

    def describe(self, role: Role | None) -> str:
        """Write a role as `Theme(jumped, He)`. A word that recurs gets its token's number."""
        if role is None:
            return ""
        tokens = self.document.tokens
        predicate, head = (
            f"{tokens[i]}#{i + 1}" if tokens.count(tokens[i]) > 1 else tokens[i]
            for i in (role.predicate, role.head)
        )
        return f"{role.label}({predicate}, {head})"

    def to_dict(self) -> dict[str, Any]:
        sides = {"first": self.describe(self.first), "second": self.describe(self.second)}
        return {"id": self.document.id, "text": self.document.text} | {
            side: description or None for side, description in sides.items()
        }


# Two roles that agree in this much are one difference. The first kind that fits is taken.
_PAIRED_KINDS: dict[str, Callable[[Role], Hashable]] = {
    "label": lambda role: (role.predicate, role.head),
    "direction": lambda role: frozenset((role.predicate, role.head)),
    "head": lambda role: (role.predicate, role.label),
    "predicate": lambda role: (role.head, role.label),
}
ONLY_FIRST = "only in first"
ONLY_SECOND = "only in second"
KINDS = (*_PAIRED_KINDS, ONLY_FIRST, ONLY_SECOND)


@dataclass
class Comparison:
    documents: int = 0  # that both conversions have
    exact: int = 0
    within_one: int = 0  # the exact ones included
    unpaired_first: int = 0
    unpaired_second: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[Disagreement]] = field(default_factory=lambda: {k: [] for k in KINDS})

    def to_dict(self) -> dict[str, Any]:
        return {
            "documents": self.documents,
            "exact": self.exact,
            "within_one": self.within_one,
            "unpaired_first": self.unpaired_first,
            "unpaired_second": self.unpaired_second,
            "differences": {
                kind: {"count": self.counts[kind], "examples": [x.to_dict() for x in examples]}
                for kind, examples in self.examples.items()
            },
        }


def compare(
    first: Iterable[Labelling],
    second: Iterable[Labelling],
    *,
    shared_predicates: bool = False,
    examples: int = 3,
) -> Comparison:
    """Compare the documents that have the same text, whatever their order and their tokens.

    With `shared_predicates`, a predicate counts only if both sides have a frame for it.
    """
    waiting: dict[str, list[Labelling]] = defaultdict(list)
    for document in second:
        waiting[_spelling(document)].append(replace(document, tags={}))
    result = Comparison()
    for document in first:
        partners = waiting.get(_spelling(document))
        if not partners:
            result.unpaired_first += 1
            continue
        place = next((i for i, other in enumerate(partners) if other.id == document.id), 0)
        found = list(differences(document, partners.pop(place), shared_predicates))
        result.documents += 1
        result.exact += not found
        result.within_one += len(found) <= 1
        for difference in found:
            result.counts[difference.kind] += 1
            if result.counts[difference.kind] <= examples:
                result.examples[difference.kind].append(difference)
    result.unpaired_second = sum(map(len, waiting.values()))
    return result


def differences(
    first: Labelling, second: Labelling, shared_predicates: bool = False
) -> Iterator[Disagreement]:
    """The roles on which two labellings of one text disagree. Spans are not compared."""
    first, second = _on_common_tokens(first, second)
    ours, theirs = _roles(first), _roles(second)
    left, right = sorted(ours - theirs), sorted(theirs - ours)
    if shared_predicates:
        shared = {f.predicate for f in first.frames} & {f.predicate for f in second.frames}
        left, right = ([r for r in side if r.predicate in shared] for side in (left, right))
    for kind, key in _PAIRED_KINDS.items():
        partners: dict[Hashable, list[Role]] = defaultdict(list)
        for role in reversed(right):
            partners[key(role)].append(role)
        unpaired = []
        for role in left:
            if partners[key(role)]:
                yield Disagreement(kind, first, role, partners[key(role)].pop())
            else:
                unpaired.append(role)
        left, right = unpaired, sorted(role for roles in partners.values() for role in roles)
    yield from (Disagreement(ONLY_FIRST, first, r, None) for r in left if not _is_open(second, r))
    yield from (Disagreement(ONLY_SECOND, first, None, r) for r in right if not _is_open(first, r))


def _spelling(document: Labelling) -> str:
    return straighten("".join("".join(document.tokens).replace(JOINER, "").split()))


def _on_common_tokens(first: Labelling, second: Labelling) -> tuple[Labelling, Labelling]:
    """Join tokens wherever one side does: "New York" is one word if either says so."""
    if first.tokens == second.tokens:
        return first, second
    located = locate(first.text, second.tokens)
    if located is None:
        return first, second
    second = replace(second, text=first.text, tokens=located.tokens, offsets=located.offsets)
    starts = sorted(set(first.offsets) & set(second.offsets))
    ends = [*starts[1:], len(first.text)]
    tokens = [first.text[start:end].rstrip() for start, end in zip(starts, ends, strict=True)]
    return retokenise(first, tokens, starts), retokenise(second, tokens, starts)


def _roles(document: Labelling) -> set[Role]:
    return {
        Role(predicate, argument.label, argument.head)
        for predicate, arguments in document.frames
        for argument in arguments
        if argument.head != predicate
    }


def _is_open(document: Labelling, role: Role) -> bool:
    """Whether the conversion says that it may have missed this role."""
    return role.predicate in document.open_predicates or role.head in document.open_heads
