"""Timings through the Python API. Each runs in a process of its own: probes.py NAME ARGUMENT…"""

import gc
import json
import sys
import time
from collections.abc import Callable
from importlib.metadata import distribution
from itertools import repeat
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_drs_roles.batching import batches

# WordNet lacks one of these words, so the lemmatiser gets loaded too.
WARM_UP = ["The committee sent its report to the minister, who retweeted it on Monday."] * 4
WARM_UP_DRS = "committee.n.01 send.v.01 Agent -1 Topic +1 report.n.01"
TURN_TEXTS = 500
PEAK_SIZE = 2048


def seconds(work: Callable[..., object], *arguments: object) -> float:
    gc.collect()  # or one step would pay for the objects of the step before
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def lines(path: str) -> list[str]:
    with open(path, encoding="utf-8") as file:
        return file.read().splitlines()


def our_pipeline(model: str, lang: str = "en", labels: str | None = None) -> Language:
    from spacy_drs_roles.pipeline.loading import load_pipeline

    nlp = load_pipeline(model or None, lang=lang, labels=labels)
    list(nlp.pipe(WARM_UP))
    return nlp


def words_a_second(path: str, calls: str, *pipelines: str) -> list[float]:
    """The rate of each pipeline: a name, or ours as MODEL:LANG:LABELS. `calls` is pipe or single.

    They take turns on each stretch of the texts, so that the machine's moods fall on all alike.
    """
    loaded = [
        our_pipeline(*name.rsplit(":", 2)) if ":" in name else spacy.load(name)
        for name in pipelines
    ]
    for nlp in loaded:
        if "drs_merger" in nlp.pipe_names:
            nlp.disable_pipe("drs_merger")
    words, times = [0] * len(loaded), [0.0] * len(loaded)
    for turn, texts in enumerate([WARM_UP, *batches(lines(path), TURN_TEXTS)]):
        for i, nlp in enumerate(loaded):
            sizes: list[int] = []
            time = seconds(
                sizes.extend, map(len, nlp.pipe(texts) if calls == "pipe" else map(nlp, texts))
            )
            if turn:
                words[i], times[i] = words[i] + sum(sizes), times[i] + time
    return [count / time for count, time in zip(words, times, strict=True)]


def integer_operations(model: str, path: str) -> tuple[float, float]:
    """Billions a second: in the labeller's matrix products, and in one large product alone."""
    import torch

    from spacy_drs_roles.ml.compressible import Dense

    nlp = our_pipeline(model)
    counts = []

    def count(layer: torch.nn.Module, inputs: tuple[torch.Tensor, ...], output: Any) -> None:
        if isinstance(layer, Dense):
            counts.append(2 * inputs[0].shape[1] * output.numel())

    time = seconds(list, nlp.pipe(lines(path)))
    with torch.nn.modules.module.register_module_forward_hook(count):
        list(nlp.pipe(lines(path)))
    large, square = Dense(PEAK_SIZE, PEAK_SIZE), torch.ones(PEAK_SIZE, PEAK_SIZE)
    large.compress()
    with torch.inference_mode():
        best = min(seconds(large, square) for _ in range(10))
    return sum(counts) / time / 1e9, 2 * PEAK_SIZE**3 / best / 1e9


def label_and_merge(model: str, lang: str, passes: str, *paths: str) -> list[list[float]]:
    """The seconds of each component, for each pair of a file of DRSs and a file of texts.

    The quickest pass counts. Only the first finds the caches of words and clauses empty.
    """
    from spacy_drs_roles.drs import infer_release, load

    nlp = our_pipeline(model, lang)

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
