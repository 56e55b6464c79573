"""The concepts that each word could have, and the features by which they are scored."""

import random
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, repeat
from typing import NamedTuple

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
_INFLECTIONS = ("s", "ed", "ing")  # as in WordNet, whose language this is

Option = tuple[str, str]  # a concept, and how the word came by it


@dataclass(frozen=True)
class ConceptInventory:
    """What training adds to WordNet."""

    common: list[str]  # open to every word: `male.n.02` for "he" and for any name
    learnt: dict[str, dict[str, int]]  # by `_keys`: "hund" had `dog.n.01` so often
    features: list[str]  # those that have a vector

    @classmethod
    def learn(cls, labellings: Iterable[Labelling]) -> ConceptInventory | None:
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
            for feature in filter(None, _features(concept)[1:]):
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


def _features(concept: str) -> tuple[str, ...]:
    """Its part of speech, and then what is known of it."""
    lemma, pos, _ = concept.rsplit(".", 2)
    return _sense_features(lemma).get(concept) or (pos, concept, "", "", "", "", "")


@lru_cache(maxsize=256)
def _sense_features(lemma: str) -> dict[str, tuple[str, ...]]:
    senses = wordnet.senses(lemma)
    total = sum(sense.frequency + 0.5 for sense in senses)
    return {
        name: (
            pos,
            name,
            synset,
            hypernym or "top",
            f"supersense {supersense}",
            f"rank {pos} {min(number, 8)}",
            f"share {pos} {min(int((total / (count + 0.5)) ** 2).bit_length(), 12)} {count > 2}",
        )
        for name, pos, number, synset, supersense, hypernym, count in senses
    }


class Options(NamedTuple):
    names: list[str]
    rows: array  # FEATURES rows in the table of features for each name; row 0 stands for none


_NO_OPTIONS = Options([], array("i"))


class ConceptFinder:
    """Lists a word's options: from WordNet, from training, and from a lexicon of translations.

    That lexicon knows the training texts better than any others, so training forgets some of it.
    """

    def __init__(self, inventory: ConceptInventory) -> None:
        self.inventory = inventory
        self.rows = {name: row for row, name in enumerate(inventory.features, 1)}
        self._common = frozenset(inventory.common)
        self._options = lru_cache(CACHED_WORDS)(self._find_options)

    def __reduce__(self) -> tuple[type, tuple[ConceptInventory]]:
        return ConceptFinder, (self.inventory,)

    def options(
        self,
        sentence: Sequence[str],
        is_wanted: Sequence[bool],
        code: str = DEFAULT_CODE,
        in_training: bool = False,
    ) -> list[Options]:
        words = [word.lower().replace(" ", "_") for word in sentence]
        is_english = code == DEFAULT_CODE or code not in supported_codes()
        concepts = [] if is_english else load_lang(code).concepts(sentence)
        found = [_NO_OPTIONS] * len(words)
        for i in compress(range(len(words)), is_wanted):
            given = _phrases(words, i) if is_english else _translated(concepts[i], in_training)
            found[i] = self._options(words[i], is_english, *given)
        return found

    def _find_options(self, word: str, is_english: bool, *given: Option) -> Options:
        learnt = list(self._learnt(word))
        if is_english:
            readings = _readings(word)
            known = [
                (concept, "lemma" if lemma == word else "form")
                for lemma, pos in readings
                for concept in _senses(lemma, pos)
            ]
            found = [*known, *learnt, *_siblings(learnt), *_guesses(word, readings), *given]
        else:
            cognates = [(concept, "cognate") for concept in _senses(word, "n")]
            found = [*given, *learnt, *_siblings([*given[:2], *learnt]), *cognates]
        names: list[str] = []
        features: list[str] = []
        for concept, source in found:
            if concept not in self._common and concept not in names:
                names.append(concept)
                pos, *known_of_it = _features(concept)
                features += [f"{source} {pos}", *known_of_it]
        rows = array("i", map(self.rows.get, features, repeat(0)))
        return Options(names, rows)

    def _learnt(self, word: str) -> Iterator[Option]:
        for kind, key in _keys(word.rpartition("_")[2]):
            for concept, count in self.inventory.learnt.get(key, {}).items():
                if count >= MIN_COUNT:
                    yield concept, f"{kind} {min(count.bit_length(), _COUNT_STEPS)}"


def _translated(concepts: Sequence[tuple[str, float]], in_training: bool) -> list[Option]:
    kept = concepts[1:] if in_training and random.random() < FORGOTTEN_SHARE else concepts
    return [(concept, f"translation {int(p**0.5 * _COUNT_STEPS)}") for concept, p in kept]


def _siblings(options: Iterable[Option]) -> Iterator[Option]:
    """The other senses of the lemmas that the word is known to have."""
    for concept, source in options:
        if source.startswith(("word", "translation")):
            lemma, pos, _ = concept.rsplit(".", 2)
            yield from ((sibling, "sibling") for sibling in _senses(lemma, pos))


def _guesses(word: str, readings: list[tuple[str, str]]) -> list[Option]:
    """The PMB gives a word that WordNet lacks its first sense."""
    if not word.isalpha():
        return []
    # The lemmatiser is slow, so it is asked only about what may be an unknown word's inflection.
    is_inflected = not readings and word.endswith(_INFLECTIONS)
    lemma = load_lang().lemma(word) if is_inflected else readings[-1][0] if readings else word
    missing = set("nva") - {pos for _, pos in readings}
    return [(f"{lemma}.{pos}.01", "guess") for pos in sorted(missing)]


def _senses(lemma: str, pos: str) -> list[str]:
    return [sense.name for sense in wordnet.senses(lemma) if sense.pos == pos]


_readings = lru_cache(CACHED_WORDS)(wordnet.readings)


def _phrases(words: list[str], i: int) -> list[Option]:
    """A compound belongs to its last word, and a phrasal verb to its verb."""
    found: list[Option] = []
    readings = _readings(words[i])
    if i and words[i - 1] == "-":
        starts = [f"{words[i - 2]}-", f"{words[i - 2]}_"] if i > 1 else []
    else:
        starts = ["_".join(words[first:i]) + "_" for first in range(max(0, i - 2), i)]
    for ending in dict.fromkeys([words[i], *(lemma for lemma, pos in readings if pos == "n")]):
        for start in starts:
            if wordnet.is_lemma(start + ending):
                found += [(sense.name, "compound") for sense in wordnet.senses(start + ending)]
    for verb, pos in readings:
        if pos == "v":
            following = words[i + 1 : i + 1 + PARTICLE_REACH]
            for distance, particle in enumerate(["_".join(following[:2]), *following]):
                if wordnet.is_lemma(lemma := f"{verb}_{particle}"):
                    found += [(name, f"particle {distance}") for name in _senses(lemma, "v")]
    return found
