"""Looking tokens up by *keys*: their synset, symbol, semantic tag, roles or kind of pronoun.

The keys come from the layers, or are guessed from the spelling where there are none.
"""

import re
from collections.abc import Iterable, Iterator

from ...align.index import WordIndex, nearest
from ...align.pronouns import find_pronouns
from ...lang import Lang
from ...lang.spelling import plain
from ...lang.word_lists import Case, Pronoun
from ..formats.layers import layer_roles, tag
from ..frames import Labelling
from .constants import DATE_TAGS

Key = tuple[str, str]
Fits = dict[int, int]  # points by token

CERTAIN, LIKELY, POSSIBLE, GUESSED = 10, 8, 4, 1
_RARE = 3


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


def _guessed_keys(word: str, lang: Lang) -> Iterator[Key]:
    words, lemma = lang.words, lang.lemma(word)
    yield symbol(lemma)
    yield from map(symbol, lang.stems(word))
    yield from map(symbol, words.symbols.get(word) or words.symbols.get(lemma, ()))
    yield from (("semtag", semtag) for semtag in words.semtags.get(word, ()))
    if digits := re.match(r"\d[\d,.:]*", word):
        yield symbol(digits[0])
    if digits or words.is_number(word):
        yield "semtag", "QUC"


def _keys(labelling: Labelling, position: int, pronoun: Pronoun | None, lang: Lang) -> set[Key]:
    token = labelling.tokens[position]
    layered = tag(labelling, "symbol", position) is not None
    keys = {symbol(token)}
    keys.update(_layer_keys(labelling, position) if layered else _guessed_keys(plain(token), lang))
    if pronoun:
        has_own_referent = pronoun.case not in (Case.POSSESSIVE, Case.STANDALONE)
        keys.add(("pronoun" if has_own_referent else pronoun.case, pronoun.symbol))
    return keys


class TokenIndex(WordIndex[Key]):
    def __init__(self, labelling: Labelling, lang: Lang) -> None:
        self.pronouns = find_pronouns(labelling.tokens, labelling.tags.get("semtag"), lang)
        positions = range(len(labelling.tokens))
        super().__init__(_keys(labelling, i, self.pronouns.get(i), lang) for i in positions)

    def has(self, token: int, key: Key) -> bool:
        return token in nearest(self.tokens(key), token)

    def first_rare(self, keys: Iterable[tuple[Key, int]]) -> Fits:
        """The tokens of the first key that the text has, if they are few."""
        for key, points in keys:
            if tokens := self.tokens(key):
                return dict.fromkeys(tokens, points) if len(tokens) <= _RARE else {}
        return {}

    def fits(self, keys: Iterable[tuple[Key, int]], near: float) -> Fits:
        """The tokens that have any of the keys, each with the points of its best."""
        fits: Fits = {}
        for key, points in keys:
            for token in nearest(tokens, near) if (tokens := self.tokens(key)) else ():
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
