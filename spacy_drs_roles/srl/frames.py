"""Frames as plain data, independent of spaCy. Positions are token indices."""

from dataclasses import dataclass, field
from operator import add
from typing import NamedTuple

INVERSE_SUFFIX = "Of"
# The PMB writes these both ways. PartOf, MadeOf and the like are roles in their own right.
_INVERSES = {"AttributeOf": "Attribute", "ColourOf": "Colour", "ContentOf": "Content"}


def join_label(role: str, inverse: bool) -> str:
    return role + INVERSE_SUFFIX if inverse else role


def split_label(label: str) -> tuple[str, bool]:
    """Split AttributeOf into ("Attribute", True)."""
    return _INVERSES.get(label, label), label in _INVERSES


class Argument(NamedTuple):
    """`role(predicate, head)`, or `role(head, predicate)` if `inverse`."""

    role: str
    head: int
    start: int
    end: int  # exclusive
    score: float | None = None  # None for gold roles and for labellers without probabilities
    inverse: bool = False
    alternatives: tuple[tuple[str, float], ...] = ()  # other labels for the same two words
    head_only: bool = False  # the source has no full span, so the span is just the head

    @property
    def label(self) -> str:
        return join_label(self.role, self.inverse)


class Frame(NamedTuple):
    predicate: int
    arguments: tuple[Argument, ...]


class Candidate(NamedTuple):
    """Two words that are in no frame together, but might have been."""

    predicate: int
    head: int
    labels: tuple[tuple[str, float], ...]


@dataclass(slots=True)
class Labelling:
    """One document with its frames, gold or predicted.

    `tokens[i]` is the text from `offsets[i]` on, so PMB's `New~York` is `New York` here.

    `tags` holds one value a token for each layer that is known: `symbol`, `concept` (the lemma of
    the sense), `sense` (`v.01`), `semtag`, `supertag` and `roles` (`Theme,Agent`). An empty string
    says that the token has none, and `None` that its value is unknown.

    Tokens in `open_predicates` may have more arguments than `frames` lists, and those in
    `open_heads` may fill more roles. Training does not teach "no role" there.
    """

    text: str
    tokens: list[str]
    offsets: list[int]
    frames: list[Frame] = field(default_factory=list)
    id: str | None = None
    candidates: list[Candidate] = field(default_factory=list)
    tags: dict[str, list[str | None]] = field(default_factory=dict)
    open_predicates: list[int] = field(default_factory=list)
    open_heads: list[int] = field(default_factory=list)

    def token_ends(self) -> list[int]:
        return list(map(add, self.offsets, map(len, self.tokens)))

    def char_span(self, start: int, end: int) -> tuple[int, int]:
        """The characters of the tokens from `start` up to `end`."""
        return self.offsets[start], self.offsets[end - 1] + len(self.tokens[end - 1])


ScoredPair = tuple[int, int, tuple[tuple[str, float], ...]]  # the fields of a `Candidate`


def scored_pairs(labelling: Labelling) -> list[ScoredPair]:
    """Each two words that have a role or might have one, with the probabilities of the labels."""
    pairs: list[ScoredPair] = [
        (predicate, one.head, ((one.label, one.score or 0.0), *one.alternatives))
        for predicate, arguments in labelling.frames
        for one in arguments
    ]
    return [*pairs, *labelling.candidates]
