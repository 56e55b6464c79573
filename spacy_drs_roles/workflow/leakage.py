"""The rules that keep the PMB's evaluation documents out of everything that ships."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from ..files import read_texts
from ..lang.spelling import fingerprint
from ..srl.formats import layers, tsv
from .sources import (
    ENGLISH,
    LAYER_RELEASES,
    OTHER_LANGUAGES,
    PMB5_RELEASES,
    TRANSLATED_LANGUAGES,
    Sources,
    pmb5_documents,
)

NamedTexts = Iterable[tuple[str | None, str]]  # documents, each as its id and its text

_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?])\s*(?=[A-Z])")


@dataclass(frozen=True, slots=True)
class HeldOut:
    """Documents, known by their ids and by their texts, ignoring case and punctuation."""

    ids: frozenset[str]
    fingerprints: frozenset[str]

    @classmethod
    def of(cls, documents: NamedTexts) -> HeldOut:
        documents = list(documents)
        return cls(
            frozenset(name for name, _ in documents if name),
            frozenset(fingerprint(text) for _, text in documents),
        )

    def has(self, name: str | None, text: str) -> bool:
        return name in self.ids or fingerprint(text) in self.fingerprints


@dataclass(frozen=True, slots=True)
class Leakage:
    dev: HeldOut
    test: HeldOut

    @classmethod
    def read(cls, sources: Sources, lang: str = ENGLISH) -> Leakage:
        """The rules for what ships for this language.

        German, Dutch and Italian share a labeller, and so their rules. Those cover texts in any
        language: an English text that this labeller learns from must pass them too.
        """
        if lang == ENGLISH:
            dev = chain(_before_pmb5(sources, "dev"), _pmb5_dev(sources, lang))
            test = chain(_before_pmb5(sources, "test"), _english_tests(sources))
            return cls(HeldOut.of(dev), HeldOut.of(test))
        dev = chain(*(_pmb5_dev(sources, other) for other in OTHER_LANGUAGES))
        test = chain(*(_tests(sources, other) for other in OTHER_LANGUAGES))
        return cls(*_with_english(sources, HeldOut.of(dev), HeldOut.of(test)))

    @classmethod
    def of_paper(cls, sources: Sources) -> Leakage:
        """The rules for the paper's own setting, which keeps the splits from before PMB 5."""
        return cls(*(HeldOut.of(_before_pmb5(sources, split)) for split in ("dev", "test")))

    def may_learn(self, name: str | None, text: str) -> bool:
        """Whether a labeller, a teacher or a lexicon may learn from it, labelled or not."""
        return not self.dev.has(name, text) and not self.test.has(name, text)

    def may_fit(self, name: str | None, text: str) -> bool:
        """Whether the merger may be fitted on it: it is kept from the labeller, but is no test."""
        return self.dev.has(None, text) and not self.test.has(name, text)


def split_sentences(text: str) -> list[str]:
    """Cut at plain sentence ends, even where the PMB has run two sentences together."""
    return _SENTENCE_END.split(text)


def _layers(sources: Sources, release: str, split: str, lang: str) -> NamedTexts:
    for document in layers.load(sources.layers(release, split, lang)):
        yield document.id, "".join(token.word for token in document.tokens)


def _pmb5(sources: Sources, name: str, split: str, lang: str, release: str) -> NamedTexts:
    return (document[:2] for document in pmb5_documents(sources.pmb5(name, split, lang, release)))


def _pmb5_dev(sources: Sources, lang: str) -> NamedTexts:
    return _pmb5(sources, "standard", "dev", lang, PMB5_RELEASES[-1])


def _before_pmb5(sources: Sources, split: str) -> NamedTexts:
    for release in LAYER_RELEASES:
        yield from _layers(sources, release, split, ENGLISH)
        yield from ((None, text) for text in read_texts(sources.texts(release, split)))
    yield from (document[:2] for document in sources.sbn_documents(split))
    # The paper's labellers are scored a sentence at a time.
    yield from ((None, "".join(sentence.words)) for sentence in tsv.load(sources.tsv(split)))


def _english_tests(sources: Sources) -> NamedTexts:
    yield from _layers(sources, LAYER_RELEASES[-1], "eval", ENGLISH)
    for release in PMB5_RELEASES:
        yield from _pmb5(sources, "standard", "test", ENGLISH, release)
        for name, text in _pmb5(sources, "long", "test", ENGLISH, release):
            yield from ((name, part) for part in (text, *split_sentences(text)))


def _tests(sources: Sources, lang: str) -> NamedTexts:
    for release in LAYER_RELEASES:
        yield from _layers(sources, release, "test", lang)
    for release in PMB5_RELEASES:
        yield from _pmb5(sources, "standard", "test", lang, release)


def _with_english(sources: Sources, *sets: HeldOut) -> Iterator[HeldOut]:
    """Add the English originals, so that a translation without an id is known by its pair."""
    originals = [
        *_pmb5(sources, "gold", "train", ENGLISH, PMB5_RELEASES[-1]),
        *_pmb5_dev(sources, ENGLISH),
        *_english_tests(sources),
    ]
    pairs = [
        (english, fingerprint(other))
        for lang in TRANSLATED_LANGUAGES
        for english, other in sources.translations(lang)
    ]
    for held_out in sets:
        texts = [text for name, text in originals if name in held_out.ids]
        texts += [english for english, other in pairs if other in held_out.fingerprints]
        yield HeldOut(held_out.ids, held_out.fingerprints.union(map(fingerprint, texts)))
