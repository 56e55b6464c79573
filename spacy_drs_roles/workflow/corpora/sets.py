"""Every set of the corpus by its file's name, under the leakage rules."""

from collections.abc import Iterable, Iterator

from ...srl.frames import Labelling
from ..leakage import HeldOut, Leakage
from ..sources import Sources
from .other_languages import other_sets
from .pmb import labelled_sets
from .propbank import ewt_gold, ewt_training_set, example_set
from .prose import prose_sentences
from .sense_tagged import semcor, wordnet_examples
from .unlabelled import unlabelled_set, usable

OPTIONAL_SETS = ("semcor.jsonl", "wordnet-examples.jsonl", "prose.txt")  # only `bundled` needs them

NamedSets = Iterator[tuple[str, Iterable[Labelling | str]]]


def corpus_sets(sources: Sources, pmb_only: bool = False, limit: int | None = None) -> NamedSets:
    leakage = Leakage.read(sources)
    yield from ((f"{name}.jsonl", one) for name, one in labelled_sets(sources, leakage))
    if not pmb_only:
        yield from ((f"{name}.jsonl", one) for name, one in other_sets(sources))
        yield from _more_english(sources, leakage, limit)


def _more_english(sources: Sources, leakage: Leakage, limit: int | None) -> NamedSets:
    ewt = {split: list(ewt_gold(sources, split)) for split in ("dev", "test")}
    held_out = HeldOut.of((None, gold.text) for split in ewt.values() for gold in split)

    def may_learn(text: str) -> bool:
        return leakage.may_learn(None, text) and not held_out.has(None, text)

    yield from ((f"ewt-{split}.jsonl", gold) for split, gold in ewt.items())
    yield "ewt-train.jsonl", ewt_training_set(sources, may_learn)
    yield "propbank-examples.jsonl", example_set(sources, may_learn)
    for name, sentences in (
        ("semcor.jsonl", semcor(sources.nltk_corpus("semcor"))),
        ("wordnet-examples.jsonl", wordnet_examples(sources.nltk_corpus("wordnet"))),
    ):
        yield name, (sentence for sentence in sentences if may_learn(sentence.text))
    yield "prose.txt", usable(prose_sentences(sources), may_learn)
    yield "unlabelled.txt", unlabelled_set(sources, may_learn, limit)
