"""Labelling plain texts with the bundled model or any other pipeline."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any, cast

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..batching import batches
from ..errors import DrsRolesError
from ..files import MAX_LINE_LENGTH, StrPath
from ..lang import DEFAULT_CODE
from ..srl.frames import Labelling
from . import factories  # noqa: F401 (registers the components where we run without installing)
from .docs import make_doc, to_labelling

BATCH_SIZE = 512
TASK_CHARACTERS = 40_000


def load_pipeline(
    model: StrPath | None = None,
    gpu_id: int = -1,
    lang: str = DEFAULT_CODE,
    labels: str | None = None,
) -> Language:
    """Load a pipeline, by name or path, that has a `drs_srl`. The default is the bundled one.

    `lang` is for the bundled weights only. `labels` replaces the pipeline's own setting.
    """
    use_gpu(gpu_id)
    if model is None:
        nlp = spacy.blank(lang)
        nlp.add_pipe("drs_srl")
    else:
        with _finding(model):
            nlp = spacy.load(str(model))
    labellers = [name for name, factory in nlp.pipe_factories.items() if factory == "drs_srl"]
    if not labellers:
        raise DrsRolesError(f"the pipeline {model} has no drs_srl component")
    if labels:
        cast(Any, nlp.get_pipe(labellers[-1])).label_set = str(labels)
    nlp.max_length = MAX_LINE_LENGTH
    return nlp


def use_gpu(gpu_id: int) -> None:
    if gpu_id >= 0:
        try:
            spacy.require_gpu(gpu_id)
        except ValueError as error:
            raise DrsRolesError(f"cannot use GPU {gpu_id}: {error}") from error


def language_of(model: str) -> str:
    """The language of a pipeline, without loading it."""
    with _finding(model):
        is_package = spacy.util.is_package(model)
        folder = spacy.util.get_package_path(model) if is_package else Path(model)
        return spacy.util.get_model_meta(folder)["lang"]


@contextmanager
def _finding(model: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DrsRolesError(f"{model} is not an installed pipeline or a saved one") from error


def label_with(nlp: Language, documents: Iterable[str | Doc]) -> Iterator[Labelling]:
    """Label texts or Docs with a pipeline that is already loaded."""
    return map(to_labelling, nlp.pipe(documents, batch_size=BATCH_SIZE))


def label_texts(
    texts: Iterable[str],
    model: StrPath | None = None,
    n_process: int = 1,
    gpu_id: int = -1,
    lang: str = DEFAULT_CODE,
    labels: str | None = None,
) -> Iterator[Labelling]:
    """Label a stream of texts, in order."""
    if n_process > 1:
        return _label_in_processes(texts, n_process, model, gpu_id, lang, labels)
    return label_with(load_pipeline(model, gpu_id, lang, labels), texts)


_worker_pipeline = cache(load_pipeline)


def label_in_worker(
    texts: list[str], model: StrPath | None, gpu_id: int, lang: str, labels: str | None
) -> list[Labelling]:
    """Label one task, with a pipeline that this process loads once."""
    nlp = _worker_pipeline(os.fspath(model) if model else None, gpu_id, lang, labels)
    return list(label_with(nlp, texts))


def _label_in_processes(
    texts: Iterable[str],
    n_process: int,
    model: StrPath | None,
    gpu_id: int,
    lang: str,
    labels: str | None,
) -> Iterator[Labelling]:
    """spaCy's own workers hang when their reader stops early, as on bad input or a closed pipe."""
    # Importing spaCy has started CUDA, which a forked process cannot use.
    context = multiprocessing.get_context("spawn" if gpu_id >= 0 else None)
    pool = ProcessPoolExecutor(n_process, context, initializer=_start_worker)
    pending: deque[Future[list[Labelling]]] = deque()
    try:
        for task in batches(texts, BATCH_SIZE, TASK_CHARACTERS):
            pending.append(pool.submit(label_in_worker, task, model, gpu_id, lang, labels))
            if len(pending) > 2 * n_process:
                yield from pending.popleft().result()
        while pending:
            yield from pending[0].result()
            pending.popleft()
    except BrokenProcessPool as error:
        raise DrsRolesError("a worker process was killed, perhaps for lack of memory") from error
    finally:
        pool.shutdown(wait=not pending, cancel_futures=True)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however that comes about."""

    def end_with(parent: Any) -> None:
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=end_with, args=[multiprocessing.parent_process()], daemon=True).start()


def label_tokens(nlp: Language, labellings: Iterable[Labelling]) -> Iterator[Labelling]:
    """Label documents on the tokens that they already have."""
    docs = (make_doc(labelling, nlp.vocab) for labelling in labellings)
    return label_with(nlp, docs)
