"""The concepts, which are English in every language, that a language's words can stand for."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from ..files import read_lines
from .spelling import plain

if TYPE_CHECKING:
    from . import Lang

FILE_NAME = "translations.tsv"  # a word or a lemma, a concept, and its probability

Concepts = tuple[tuple[str, float], ...]  # the likeliest first

_SHORTEST_PART, _LONGEST_COMPOUND = 3, 40  # letters
_HEAD_SHARE = 0.5  # of its probabilities, for the last part of an unknown compound
_MINOR_SHARE = 0.05  # for the first part, and for a separable verb without its particle
_PARTICLE_REACH = 12  # words back to the verb


class Translations:
    def __init__(self, lang: Lang) -> None:
        self.lang = lang
        self._table: dict[str, Concepts] = {}
        path = lang.folder / FILE_NAME
        for _, line in read_lines(path) if path.exists() else ():
            word, concept, probability = line.split("\t")
            self._table[word] = (*self._table.get(word, ()), (concept, float(probability)))
        self._of_word = lru_cache(maxsize=1 << 15)(self._look_up)

    def of(self, tokens: Sequence[str]) -> list[Concepts]:
        if not self._table:
            return [()] * len(tokens)
        words = list(map(plain, tokens))
        verbs = separable_verbs(words, self.lang)
        found = list(map(self._of_word, words))
        for position, verb in verbs.items():
            if whole := self._table.get(verb):
                found[position] = _joined(whole, 1, found[position])
        return found

    def _look_up(self, word: str) -> Concepts:
        known = (self._known(stem) for stem in self.lang.stems(word))
        return next(filter(None, known), None) or next(self._compounds(word), ())

    def _known(self, word: str) -> Concepts:
        return self._table.get(word) or self._table.get(self.lang.lemma(word), ())

    def _compounds(self, word: str) -> Iterator[Concepts]:
        """The concepts of the longest known last part, and far behind them those of the first."""
        links = self.lang.words.compound_links
        cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
        for cut in cuts if links and len(word) <= _LONGEST_COMPOUND else ():
            if self.lang.words.is_function_word(word[cut:]) or not (
                head := self._known(word[cut:])
            ):
                continue
            starts = (word[:cut].removesuffix(link) for link in links)
            modifier = next(filter(None, map(self._table.get, starts)), ())
            if modifier or len(word) - cut > _SHORTEST_PART:
                yield _joined(head, _HEAD_SHARE, modifier)


def _joined(main: Concepts, share: float, minor: Concepts) -> Concepts:
    joined = {name: p * _MINOR_SHARE for name, p in minor} | {name: p * share for name, p in main}
    return tuple(sorted(joined.items(), key=lambda concept: -concept[1]))


def headwords(tokens: Sequence[str], lang: Lang) -> list[str]:
    """The lemmas, with a separable verb's particle before its finite part."""
    words = list(map(plain, tokens))
    verbs = separable_verbs(words, lang)
    return [verbs.get(position) or lang.lemma(word) for position, word in enumerate(words)]


def separable_verbs(words: Sequence[str], lang: Lang) -> dict[int, str]:
    """The whole verb, such as "anfangen", at each word whose particle ends its clause."""
    lists = lang.words
    verbs = {}
    for position, particle in enumerate(words):
        if particle not in lists.particles or not _ends_clause(words, position, lang):
            continue
        start = position
        while start > max(0, position - _PARTICLE_REACH) and not _is_boundary(words, start - 1):
            start -= 1
        options = [
            (lists.is_function_word(words[i]), i, verb)
            for i in range(start, position)
            if words[i] not in lists.pronouns
            and words[i] not in lists.prepositions | lists.determiners
            and lang.is_word(verb := particle + lang.lemma(words[i]))
            and verb.endswith(lists.infinitive_ending)
        ]
        if options:
            _, place, verb = min(options)
            verbs[place] = verb
    return verbs


def _is_boundary(words: Sequence[str], position: int) -> bool:
    return position >= len(words) or not any(map(str.isalnum, words[position]))


def _ends_clause(words: Sequence[str], position: int, lang: Lang) -> bool:
    """Only a conjunction or a prepositional phrase may follow a particle."""
    if _is_boundary(words, position + 1):
        return True
    return not {"GRP", "REL"}.isdisjoint(lang.words.semtags.get(words[position + 1], ()))
