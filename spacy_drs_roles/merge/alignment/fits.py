"""Which words of a text could stand for a concept, and how well. Points are rough log odds."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import repeat

from ...align.index import WordIndex, nearest
from ...align.pronouns import find_pronouns
from ...drs.graph import NAME_ROLE, TIME, Node
from ...lang import Lang
from ...lang.spelling import plain
from ...lang.word_lists import Case, Pronoun
from ...srl.frames import Distribution, Labelling

Fits = dict[int, float]  # points by token
Keys = dict[str, float]  # points by what a word could stand for
# The tokens among which a referent's word should be: the first, the likeliest and the last.
Region = tuple[int, int, int]

NAMED, SPELLED, PREDICTED, SYMBOL, PART, CONSTANT = 5.5, 4.0, 3.5, 3.0, 3.0, 2.5
_SEEN, _ALWAYS_SEEN = 1.5, 3.5  # a word has this concept rarely, or every time
_CONFIRMED = 1.0  # the spelling and the labeller agree
_SAME_POS, _NO_CONCEPT, _POSSESSIVE, _OTHER_NAME, _ASTRAY = 0.5, -1.5, -0.5, -1.0, -1.5
_ALIKE, _SHORTEST_STEM, _LONGEST_WORD = 0.7, 4, 40
# A concept that is frequent in a long text looks only at this many of its words on each side.
REACH = 3

_SEPARATORS = re.compile(r"[\s~_-]+")
_HYPHEN, _CONJUNCTION, _NUMBER = "_", "and/or", "0-9"  # as keys
_VALUES = ("quantity", "number", "name")  # concepts whose word is that of their constant
_LONGEST_PHRASE = 8  # tokens on each side


@lru_cache(maxsize=1 << 15)
def _key(name: str) -> str:
    """One form for "U.S." and "us", "1,000" and "1000", "ice-cream" and "ice_cream"."""
    name = plain(name)
    return _SEPARATORS.sub("_", name).replace(".", "").replace(",", "") or name


@lru_cache(maxsize=1 << 15)
def _word_keys(
    token: str, symbol: str | None, concept: str | None, translations: Distribution, lang: Lang
) -> Keys:
    """What a word could stand for, given the symbol and the concept that the labeller sees."""
    word, known = plain(token), lang.words
    keys = {}
    if seen := lang.lexicon.words.get(word):
        total = sum(seen.values())
        for name, count in seen.items():
            keys[_key(name)] = _SEEN + (_ALWAYS_SEEN - _SEEN) * count / total
    for name, probability in _by_lemma(translations).items():
        keys[name] = _SEEN + (SPELLED - _SEEN) * min(1.0, 2 * probability)
    # Tense gives many words the concept `time`. The synset is for the words that name a time.
    if word in known.time_words:
        keys[TIME] = SPELLED
    for name in known.symbols.get(word, ()):
        keys[_key(name)] = max(keys.get(name, 0.0), SYMBOL)
    if word[:1].isdigit() or known.is_number(word):
        keys[_NUMBER] = SYMBOL
    if "GRP" in known.semtags.get(word, ()):
        keys[_CONJUNCTION] = SYMBOL
    if pronoun := known.pronouns.get(word):
        keys[pronoun.symbol] = SPELLED + _POSSESSIVE * (pronoun.case is Case.POSSESSIVE)
    elif lang.spells_concepts or not known.is_function_word(word):  # German "die" is no verb
        keys[_key(lang.lemma(word))] = keys[_key(word)] = SPELLED
    if symbol:
        symbol = _key(symbol)
        keys[symbol] = max(keys.get(symbol, 0.0), SYMBOL)
    if concept:
        concept = _key(concept)
        keys[concept] = max(keys.get(concept, 0.0) + _CONFIRMED, PREDICTED)
        if concept == "time":
            keys[TIME] = keys[concept]
    return keys


def _by_lemma(senses: Distribution) -> Keys:
    lemmas: Keys = {}
    for name, probability in senses:
        lemma = _key(name.rsplit(".", 2)[0])
        lemmas[lemma] = lemmas.get(lemma, 0.0) + probability
    return lemmas


@lru_cache(maxsize=1 << 15)
def likeness(name: str, word: str) -> float:
    """How surely a name or a concept is a word miscopied, derived from or part of: 0, or near 1."""
    name, word = (_key(each)[:_LONGEST_WORD] for each in (name, word))
    if min(len(name), len(word)) >= _SHORTEST_STEM and (
        name in word or word in name or name[: _SHORTEST_STEM + 1] == word[: _SHORTEST_STEM + 1]
    ):
        return (1 + _ALIKE) / 2
    matcher = SequenceMatcher(None, name, word)
    ratio = matcher.quick_ratio() >= _ALIKE and matcher.ratio()
    return ratio if ratio >= _ALIKE else 0.0


def is_group(node: Node) -> bool:
    """Whether the referent is that of a coordination, whose word is "and", if it has any."""
    return node.concept == "entity" and sum(1 for _ in node.targets("Sub")) > 1


class KeyedWords:
    """The words of a text, each with what it could stand for."""

    def __init__(
        self,
        tokens: Sequence[str],
        concepts: Sequence[str | None],
        senses: Sequence[str | None],
        pronouns: dict[int, Pronoun],
        keys: Sequence[Keys],
        lang: Lang,
    ) -> None:
        self.tokens = tokens
        self.concepts = concepts
        self.senses = senses
        self.pronouns = pronouns
        self.lang = lang
        self._keys = keys
        self._index = WordIndex(keys)

    @classmethod
    def of(cls, labelling: Labelling, lang: Lang) -> KeyedWords:
        tokens = labelling.tokens
        unknown = [None] * len(tokens)
        symbols, concepts, senses = (
            labelling.tags.get(name) or unknown for name in ("symbol", "concept", "sense")
        )
        keys = list(map(_word_keys, tokens, symbols, concepts, lang.concepts(tokens), repeat(lang)))
        for token, alternatives in labelling.senses.items():
            for lemma, probability in _by_lemma(alternatives).items():
                if lemma not in keys[token]:
                    points = _SEEN + (PREDICTED - _SEEN) * probability
                    keys[token] = {**keys[token], lemma: points}
        pronouns = find_pronouns(tokens, labelling.tags.get("semtag"), lang)
        for token, pronoun in pronouns.items():
            if pronoun.symbol not in keys[token]:
                keys[token] = {**keys[token], pronoun.symbol: SPELLED}
        return cls(tokens, concepts, senses, pronouns, keys, lang)

    def part(self, start: int, end: int) -> KeyedWords:
        """These words alone, counted from the first."""
        if end - start == len(self.tokens):
            return self
        pronouns = {i - start: self.pronouns[i] for i in range(start, end) if i in self.pronouns}
        own = slice(start, end)
        tokens, keys = self.tokens[own], self._keys[own]
        return KeyedWords(tokens, self.concepts[own], self.senses[own], pronouns, keys, self.lang)

    def fits(self, node: Node, region: Region) -> Fits:
        """The words for a node. Of many, only those nearest to the region's middle."""
        start, middle, end = region
        if node.participant:
            fits = self._lookup(node.participant, middle)
        elif is_group(node):
            fits = self._lookup(_CONJUNCTION, middle)
        else:
            fits = self._of_concept(node, middle)
            for token in fits:
                if sense := self.senses[token]:
                    fits[token] += _SAME_POS * (sense[0] == node.pos)
                elif sense is not None:
                    fits[token] += _NO_CONCEPT
            # A number or a date has no concept in the labeller's eyes, but its value is sure.
            if node.constants and (node.is_time or node.concept in _VALUES):
                self._raise_values(fits, node, middle)
        if strays := [token for token in fits if not start <= token <= end]:
            # Parsers reorder whole clauses, so a word far away is better than none.
            is_needed = not node.is_time and all(
                points < SYMBOL for token, points in fits.items() if start <= token <= end
            )
            for token in strays:
                if (points := fits.pop(token)) >= SPELLED and is_needed:
                    fits[token] = points + _ASTRAY
        return fits

    def spelling(self, name: str) -> list[int]:
        """The words that surely stand for a concept or a name."""
        key = _key(name)
        return [token for token in self._index.tokens(key) if self._keys[token][key] >= SPELLED]

    def spells(self, token: int, name: str, points: float = SYMBOL) -> bool:
        return self._keys[token].get(_key(name), 0.0) >= points

    def phrase(self, token: int, name: str) -> list[int]:
        """The words around this one that spell the other parts of a name such as `oil_tanker`."""
        key = _key(name)
        if "_" not in key:
            return []
        left = key.split("_")
        for part in left[:]:
            if part in self._keys[token]:
                left.remove(part)
        return [*self._parts(token, -1, left), *self._parts(token, 1, left)]

    def _parts(self, start: int, step: int, left: list[str]) -> Iterator[int]:
        for token in range(start + step, start + step * _LONGEST_PHRASE, step):
            keys = self._keys[token] if 0 <= token < len(self._keys) else {}
            if part := next((part for part in left if part in keys), None):
                left.remove(part)
                yield token
            elif _HYPHEN not in keys:
                return

    def _of_concept(self, node: Node, middle: int) -> Fits:
        concept = _key(node.concept)
        fits = self._lookup(TIME if node.is_time else concept, middle)
        for other in node.other_concepts:
            fits.update(self._lookup(_key(other), middle))
        if "_" in concept:
            self._raise_parts(fits, concept, SPELLED, middle)
        for role, value in node.constants.items():
            if role == NAME_ROLE and value != "?":
                name = _key(value)
                fits = {token: points + _OTHER_NAME for token, points in fits.items()}
                self._raise(fits, name, NAMED, middle)
                if "_" in name:
                    self._raise_parts(fits, name, NAMED, middle)
            elif value != "now":
                self._raise(fits, _key(value), CONSTANT, middle)
        return fits

    def _raise_values(self, fits: Fits, node: Node, middle: int) -> None:
        for value in node.constants.values():
            if value not in ("now", "?"):
                self._raise(fits, _key(value), PREDICTED, middle)
                if value[:1].isdigit() and not node.is_time:
                    self._raise(fits, _NUMBER, _SEEN, middle)

    def _raise_parts(self, fits: Fits, name: str, points: float, middle: int) -> None:
        """A part earns all the points if another stands beside it. The last is often the head."""
        parts = name.split("_")
        lists = self.lang.words
        for part in parts[:_LONGEST_PHRASE]:
            if part not in lists.prepositions and part not in lists.determiners:
                for token in nearest(self._index.tokens(part), middle, REACH):
                    earned = (points if self.phrase(token, name) else PART) - 0.1 * (
                        part != parts[-1]
                    )
                    fits[token] = max(fits.get(token, 0.0), earned)

    def _raise(self, fits: Fits, key: str, points: float, middle: int) -> None:
        for token in nearest(self._index.tokens(key), middle, REACH):
            fits[token] = max(fits.get(token, 0.0), points)

    def _lookup(self, key: str, middle: int) -> Fits:
        tokens = nearest(self._index.tokens(key), middle, REACH)
        return {token: self._keys[token][key] for token in tokens}
