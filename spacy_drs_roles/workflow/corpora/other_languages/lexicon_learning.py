"""Learning the lexicon from a language's words to concepts, from layers and co-occurrence."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .... import drs
from ....drs.graph import Graph
from ....files import read_lines
from ....lang import Lang, load_lang, wordnet
from ....lang.spelling import fingerprint, plain
from ....lang.translations import separable_verbs
from ....srl.drs_documents.guessing import needs_word
from ....srl.drs_documents.lookup import is_content_word
from ....srl.drs_documents.sbn_tokens import split_words
from ....srl.formats import layers
from ....srl.tokens import surface
from ...sources import ENGLISH, LAYER_RELEASES, Sources
from . import Rules, gold_drss, layered_documents, translation_pairs
from .word_alignment import align_words

Weights = dict[str, float]  # by concept

_GOLD, _SILVER, _LISTED, _TRANSLATED = 1.0, 0.4, 0.3, 0.1  # what one occurrence counts
_UNSEEN = 0.1  # added to each word's count, so that a rare word is less sure
_LEAST_PROBABILITY, _MOST_CONCEPTS = 0.03, 6


class Occurrence(NamedTuple):
    form: str
    lemma: str
    weight: float
    concepts: Weights


class _Meanings(NamedTuple):
    """A text's words, and in no fixed relation to them, English lemmas with their concepts."""

    words: list[tuple[str, str]]  # forms and lemmas
    english: list[tuple[str, Weights]]
    weight: float


def learn_translations(sources: Sources, lang: Lang, rules: Rules) -> list[tuple[str, str, float]]:
    """The rows of the lexicon. A form has its own only if its concept is not its lemma's."""
    english = _EnglishSenses(sources, rules)
    texts = [*_of_drss(sources, lang, rules), *_of_translations(sources, lang, rules, english)]
    occurrences = [
        *_layered(sources, lang, rules),
        *_aligned(texts, lang),
        *_in_wiktionary(sources, lang, english),
    ]
    # The lemmatiser takes "Zimmer" to "zimmern", but "Zimmers" to "Zimmer".
    keys = {one.lemma for one in occurrences}
    lemmas = _probabilities((key, one) for one in occurrences for key in keys & {*one[:2]})
    forms = _probabilities((one.form, one) for one in occurrences)
    table = dict(lemmas)
    for form, concepts in forms.items():
        known = lemmas.get(lang.lemma(form), {})
        if form not in lemmas and next(iter(concepts)) != next(iter(known), None):
            table[form] = concepts
    return [(word, *row) for word in sorted(table) for row in table[word].items()]


def _probabilities(occurrences: Iterable[tuple[str, Occurrence]]) -> dict[str, Weights]:
    totals: dict[str, float] = defaultdict(lambda: _UNSEEN)
    counts: dict[str, Weights] = defaultdict(lambda: defaultdict(float))
    for word, (_, _, weight, concepts) in occurrences:
        totals[word] += weight
        for concept, share in concepts.items():
            counts[word][concept] += weight * share
    table = {}
    for word, own in counts.items():
        ranking = sorted((-count / totals[word], concept) for concept, count in own.items())
        likely = {name: round(-p, 2) for p, name in ranking[:_MOST_CONCEPTS]}
        if likely := {name: p for name, p in likely.items() if p >= _LEAST_PROBABILITY}:
            table[word] = likely
    return table


def _forms_and_lemmas(tokens: Sequence[str], lang: Lang) -> list[tuple[str, str]]:
    """A separable verb's finite part counts as the whole verb."""
    words = list(map(plain, tokens))
    verbs = separable_verbs(words, lang)
    return [
        (verbs[i], verbs[i]) if i in verbs else (word, lang.lemma(word))
        for i, word in enumerate(words)
    ]


def _layered(sources: Sources, lang: Lang, rules: Rules) -> Iterator[Occurrence]:
    for document in layered_documents(sources, lang).values():
        words = [surface(token.word) for token in document.tokens]
        if rules.may_learn(document.id, " ".join(words)):
            pairs = zip(_forms_and_lemmas(words, lang), document.tokens, strict=True)
            for (form, lemma), token in pairs:
                concepts = {token.synset: 1.0} if wordnet.is_sense(token.synset) else {}
                # These are too frequent and too ambiguous to share their lemma's counts.
                is_pronoun = form in lang.words.pronouns or form in lang.words.determiners
                yield Occurrence(form, form if is_pronoun else lemma, _GOLD, concepts)


