"""Every set of the corpus by its file's name, under the leakage rules."""

from collections.abc import Iterable, Iterator

from ...srl.frames import Labelling
from ..leakage import HeldOut, Leakage
from ..sources import Sources
from .propbank import ewt_gold, ewt_training_set, example_set
from .prose import prose_sentences
from .sense_tagged import semcor, wordnet_examples
from .unlabelled import unlabelled_set, usable


def sets_beyond_pmb(
    sources: Sources, leakage: Leakage, limit: int | None = None
) -> Iterator[tuple[str, Iterable[Labelling] | Iterable[str]]]:
    """A set reads its files only when it is iterated over, so one may be missing."""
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
