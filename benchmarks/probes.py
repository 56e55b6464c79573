"""Timings through the Python API. Each runs in a process of its own: probes.py NAME ARGUMENT…"""

import gc
import json
import sys
import time
from collections.abc import Callable, Iterable
from importlib.metadata import distribution
from itertools import repeat
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

WARM_UP = ["The committee sent its report to the minister on Monday."] * 4
WARM_UP_DRS = "committee.n.01 send.v.01 Agent -1 Topic +1 report.n.01"
ENCODER_BATCH_SIZE = 64
VERBS = "VERB", "AUX"


def seconds(work: Callable[..., object], *arguments: object) -> float:
    gc.collect()  # or one step would pay for the objects of the step before
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def lines(path: str) -> list[str]:
    with open(path, encoding="utf-8") as file:
        return file.read().splitlines()


def words_a_second(work: Callable[[list[str]], object], texts: list[str]) -> float:
    words = sum(len(doc) for doc in spacy.blank("en").pipe(texts))
    return words / seconds(work, texts)


def our_pipeline(model: str) -> Language:
    from spacy_drs_roles.pipeline.loading import load_pipeline

    nlp = load_pipeline(model or None)
    frames(nlp, WARM_UP)
    return nlp


def frames(nlp: Language, texts: Iterable[str | Doc]) -> list[Any]:
    return [doc._.frames for doc in nlp.pipe(texts)]


def ours(model: str, *paths: str) -> list[float]:
    nlp = our_pipeline(model)
    return [words_a_second(lambda texts: frames(nlp, texts), lines(path)) for path in paths]


def tagger_and_parser(name: str, *paths: str) -> list[float]:
    nlp = spacy.load(name)
    list(nlp.pipe(WARM_UP))
    return [words_a_second(lambda texts: list(nlp.pipe(texts)), lines(path)) for path in paths]


def once_for_each_verb(name: str, tagger: str, *paths: str) -> list[tuple[float, float]]:
    """Words a second and passes a text. Finding the verbs and the labeller's head are free."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    nlp = spacy.load(tagger)
    tokenizer, encoder = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()

    def encode(texts: list[str]) -> None:
        pieces = sorted(tokenizer(texts)["input_ids"], key=len)
        with torch.inference_mode():
            for start in range(0, len(pieces), ENCODER_BATCH_SIZE):
                batch = {"input_ids": pieces[start : start + ENCODER_BATCH_SIZE]}
                encoder(**tokenizer.pad(batch, return_tensors="pt"))

    encode(WARM_UP)
    results = []
    for path in paths:
        docs = list(nlp.pipe(lines(path)))
        passes = [
            doc.text for doc in docs for _ in range(max(1, sum(t.pos_ in VERBS for t in doc)))
        ]
        results.append((sum(map(len, docs)) / seconds(encode, passes), len(passes) / len(docs)))
    return results


def label_and_merge(model: str, passes: str, *paths: str) -> list[list[float]]:
    """The seconds of each component, for each pair of a file of DRSs and a file of texts.

    The quickest pass counts. Only the first finds the caches of words and clauses empty.
    """
    from spacy_drs_roles.drs import infer_release, load

    nlp = our_pipeline(model)

    def run(sources: list[str], texts: list[str], release: str | None) -> tuple[float, float]:
        merger = nlp.create_pipe("drs_merger", config={"release": release})
        docs: list[Doc] = []
        labelling = seconds(docs.extend, nlp.pipe(texts))
        for doc, source in zip(docs, sources, strict=True):
            doc._.drs = source
        return labelling, seconds(list, merger.pipe(docs))  # type: ignore[attr-defined]

    run([WARM_UP_DRS], WARM_UP[:1], None)  # loads the merger's tables
    inputs = []
    for drs_path, text_path in zip(paths[::2], paths[1::2], strict=True):
        drss = list(load(drs_path))
        release = infer_release(drss)
        inputs.append(([drs.source for drs in drss], lines(text_path), release and release.value))
    timings = [[run(*one) for one in inputs] for _ in range(int(passes))]
    return [list(map(min, zip(*runs, strict=True))) for runs in zip(*timings, strict=True)]


def convert(passes: str, *paths: str) -> list[float]:
    """The seconds of DRS-based conversion, for each pair of a file of DRSs and a file of texts."""
    from spacy_drs_roles.drs import load
    from spacy_drs_roles.lang import load_lang
    from spacy_drs_roles.pipeline.docs import to_labelling
    from spacy_drs_roles.srl.drs_documents import conversion as drs_conversion

    nlp = spacy.blank("en")
    inputs = [
        (list(load(drs_path)), list(map(to_labelling, nlp.pipe(lines(text_path)))))
        for drs_path, text_path in zip(paths[::2], paths[1::2], strict=True)
    ]
    timings = [
        [seconds(list, map(drs_conversion.convert, *one, repeat(load_lang()))) for one in inputs]
        for _ in range(int(passes))
    ]
    return list(map(min, zip(*timings, strict=True)))


def entry_points() -> tuple[float, float]:
    """The seconds that our factories add to the first `spacy.blank`, and those of the rest."""
    points = distribution("spacy-drs-roles").entry_points.select(group="spacy_factories")
    return sum(seconds(point.load) for point in points), seconds(spacy.blank, "en")


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
