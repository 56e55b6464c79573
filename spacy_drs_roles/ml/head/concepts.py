"""The concepts that each word could have, and the features by which they are scored."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy

from ...lang import DEFAULT_CODE, load_lang, supported_codes, wordnet
from ...srl.frames import Labelling

NO_CONCEPT, OTHER_CONCEPT = "", "?"
MAX_COMMON = 60
MIN_COMMON_WORDS = 8  # so many different words must have had a common concept
MAX_LEARNT = 8  # concepts for each key of a word
MIN_COUNT = 2  # what training saw just once is mostly noise
FEATURES = 7
PARTICLE_REACH = 5
STEM_LETTERS, ENDING_LETTERS = 5, 6
CACHED_WORDS = 30_000
FORGOTTEN_SHARE = 0.15

Option = tuple[str, str]  # a concept, and how the word came by it


@dataclass(frozen=True)
class ConceptInventory:
    """What training adds to WordNet."""

    common: list[str]  # open to every word: `male.n.02` for "he" and for any name
    learnt: dict[str, dict[str, int]]  # by `_keys`: "hund" had `dog.n.01` so often
    features: list[str]  # those that have a vector

    @classmethod
    def learn(cls, labellings: Iterable[Labelling]) -> "ConceptInventory | None":
        seen = Counter(
            (word.lower().rpartition(" ")[2], concept)
            for labelling in labellings
            for token, word in enumerate(labelling.tokens)
            if (concept := labelling.sense(token))
        )
        if not seen:
            return None
        foreign = [pair for pair in seen if not _wordnet_offers(*pair)]
        spread = Counter(concept for _, concept in foreign).most_common(MAX_COMMON)
        common = [concept for concept, words in spread if words >= MIN_COMMON_WORDS]
        learnt: dict[str, Counter[str]] = defaultdict(Counter)
        for word, concept in foreign:
            if concept not in common:
                for _, key in _keys(word):
                    learnt[key][concept] += seen[word, concept]
        counts: Counter[str] = Counter()
        for (_, concept), count in seen.items():
            for feature in _features(concept):
                counts[feature] += count
        return cls(
            [NO_CONCEPT, OTHER_CONCEPT, *common],
            {key: dict(concepts.most_common(MAX_LEARNT)) for key, concepts in learnt.items()},
            [*_SOURCES, *(name for name, count in counts.items() if count >= MIN_COUNT)],
        )


_KEY_KINDS = ("word", "stem", "ending")
_COUNT_STEPS = 6
_SOURCES = [
    f"{source} {pos}"
    for source in (
        *("lemma", "form", "compound", "guess", "sibling", "cognate"),
        *(f"translation {step}" for step in range(_COUNT_STEPS + 1)),
        *(f"particle {distance}" for distance in range(PARTICLE_REACH + 1)),
        *(f"{kind} {step}" for kind in _KEY_KINDS for step in range(_COUNT_STEPS + 1)),
    )
    for pos in wordnet.PARTS_OF_SPEECH
]


def _keys(word: str) -> Iterator[tuple[str, str]]:
    """A stem finds other forms of a word, and an ending finds the head of a compound."""
    yield "word", word
    if len(word) >= STEM_LETTERS:
        yield "stem", f"{word[:STEM_LETTERS]}-"
    if len(word) >= ENDING_LETTERS:
        yield "ending", f"-{word[-ENDING_LETTERS:]}"


def _wordnet_offers(word: str, concept: str) -> bool:
    lemma, pos, _ = concept.rsplit(".", 2)
    parts = lemma.replace("-", "_").split("_")
    forms = {word, *(wordnet.lemmas(word, pos) if pos in wordnet.PARTS_OF_SPEECH else ())}
    return wordnet.is_sense(concept) and not forms.isdisjoint([lemma, *parts])


def _features(concept: str) -> list[str]:
    sense = wordnet.sense(concept)
    if sense is None:
        return [concept]
    siblings = [one.frequency for one in wordnet.senses(concept.rsplit(".", 2)[0])]
    share = (sense.frequency + 0.5) / (sum(siblings) + 0.5 * len(siblings))
    return [
        concept,
        sense.synset,
        sense.hypernym or "top",
        f"supersense {sense.supersense}",
        f"rank {sense.pos} {min(sense.number, 8)}",
        f"share {sense.pos} {min(int(1 / share**2).bit_length(), 12)} {sense.frequency > 2}",
    ]


class Options(NamedTuple):
    names: list[str]
    rows: numpy.ndarray  # [names, FEATURES] in the table of features; row 0 stands for none


class ConceptFinder:
    """Lists a word's options: from WordNet, from training, and from a lexicon of translations.

    That lexicon knows the training texts better than any others, so training forgets some of it.
    """

    def __init__(self, inventory: ConceptInventory) -> None:
        self.inventory = inventory
        self.rows = {name: row for row, name in enumerate(inventory.features, 1)}
        self._options = lru_cache(CACHED_WORDS)(self._find_options)

    def __reduce__(self) -> tuple[type, tuple[ConceptInventory]]:
        return ConceptFinder, (self.inventory,)

    def options(
        self, sentence: Sequence[str], code: str = DEFAULT_CODE, in_training: bool = False
    ) -> list[Options]:
        words = [word.lower().replace(" ", "_") for word in sentence]
        if code == DEFAULT_CODE or code not in supported_codes():
            return [self._options(word, True, *_phrases(words, i)) for i, word in enumerate(words)]
        translations = [_translated(one, in_training) for one in load_lang(code).concepts(sentence)]
        return [
            self._options(w, False, *given) for w, given in zip(words, translations, strict=True)
        ]

    def _find_options(self, word: str, is_english: bool, *given: Option) -> Options:
        learnt = list(self._learnt(word))
        if is_english:
            known = list(_in_wordnet(word))
            found = [*known, *learnt, *_siblings(learnt), *_guesses(word, known), *given]
        else:
            cognates = [(concept, "cognate") for concept in _senses(word, "n")]
            found = [*given, *learnt, *_siblings([*given[:2], *learnt]), *cognates]
        sources: dict[str, str] = {}
        for concept, source in found:
            if concept not in self.inventory.common:
                sources.setdefault(concept, source)
        rows = numpy.zeros((len(sources), FEATURES), dtype=numpy.int32)
        for row, (concept, source) in zip(rows, sources.items(), strict=True):
            features = [f"{source} {concept.rsplit('.', 2)[1]}", *_features(concept)]
            row[: len(features)] = [self.rows.get(feature, 0) for feature in features]
        return Options(list(sources), rows)

    def _learnt(self, word: str) -> Iterator[Option]:
        for kind, key in _keys(word.rpartition("_")[2]):
            for concept, count in self.inventory.learnt.get(key, {}).items():
                if count >= MIN_COUNT:
                    yield concept, f"{kind} {min(count.bit_length(), _COUNT_STEPS)}"


def _translated(concepts: Sequence[tuple[str, float]], in_training: bool) -> list[Option]:
    kept = concepts[1:] if in_training and random.random() < FORGOTTEN_SHARE else concepts
    return [(concept, f"translation {int(p**0.5 * _COUNT_STEPS)}") for concept, p in kept]


def _in_wordnet(word: str) -> Iterator[Option]:
    for pos in wordnet.PARTS_OF_SPEECH:
        for lemma in wordnet.lemmas(word, pos):
            yield from ((one, "lemma" if lemma == word else "form") for one in _senses(lemma, pos))


def _siblings(options: Iterable[Option]) -> Iterator[Option]:
    """The other senses of the lemmas that the word is known to have."""
    for concept, source in options:
        if source.startswith(("word", "translation")):
            lemma, pos, _ = concept.rsplit(".", 2)
            yield from ((sibling, "sibling") for sibling in _senses(lemma, pos))


def _guesses(word: str, known: Iterable[Option]) -> list[Option]:
    """The PMB gives a word that WordNet lacks its first sense."""
    missing = set("nva") - {concept.rsplit(".", 2)[1] for concept, _ in known}
    lemma = load_lang().lemma(word) if missing and word.isalpha() else None
    return [(f"{lemma}.{pos}.01", "guess") for pos in sorted(missing) if lemma]


def _senses(lemma: str, pos: str) -> list[str]:
    return [sense.name for sense in wordnet.senses(lemma) if sense.pos == pos]


@lru_cache(CACHED_WORDS)
def _bases(word: str) -> tuple[list[str], list[str]]:
    """The word's forms as the end of a compound, and as a verb."""
    return list(dict.fromkeys([word, *wordnet.lemmas(word, "n")])), wordnet.lemmas(word, "v")


def _phrases(words: list[str], i: int) -> list[Option]:
    """A compound belongs to its last word, and a phrasal verb to its verb."""
    endings, verbs = _bases(words[i])
    found: list[Option] = []
    starts = [f"{words[i - 1]}_"] if i else []
    if i > 1:
        is_hyphenated = words[i - 1] == "-"
        before = words[i - 2]
        starts = (
            [f"{before}-", f"{before}_"] if is_hyphenated else [*starts, f"{before}_{starts[0]}"]
        )
    for start in starts:
        for ending in endings:
            if wordnet.is_lemma(start + ending):
                found += [(sense.name, "compound") for sense in wordnet.senses(start + ending)]
    if verbs:
        following = words[i + 1 : i + 1 + PARTICLE_REACH]
        for distance, particle in enumerate(["_".join(following[:2]), *following]):
            for verb in verbs:
                if wordnet.is_lemma(lemma := f"{verb}_{particle}"):
                    found += [(name, f"particle {distance}") for name in _senses(lemma, "v")]
    return found