def _in_wiktionary(sources: Sources, lang: Lang, english: _EnglishSenses) -> Iterator[Occurrence]:
    """Wiktionary gives synsets. Each goes by the name that English texts use most."""
    names: dict[str, list[wordnet.Sense]] = defaultdict(list)
    for pos, suffix in wordnet.PARTS_OF_SPEECH.items():
        for lemma, _, size, *fields in wordnet.entries(
            sources.nltk_corpus("wordnet") / f"index.{suffix}"
        ):
            own = (sense for sense in wordnet.senses(lemma) if sense.pos == pos)
            for offset, sense in zip(fields[-int(size) :], own, strict=True):
                names[f"{offset}-{pos}"].append(sense)
    concepts: dict[str, Counter[str]] = defaultdict(Counter)
    for _, line in read_lines(sources.wiktionary(lang.code)):
        synset, kind, word = line.split("\t")[:3]
        if kind.endswith("lemma") and word.isalpha() and (senses := names.get(synset)):
            sense = max(senses, key=english.commonness)
            concepts[plain(word)][sense.name] = 1 + english.commonness(sense)[0] + sense.frequency
    for word, counts in concepts.items():
        if is_content_word(word, lang):
            shares = {name: count / counts.total() for name, count in counts.items()}
            yield Occurrence(word, lang.lemma(word), _LISTED, shares)


def _aligned(texts: Sequence[_Meanings], lang: Lang) -> Iterator[Occurrence]:
    pairs = [([w[1] for w in text.words], [e[0] for e in text.english]) for text in texts]
    for text, links in zip(texts, align_words(pairs), strict=True):
        for position, (form, lemma) in enumerate(text.words if links else ()):
            concepts = text.english[links[position]][1] if position in links else {}
            if is_content_word(form, lang):
                yield Occurrence(form, lemma, text.weight, concepts)


def _words(text: str, lang: Lang) -> list[tuple[str, str]]:
    words = _forms_and_lemmas(split_words(text, lang).tokens, lang)
    return [word for word in words if fingerprint(word[0])]


def _of_drss(sources: Sources, lang: Lang, rules: Rules) -> Iterator[_Meanings]:
    silver = drs.load(sources.silver(lang.code))
    for drss, weight in ((gold_drss(sources, lang), _GOLD), (silver, _SILVER)):
        for one in drss:
            if one.text and rules.may_learn(one.id, one.text):
                yield _Meanings(_words(one.text, lang), list(_concepts(one)), weight)


def _concepts(one: drs.Drs) -> Iterator[tuple[str, Weights]]:
    """A name, or a word that the silver has left untranslated, only keeps its own word busy."""
    for node in filter(needs_word, Graph(one.clauses).referents.values()):
        if name := node.constant("Name"):
            yield name.lower(), {}
        else:
            yield node.concept, {node.synset: 1.0} if wordnet.is_sense(node.synset) else {}


def _of_translations(
    sources: Sources, lang: Lang, rules: Rules, senses: _EnglishSenses
) -> Iterator[_Meanings]:
    for english, other in translation_pairs(sources, lang, rules):
        yield _Meanings(_words(other, lang), list(senses.of_text(english)), _TRANSLATED)


class _EnglishSenses:
    """The concepts of English words out of context: as in the layers, or else as in WordNet."""

    def __init__(self, sources: Sources, rules: Rules) -> None:
        self.lang = load_lang(ENGLISH)
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)
        self.totals: Counter[str] = Counter()
        self.weights: dict[str, Weights] = {}
        for document in layers.load(sources.layers(LAYER_RELEASES[-1], "train")):
            if rules.may_learn_english(
                document.id, "".join(token.word for token in document.tokens)
            ):
                for token in document.tokens:
                    lemma = layers.split_synset(token.synset)[0]
                    if wordnet.is_sense(token.synset):
                        self.totals[token.synset] += 1
                        self.counts[lemma if "_" in lemma else token.word.lower()][
                            token.synset
                        ] += 1

    def commonness(self, sense: wordnet.Sense) -> tuple[int, int, int]:
        return self.totals[sense.name], sense.frequency, -sense.number

    def of_text(self, text: str) -> Iterator[tuple[str, Weights]]:
        words = _words(text, self.lang)
        while words:
            form, lemma = words.pop(0)
            if words and (phrase := f"{lemma}_{words[0][1]}") in self.counts:
                form = lemma = phrase
                words.pop(0)
            if form not in self.weights:
                self.weights[form] = self._weights(form)
            yield lemma, self.weights[form]

    def _weights(self, word: str) -> Weights:
        if not is_content_word(word, self.lang):
            return {}
        counts = self.counts.get(word) or {
            sense.name: sense.frequency + 1 / sense.number**2
            for pos in wordnet.PARTS_OF_SPEECH
            for lemma in wordnet.lemmas(word, pos)
            for sense in wordnet.senses(lemma)
            if sense.pos == pos
        }
        total = sum(counts.values())
        return {name: n / total for name, n in counts.items() if n / total >= _LEAST_PROBABILITY}
