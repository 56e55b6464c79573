"""The rules that keep evaluation documents out of training, and seen ones out of evaluation."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .. import drs
from ..files import read_texts
from ..srl.formats import layers, tsv
from ..srl.tokens import fingerprint
from .sources import LAYER_RELEASES, Sources


@dataclass(frozen=True, slots=True)
class Split:
    """The documents of one split in all releases up to 4.0.0."""

    ids: frozenset[str]
    texts: frozenset[str]
    fingerprints: frozenset[str]

    @classmethod
    def of(cls, ids_and_texts: Iterable[tuple[str | None, str]]) -> "Split":
        documents = list(ids_and_texts)
        return cls(
            frozenset(name for name, _ in documents if name),
            frozenset(text.strip() for _, text in documents),
            frozenset(fingerprint(text) for _, text in documents),
        )


def _documents(sources: Sources, split: str) -> Iterator[tuple[str | None, str]]:
    for release in LAYER_RELEASES:
        for document in layers.load(sources.layers(release, split)):
            yield document.id, "".join(token.word for token in document.tokens)
    for release in ("3.0.0",) if split == "train" else LAYER_RELEASES:
        yield from ((None, text) for text in read_texts(sources.texts(release, split)))
    if split == "train":
        for clauses in drs.load(sources.clauses("2.2.0", split)):
            yield clauses.id, clauses.text or ""
    else:
        yield from ((name, text) for name, text, _ in sources.sbn_documents(split))
        # The paper's labellers are scored a sentence at a time.
        yield from ((None, "".join(sentence.words)) for sentence in tsv.load(sources.tsv(split)))


@dataclass(frozen=True, slots=True)
class Leakage:
    train: Split
    dev: Split
    test: Split
    sbn_train: Split  # its file also holds an evaluation split
    later_test_texts: frozenset[str]  # those of PMB 5, which reshuffled the splits

    @classmethod
    def read(cls, sources: Sources) -> "Leakage":
        later = [gold for name in ("standard", "long") for gold in drs.load(sources.pmb5(name))]
        return cls(
            Split.of(_documents(sources, "train")),
            Split.of(_documents(sources, "dev")),
            Split.of(_documents(sources, "test")),
            Split.of((name, text) for name, text, _ in sources.sbn_documents("train")),
            frozenset(fingerprint(gold.text or "") for gold in later),
        )

    def is_held_out(self, text: str) -> bool:
        """Whether this is a dev or test text of 3.0.0 or 4.0.0, ignoring case and punctuation."""
        key = fingerprint(text)
        return key in self.dev.fingerprints or key in self.test.fingerprints

    def allows_labelled(self, name: str | None, text: str) -> bool:
        held_out = name in self.dev.ids or name in self.test.ids or self.is_held_out(text)
        return name in self.train.ids and not held_out

    def allows_unlabelled(self, text: str) -> bool:
        return not self.is_held_out(text) and fingerprint(text) not in self.later_test_texts

    def is_unseen(self, name: str | None, text: str) -> bool:
        """Whether neither the id nor the text is in a training or dev split before PMB 5."""
        earlier = (self.train, self.sbn_train, self.dev)
        return not any(name in split.ids or text in split.texts for split in earlier)

    def unseen(self, gold: Iterable[drs.Drs]) -> list[bool]:
        """For each document of a PMB 5 test set, whether it may be reported on."""
        return [self.is_unseen(document.id, document.text or "") for document in gold]
