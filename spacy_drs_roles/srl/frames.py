"""Frames as plain data, independent of spaCy. Positions are token indices."""

from dataclasses import dataclass, field
from operator import add
from typing import NamedTuple

PMB, PROPBANK = "pmb", "propbank"  # the label sets that a labeller can write
DEPENDENCIES = "dependencies"  # a label set that is only learnt, as an extra task
ANY_ROLE = "?"  # in training data: some role is there, but which is unknown

# Labels or senses with their probabilities, the likeliest first.
Distribution = tuple[tuple[str, float], ...]

CONCEPT_TAGS = ("concept", "sense")

INVERSE_SUFFIX = "Of"  # not from `drs.inverses`, since every spaCy process imports this module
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
    alternatives: Distribution = ()  # other labels for the same two words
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
    labels: Distribution


@dataclass(slots=True)
class Labelling:
    """One document with its frames, gold or predicted.

    `tokens[i]` is the text from `offsets[i]` on, so PMB's `New~York` is `New York` here.

    `tags` holds one value a token for each layer that is known: `symbol`, `concept` (the lemma of
    the sense), `sense` (`v.01`), `semtag`, `supertag` and `roles` (`Theme,Agent`). An empty string
    says that the token has none, and `None` that its value is unknown. A `sense` without a number
    (`v`) gives the part of speech alone.

    Tokens in `open_predicates` may have more arguments than `frames` lists, and those in
    `open_heads` may fill more roles. Training does not teach "no role" there.

    `senses` has a labeller's probabilities for a token's concept, such as `give_up.v.01`; what
    they leave of 1 is the chance of another concept or none. `negated` and `modals` are about
    predicates, and `modals` gives the token of each one's modal verb.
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
    label_set: str = PMB
    senses: dict[int, Distribution] = field(default_factory=dict)
    negated: list[int] = field(default_factory=list)
    modals: dict[int, int] = field(default_factory=dict)

    def sense(self, token: int) -> str | None:
        """The token's concept, such as `give_up.v.01`, if the tags give all of it."""
        lemma, number = (
            self.tags[name][token] if name in self.tags else None for name in CONCEPT_TAGS
        )
        return f"{lemma}.{number}" if lemma and number and "." in number else None

    def token_ends(self) -> list[int]:
        return list(map(add, self.offsets, map(len, self.tokens)))

    def char_span(self, start: int, end: int) -> tuple[int, int]:
        """The characters of the tokens from `start` up to `end`."""
        return self.offsets[start], self.offsets[end - 1] + len(self.tokens[end - 1])


ScoredPair = tuple[int, int, Distribution]  # the fields of a `Candidate`


def scored_pairs(labelling: Labelling) -> list[ScoredPair]:
    """Each two words that have a role or might have one, with the probabilities of the labels."""
    pairs: list[ScoredPair] = [
        (predicate, one.head, ((one.label, one.score or 0.0), *one.alternatives))
        for predicate, arguments in labelling.frames
        for one in arguments
    ]
    return [*pairs, *labelling.candidates]
