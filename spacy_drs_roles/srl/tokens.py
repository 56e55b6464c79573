"""Tokens in a text, and the same frames on another tokenisation of it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from ..errors import InputError
from ..lang.spelling import straighten
from .frames import Argument, Candidate, Frame, Labelling

JOINER = "~"  # joins the words of one PMB token
PLACEHOLDER = "ø"  # the PMB's silent determiner


def surface(word: str) -> str:
    """Write the PMB's `New~York` as `New York`."""
    return word.replace(JOINER, " ") if word.strip(JOINER) == word else word


def find_offsets(text: str, tokens: Iterable[str]) -> list[int]:
    """Find each token, exactly as written, after the one before it."""
    offsets = []
    position = 0
    for token in tokens:
        position = text.find(token, position)
        if position < 0:
            raise InputError(f"the token {token!r} is not in its place in the text")
        offsets.append(position)
        position += len(token)
    return offsets


def locate(text: str, words: Iterable[str]) -> Labelling | None:
    """Lay PMB tokens over a text. Gives `None` unless they spell it, spaces and quotes aside."""
    places = [i for i, character in enumerate(text) if not _is_gap(character)]
    letters = straighten("".join(text[i] for i in places))
    labelling = Labelling(text, [], [])
    position = 0
    for word in words:
        spelling = straighten("".join(character for character in word if not _is_gap(character)))
        if not spelling or not letters.startswith(spelling, position):
            return None
        start = places[position]
        position += len(spelling)
        labelling.tokens.append(text[start : places[position - 1] + 1])
        labelling.offsets.append(start)
    return labelling if position == len(letters) else None


def _is_gap(character: str) -> bool:
    return character.isspace() or character == JOINER


def from_words(words: Sequence[str], text: str | None = None) -> Labelling:
    """A document without frames: on `text` if the PMB tokens spell it, or else joined by spaces."""
    if text is not None and (located := locate(text, words)):
        return located
    tokens = [surface(word) for word in words]
    joined = " ".join(tokens)
    return Labelling(joined, tokens, find_offsets(joined, tokens))


def is_word(token: str) -> bool:
    return re.search(r"\w", token) is not None


def retokenise(labelling: Labelling, tokens: Sequence[str], offsets: Sequence[int]) -> Labelling:
    """Move frames and tags to other tokens of the same text, losing no role.

    A token that is split passes its place to its last word; the other parts have unknown tags.
    Tokens that are joined pool their roles.
    """
    result = Labelling(labelling.text, list(tokens), list(offsets), id=labelling.id)
    if not tokens:
        return result
    parts = _overlaps(labelling, result)
    main = [_main_part(overlap, tokens) for overlap in parts]

    def move(argument: Argument) -> Argument:
        head = main[argument.head]
        return argument._replace(
            head=head, start=parts[argument.start].start, end=parts[argument.end - 1].stop
        )

    arguments: dict[int, list[Argument]] = {}
    for frame in labelling.frames:
        arguments.setdefault(main[frame.predicate], []).extend(map(move, frame.arguments))
    result.frames = [Frame(key, tuple(dict.fromkeys(value))) for key, value in arguments.items()]
    result.candidates = [
        Candidate(main[pair.predicate], main[pair.head], pair.labels)
        for pair in labelling.candidates
    ]
    result.open_predicates = sorted({main[i] for i in labelling.open_predicates})
    result.open_heads = sorted({main[i] for i in labelling.open_heads})
    result.label_set = labelling.label_set
    result.senses = {main[token]: senses for token, senses in labelling.senses.items()}
    result.negated = sorted({main[i] for i in labelling.negated})
    result.modals = {main[verb]: main[modal] for verb, modal in labelling.modals.items()}
    for name, values in labelling.tags.items():
        moved: list[str | None] = [None] * len(tokens)
        for target, value in zip(main, values, strict=True):
            if not moved[target]:
                moved[target] = value
        result.tags[name] = moved
    return result


def _overlaps(old: Labelling, new: Labelling) -> list[range]:
    """For each old token, the new tokens that share characters with it, or else the nearest."""
    ends = new.token_ends()
    overlaps = []
    for offset, token in zip(old.offsets, old.tokens, strict=True):
        first = min(bisect_right(ends, offset), len(ends) - 1)
        overlaps.append(range(first, max(bisect_left(new.offsets, offset + len(token)), first + 1)))
    return overlaps


def _main_part(parts: range, tokens: Sequence[str]) -> int:
    return next((i for i in reversed(parts) if is_word(tokens[i])), parts[-1])
