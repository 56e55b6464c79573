"""Words for the concepts that no spelling and no lexicon explains, from their place in the text."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from ...align.index import REACH
from ...align.pronouns import GENDERS
from ...align.shared_words import DEGREES
from ...drs.graph import Node
from ...lang import Lang
from ...lang.spelling import plain
from .lookup import TokenIndex, is_content_word

# Grammar brings these concepts as often as a word does.
_GRAMMATICAL = {
    *("be", "entity", "event", "female", "male", "person", "proposition"),
    *("location", "manner", "measure", "quantity", "reason", "time"),
    *DEGREES,
}
_LEAST_FOUND = 0.3
_ALIKE = 0.6  # the share of letters that a word needs in common with its concept


def needs_word(referent: Node) -> bool:
    is_named = referent.constant("Name") not in (None, "?")
    return is_named or not (referent.participant or referent.concept in _GRAMMATICAL)


def may_be_dropped(referent: Node, lang: Lang) -> bool:
    """Whether this is a bare pronoun, in a language that drops subjects and attaches objects."""
    is_bare = all(clause.name in ("EQU", "ANA") for clause in referent.conditions.values())
    symbol = referent.participant or (referent.concept if is_bare else "")
    return symbol in lang.words.silent_pronouns and not referent.is_asked_for


def is_another_text(
    referents: Iterable[Node], is_found: Callable[[Node], bool], lang: Lang
) -> bool:
    """Whether too few of the concepts that must have a word have found one."""
    found = [
        is_found(one)
        for one in referents
        if (needs_word(one) or one.participant or one.concept in GENDERS)
        and not may_be_dropped(one, lang)
    ]
    return len(found) > 1 and sum(found) < _LEAST_FOUND * len(found)


def guess_words(
    referents: Sequence[Node],
    places: Mapping[str, int],
    tokens: Sequence[str],
    index: TokenIndex,
    lang: Lang,
) -> dict[str, int]:
    """More places. Concepts follow the text, so those between two words take the words between."""
    if is_another_text(referents, lambda one: one.variable in places, lang):
        return {}
    taken = set(places.values())
    found: dict[str, int] = {}
    for wanting, gap in _gaps(referents, places, len(tokens)):
        numbers = [i for i in gap if i not in taken and index.has(i, ("semtag", "QUC"))]
        amounts = [one for one in wanting if one.concept == "quantity" and one.has("EQU")]
        if len(amounts) == len(numbers):
            found |= {one.variable: i for one, i in zip(amounts, numbers, strict=True)}
        free = [i for i in gap if i not in taken and is_content_word(tokens[i], lang)]
        found |= _pair([one for one in wanting if needs_word(one)], free, tokens, index)
        taken.update(found[one.variable] for one in wanting if one.variable in found)
    # A translation's DRS may keep the order of the original.
    left = [one for one in referents if one.variable not in places and one.variable not in found]
    if len(left := list(filter(needs_word, left))) == 1:
        free = [
            i for i, word in enumerate(tokens) if i not in taken and is_content_word(word, lang)
        ]
        found |= _pair(left, free, tokens, index) if len(free) <= REACH else {}
    return found


def _gaps(
    referents: Sequence[Node], places: Mapping[str, int], size: int
) -> Iterator[tuple[list[Node], range]]:
    """Each run of referents without words, with the tokens between the words around it."""
    wanting: list[Node] = []
    before = -1
    for referent in [*referents, None]:
        place = places.get(referent.variable) if referent else size
        if referent and place is None:
            wanting.append(referent)
        elif place is not None:
            if 0 < len(wanting) <= REACH and place - before <= 2 * REACH:
                yield wanting, range(before + 1, place)
            wanting, before = [], place


def _pair(
    wanting: list[Node], free: list[int], tokens: Sequence[str], index: TokenIndex
) -> dict[str, int]:
    """By likeness, as "Swedish" to Sweden; then in order, or else by the part of speech."""
    found = {}
    for referent in wanting:
        name = plain(referent.constant("Name") or referent.concept)
        likeness = {i: SequenceMatcher(None, name, plain(tokens[i])).ratio() for i in free}
        if likeness and max(likeness.values()) >= _ALIKE:
            found[referent.variable] = token = max(likeness, key=likeness.__getitem__)
            free = [i for i in free if i != token]
    rest = [referent for referent in wanting if referent.variable not in found]
    if len(rest) == 1 < len(free):
        free = [i for i in free if index.has(i, ("pos", rest[0].pos))]
    if len(rest) == len(free):
        found |= {referent.variable: i for referent, i in zip(rest, free, strict=True)}
    return found
