"""Which words of a text could stand for a concept, and how well. Points are rough log odds."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat

from ...align.index import WordIndex
from ...align.pronouns import find_pronouns
from ...drs.graph import NAME_ROLE, Node
from ...lang import Lang
from ...lang.spelling import plain
from ...lang.word_lists import Case, Pronoun
from ...srl.frames import Labelling

Fits = dict[int, float]  # points by token

NAMED, SPELLED, PREDICTED, SYMBOL, PART, CONSTANT = 5.5, 4.0, 3.5, 3.0, 3.0, 2.5
_SEEN, _ALWAYS_SEEN = 1.5, 3.5  # a word had this concept in training, rarely or every time
_CONFIRMED = 1.0  # the spelling and the labeller agree
_SAME_POS, _NO_CONCEPT, _POSSESSIVE, _OTHER_NAME = 0.5, -1.5, -0.5, -1.0
# A concept that is frequent in a long text looks only at this many of its words on each side.
REACH = 4

# Tense gives many words the concept `time`. This key is for the words that name a time.
_TIME_KEY = "time.n.08"
_SEPARATORS = re.compile(r"[\s~_-]+")


# The tokens among which a referent's word is: the first, the likeliest and the last.
Region = tuple[int, int, int]


@lru_cache(maxsize=1 << 15)
def _word_keys(token: str, symbol: str | None, concept: str | None, lang: Lang) -> dict[str, float]:
    """What a word could stand for, given the symbol and the concept that the labeller sees."""
    word, known = plain(token), lang.words
    keys = {}
    if seen := lang.lexicon.words.get(word):
        total = sum(seen.values())
        for name, count in seen.items():
            keys[name] = _SEEN + (_ALWAYS_SEEN - _SEEN) * count / total
    if word in known.time_words:
        keys[_TIME_KEY] = SPELLED
    for name in known.symbols.get(word, ()):
        keys[name] = SYMBOL
    if pronoun := known.pronouns.get(word):
        keys[pronoun.symbol] = SPELLED + _POSSESSIVE * (pronoun.case is Case.POSSESSIVE)
    else:
        keys[_key(lang.lemma(word))] = keys[_key(word)] = SPELLED
    if symbol:
        symbol = _key(symbol)
        keys[symbol] = max(keys.get(symbol, 0.0), SYMBOL)
    if concept:
        keys[concept] = max(keys.get(concept, 0.0) + _CONFIRMED, PREDICTED)
        if concept == "time":
            keys[_TIME_KEY] = keys[concept]
    return keys


@lru_cache(maxsize=1 << 15)
def _key(name: str) -> str:
    name = plain(name)
    return name if name.isalnum() else _SEPARATORS.sub("_", name)


class KeyedWords:
    def __init__(
        self,
        tokens: Sequence[str],
        concepts: Sequence[str | None],
        senses: Sequence[str | None],
        pronouns: dict[int, Pronoun],
        keys: Sequence[dict[str, float]],
    ) -> None:
        self.tokens = tokens
        self.concepts = concepts
        self.senses = senses
        self.pronouns = pronouns
        self._keys = keys
        self._index = WordIndex(keys)

    @classmethod
    def of(cls, labelling: Labelling, lang: Lang) -> "KeyedWords":
        unknown = [None] * len(labelling.tokens)
        concepts = labelling.tags.get("concept") or unknown
        symbols = labelling.tags.get("symbol") or unknown
        keys = list(map(_word_keys, labelling.tokens, symbols, concepts, repeat(lang)))
        pronouns = find_pronouns(labelling.tokens, labelling.tags.get("semtag"), lang)
        for position, pronoun in pronouns.items():
            if pronoun.symbol not in keys[position]:
                keys[position] = {**keys[position], pronoun.symbol: SPELLED}
        return cls(
            labelling.tokens, concepts, labelling.tags.get("sense") or unknown, pronouns, keys
        )

    def part(self, start: int, end: int) -> "KeyedWords":
        """These words alone, counted from the first."""
        pronouns = {i - start: self.pronouns[i] for i in range(start, end) if i in self.pronouns}
        own = slice(start, end)
        return KeyedWords(
            self.tokens[own], self.concepts[own], self.senses[own], pronouns, self._keys[own]
        )

    def fits(self, node: Node, region: Region) -> Fits:
        """The words for a node. Of many, only those nearest to the region's middle."""
        if node.participant:
            return dict(self._lookup(node.participant, region))
        concept = _key(node.concept)
        fits = dict(self._lookup(_TIME_KEY if node.is_time else concept, region))
        for other in node.other_concepts:
            fits.update(self._lookup(_key(other), region))
        if "_" in concept:
            for part in concept.split("_"):
                self._raise(fits, part, PART, region)
        for role, value in node.constants.items():
            if role == NAME_ROLE and value != "?":
                name = _key(value)
                fits = {token: points + _OTHER_NAME for token, points in fits.items()}
                self._raise(fits, name, NAMED, region)
                if "_" in name:
                    self._raise(fits, name.rpartition("_")[2], NAMED, region)
            elif value != "now":
                self._raise(fits, _key(value), CONSTANT, region)
        pos = node.pos
        for token in fits:
            if sense := self.senses[token]:
                fits[token] += _SAME_POS * (sense[0] == pos)
            elif sense is not None:
                fits[token] += _NO_CONCEPT
        return fits

    def spelling(self, name: str) -> list[int]:
        """The words that surely stand for a concept or a name."""
        return [i for i in self._index.tokens(_key(name)) if self._keys[i][_key(name)] >= SPELLED]

    def spells(self, token: int, name: str) -> bool:
        return self._keys[token].get(_key(name), 0.0) >= SYMBOL

    def _raise(self, fits: Fits, key: str, points: float, region: Region) -> None:
        for token, _ in self._lookup(key, region):
            fits[token] = max(fits.get(token, 0.0), points)

    def _lookup(self, key: str, region: Region) -> list[tuple[int, float]]:
        start, middle, end = region
        tokens = self._index.tokens(key)
        nearest = bisect_left(tokens, middle)
        tokens = tokens[max(0, nearest - REACH) : nearest + REACH]
        return [(token, self._keys[token][key]) for token in tokens if start <= token <= end]
