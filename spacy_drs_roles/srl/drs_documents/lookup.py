"""Looking tokens up by *keys*: their synset, symbol, semantic tag, roles or kind of pronoun.

The keys come from the layers, or are guessed from the spelling where there are none.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...align.index import WordIndex, nearest
from ...align.pronouns import find_pronouns
from ...lang import Lang, wordnet
from ...lang.spelling import plain
from ...lang.translations import Concepts
from ...lang.word_lists import Case, Pronoun
from ..formats.layers import layer_roles, tag
from ..frames import Labelling
from ..tokens import is_word
from .constants import DATE_TAGS

Key = tuple[str, str]
Fits = dict[int, int]  # points by token

CERTAIN, LIKELY, POSSIBLE, GUESSED = 10, 8, 4, 1
_RARE = 3
_USUAL = 0.25  # the probability of a word's usual concept


def symbol(text: str) -> Key:
    letters = re.sub(r"(?<=.)[\s~_.,-]", "", plain(text))
    return "symbol", letters.lstrip("0") or letters


def is_content_word(token: str, lang: Lang) -> bool:
    word, words = plain(token), lang.words
    return is_word(word) and not (
        words.is_function_word(word)
        or word in words.pronouns
        or word in words.particles
        or words.is_number(word)
    )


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


def _translated_keys(word: str, concepts: Concepts, lang: Lang) -> Iterator[Key]:
    """A word that the lexicon lacks is read as English, in which "won" is a form of `win`."""
    is_content = is_content_word(word, lang)
    if is_content and not concepts:
        yield from (symbol(lemma) for pos in "vna" for lemma in wordnet.lemmas(word, pos))
        yield from (("pos", pos) for pos in "vnar")
    for name, probability in concepts:
        lemma, pos, _ = name.rsplit(".", 2)
        if is_content or pos != "n":  # the word lists know the pronouns better
            yield from (symbol(lemma), ("pos", pos))
            if probability >= _USUAL:
                yield "synset", name


def _guessed_keys(word: str, lang: Lang) -> Iterator[Key]:
    words = lang.words
    yield symbol(lang.lemma(word))
    yield from map(symbol, lang.stems(word))
    yield from map(symbol, words.symbols.get(word, ()))
    yield from (("semtag", semtag) for semtag in words.semtags.get(word, ()))
    if digits := re.match(r"\d[\d,.:]*", word):
        yield symbol(digits[0])
    if digits or words.is_number(word):
        yield "semtag", "QUC"


@lru_cache(maxsize=1 << 14)
def _word_keys(word: str, concepts: Concepts, lang: Lang) -> frozenset[Key]:
    return frozenset((*_guessed_keys(word, lang), *_translated_keys(word, concepts, lang)))


def _keys(labelling: Labelling, pronouns: dict[int, Pronoun], lang: Lang) -> Iterator[set[Key]]:
    translations = lang.concepts(labelling.tokens)
    for position, word in enumerate(map(plain, labelling.tokens)):
        if tag(labelling, "symbol", position) is None:
            keys = set(_word_keys(word, translations[position], lang))
        else:
            keys = {symbol(word), *_layer_keys(labelling, position)}
        if pronoun := pronouns.get(position):
            has_own_referent = pronoun.case not in (Case.POSSESSIVE, Case.STANDALONE)
            keys.add(("pronoun" if has_own_referent else pronoun.case, pronoun.symbol))
        yield keys


class TokenIndex(WordIndex[Key]):
    def __init__(self, labelling: Labelling, lang: Lang) -> None:
        self.pronouns = find_pronouns(labelling.tokens, labelling.tags.get("semtag"), lang)
        super().__init__(_keys(labelling, self.pronouns, lang))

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
