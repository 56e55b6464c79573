"""Looking tokens up by *keys*: their synset, symbol, semantic tag, roles or kind of pronoun.

The keys come from the layers, or are guessed from the spelling where there are none.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from ..frames import Labelling
from .constants import DATE_TAGS
from .words import Case, english, find_pronouns, layer_roles, plain, stems, tag

Key = tuple[str, str]
Fits = dict[int, int]  # points by token

CERTAIN, LIKELY, POSSIBLE, GUESSED = 10, 8, 4, 1
# In a long text, only so many of a frequent kind of word count on each side of a place.
REACH = 6
_RARE = 3


def nearest(tokens: Sequence[int], near: float) -> Sequence[int]:
    """Those of the rising `tokens` that are within reach."""
    start = max(0, min(bisect_left(tokens, near) - REACH, len(tokens) - 2 * REACH))
    return tokens[start : start + 2 * REACH]


def symbol(text: str) -> Key:
    letters = re.sub(r"(?<=.)[\s~_.,-]", "", plain(text))
    return "symbol", letters.lstrip("0") or letters


def semtags(names: Iterable[str], points: int) -> list[tuple[Key, int]]:
    return [(("semtag", name), points) for name in names]


def _layer_keys(labelling: Labelling, index: int) -> Iterator[Key]:
    semtag = tag(labelling, "semtag", index) or ""
    yield "semtag", semtag
    spelling = symbol(tag(labelling, "symbol", index) or "")
    yield spelling
    if semtag == "CON":
        yield "noun", spelling[1]
    yield from (("role", role) for role in layer_roles(labelling, index))
    if concept := tag(labelling, "concept", index):
        synset = f"{concept}.{tag(labelling, 'sense', index)}"
        yield symbol(concept)
        yield "synset", synset


def _guessed_keys(word: str) -> Iterator[Key]:
    # Loading the lemmatiser takes a while, and most conversions never get here.
    from simplemma import lemmatize

    words = english()
    lemma = lemmatize(word, lang="en") if word.strip() else word
    yield symbol(lemma)
    yield from map(symbol, stems(word))
    yield from map(symbol, words.symbols.get(word) or words.symbols.get(lemma, ()))
    yield from (("semtag", semtag) for semtag in words.semtags.get(word, ()))
    if digits := re.match(r"\d[\d,.:]*", word):
        yield symbol(digits[0])
    if digits or words.is_number(word):
        yield "semtag", "QUC"


class TokenIndex:
    def __init__(self, labelling: Labelling) -> None:
        self.pronouns = find_pronouns(labelling)
        self._tokens: dict[Key, list[int]] = {}
        for position, token in enumerate(labelling.tokens):
            layered = tag(labelling, "symbol", position) is not None
            keys = {symbol(token)}
            keys.update(
                _layer_keys(labelling, position) if layered else _guessed_keys(plain(token))
            )
            if pronoun := self.pronouns.get(position):
                has_own_referent = pronoun.case not in (Case.POSSESSIVE, Case.STANDALONE)
                keys.add(("pronoun" if has_own_referent else pronoun.case, pronoun.symbol))
            for key in keys:
                self._tokens.setdefault(key, []).append(position)

    def tokens(self, key: Key) -> list[int]:
        return self._tokens.get(key, [])

    def has(self, token: int, key: Key) -> bool:
        return token in nearest(self.tokens(key), token)

    def first_rare(self, keys: Iterable[tuple[Key, int]]) -> Fits:
        """The tokens of the first key that the text has, if they are few."""
        for key, points in keys:
            if tokens := self._tokens.get(key):
                return dict.fromkeys(tokens, points) if len(tokens) <= _RARE else {}
        return {}

    def fits(self, keys: Iterable[tuple[Key, int]], near: float) -> Fits:
        """The tokens that have any of the keys, each with the points of its best."""
        fits: Fits = {}
        for key, points in keys:
            for token in nearest(self._tokens[key], near) if key in self._tokens else ():
                fits[token] = max(points, fits.get(token, 0))
        return fits

    def constant(self, role: str, value: str, near: float) -> tuple[int, ...]:
        """The word of a date's part, or of a number or a name that fills a role."""
        keys = [(symbol(value), POSSIBLE)]
        if role == "ClockTime" and (clock := re.fullmatch(r"(\d\d?)(:\d\d)", value)):
            hours = (clock[1], str((int(clock[1]) - 1) % 12 + 1))
            keys += [(symbol(hour + rest), GUESSED) for hour in hours for rest in (clock[2], "")]
        fits = self.fits(keys, near)
        if role in DATE_TAGS:
            for token in nearest(self.tokens(("semtag", DATE_TAGS[role])), near):
                fits[token] = fits.get(token, 0) + POSSIBLE + 1
        return best(fits or self.fits([(("semtag", "QUC"), GUESSED)], near), near)


def best(fits: Fits, near: float) -> tuple[int, ...]:
    """The token with most points, if there is any; of equals, the nearest."""
    return tuple(sorted(fits, key=lambda token: (-fits[token], abs(token - near), token))[:1])
