"""What a term denotes here: a slot for each atom of its type, which phrases flow through."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .categories import Type


class Span(NamedTuple):
    start: int
    end: int  # exclusive

    def holds(self, word: int) -> bool:
        return self.start <= word < self.end

    def join(self, other: Span | None) -> Span:
        if other is None:
            return self
        return Span(min(self.start, other.start), max(self.end, other.end))


@dataclass(slots=True, eq=False)
class Slot:
    sources: list[Slot] = field(default_factory=list)
    head: int | None = None  # the word whose phrase starts here
    marker: int | None = None  # the preposition that phrases take on as they pass
    span: Span | None = None  # the constituent that was merged here
    splits: bool = False  # the sources are conjuncts


class Filler(NamedTuple):
    head: int
    span: Span
    marker: int | None


class Shape(NamedTuple):
    """The slots of a type: those of its parameters, and one for its target."""

    parameters: tuple[Shape, ...]
    slot: Slot

    def after(self, count: int) -> Shape:
        return Shape(self.parameters[count:], self.slot)


def new_shape(type_: Type) -> Shape:
    return Shape(tuple(map(new_shape, type_.parameters)), Slot())


def connect(giver: Shape, taker: Shape) -> None:
    """Let `giver` stand for `taker`: its result flows there, and its arguments come from there."""
    taker.slot.sources.append(giver.slot)
    for given, taken in zip(giver.parameters, taker.parameters, strict=True):
        connect(taken, given)


def fillers(slot: Slot) -> list[Filler]:
    """The phrases that reach a slot, each with the nearest constituent and preposition."""
    found = []
    seen = {slot}
    waiting: list[tuple[Slot, Span | None, int | None]] = [(slot, None, None)]
    while waiting:
        slot, span, marker = waiting.pop()
        span = None if slot.splits else span or slot.span
        marker = slot.marker if marker is None else marker
        if slot.head is not None:
            found.append(Filler(slot.head, span or Span(slot.head, slot.head + 1), marker))
        for source in slot.sources:
            if source not in seen:
                seen.add(source)
                waiting.append((source, span, marker))
    return found
