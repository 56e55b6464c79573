"""The roles of a CCG derivation as frames, in the labeller's conventions."""

from collections.abc import Sequence
from itertools import accumulate, groupby

from ...ccg.categories import Functor
from ...ccg.derivations import Derivation, Word
from ...ccg.roles import Binding, find_roles
from ...lang import Lang
from ..formats import layers
from ..frames import Argument, Frame, Labelling, split_label
from ..tokens import PLACEHOLDER, surface

# An adjective lists these, but they lead from its noun to it.
ADJECTIVE_INVERSES = {"Attribute", "Colour"}
MAX_GAP = 10_000  # characters between two tokens; past it, an offset is not believed


def is_silent(word: Word) -> bool:
    """The PMB's silent determiner has a place in the derivation, but none in the text."""
    return not word.text.strip() or word.text == PLACEHOLDER and isinstance(word.category, Functor)


def to_frames(
    derivation: Derivation, lang: Lang, first: int = 0, keep_silent: bool = False
) -> list[Frame]:
    """The frames of a sentence whose first token is the document's token `first`."""
    words = derivation.words
    is_token = [keep_silent or not is_silent(word) for word in words]
    place = list(accumulate(is_token, initial=first))

    def argument(binding: Binding) -> Argument:
        role, inverse = split_label(binding.role)
        predicate = words[binding.predicate]
        if role in ADJECTIVE_INVERSES and role in predicate.roles[-1:]:
            inverse = predicate.part_of_speech != "v"
        start, end = binding.span
        return Argument(role, place[binding.head], place[start], place[end], inverse=inverse)

    bindings = [
        b for b in find_roles(derivation, lang) if is_token[b.predicate] and is_token[b.head]
    ]
    return [
        Frame(place[predicate], tuple(map(argument, group)))
        for predicate, group in groupby(bindings, key=lambda binding: binding.predicate)
    ]


def to_tags(words: Sequence[Word]) -> dict[str, list[str | None]]:
    return layers.tags(
        [
            layers.Token(w.text, w.symbol, w.semtag, str(w.category), w.synset, w.roles)
            for w in words
        ]
    )


def lay_out(words: Sequence[Word]) -> Labelling:
    """Rebuild the text: each token at its offset, or after one space where that cannot be."""
    tokens = [surface(word.text) for word in words]
    pieces: list[str] = []
    offsets: list[int] = []
    position = 0
    for word, token in zip(words, tokens, strict=True):
        gap = -1 if word.offset is None else word.offset - position
        if not 0 <= gap <= MAX_GAP:
            gap = 1 if offsets else 0
        pieces += [" " * gap, token]
        offsets.append(position + gap)
        position += gap + len(token)
    return Labelling("".join(pieces), tokens, offsets, tags=to_tags(words))
