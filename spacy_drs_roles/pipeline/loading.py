"""Labelling plain texts with the bundled model or any other pipeline."""

import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..batching import batches
from ..errors import DrsRolesError
from ..files import MAX_LINE_LENGTH, StrPath
from ..srl.frames import Labelling
from . import factories  # noqa: F401 (registers the components where we run without installing)
from .docs import make_doc, to_labelling

BATCH_SIZE = 512
TASK_CHARACTERS = 40_000


def load_pipeline(model: StrPath | None = None, gpu_id: int = -1) -> Language:
    """Load a pipeline, by name or path, that has a `drs_srl`. The default is the bundled one."""
    if gpu_id >= 0:
        try:
            spacy.require_gpu(gpu_id)
        except ValueError as error:
            raise DrsRolesError(f"cannot use GPU {gpu_id}: {error}") from error
    if model is None:
        nlp = spacy.blank("en")
        nlp.add_pipe("drs_srl")
    else:
        try:
            nlp = spacy.load(str(model))
        except OSError as error:
            raise DrsRolesError(f"{model} is not an installed pipeline or a saved one") from error
        if "drs_srl" not in nlp.pipe_factories.values():
            raise DrsRolesError(f"the pipeline {model} has no drs_srl component")
    nlp.max_length = MAX_LINE_LENGTH
    return nlp


def label_with(nlp: Language, documents: Iterable[str | Doc]) -> Iterator[Labelling]:
    """Label texts or Docs with a pipeline that is already loaded."""
    return map(to_labelling, nlp.pipe(documents, batch_size=BATCH_SIZE))


def label_texts(
    texts: Iterable[str], model: StrPath | None = None, n_process: int = 1, gpu_id: int = -1
) -> Iterator[Labelling]:
    """Label a stream of texts, in order."""
    if n_process > 1:
        return _label_in_processes(texts, model, n_process, gpu_id)
    return label_with(load_pipeline(model, gpu_id), texts)


_worker_pipeline = cache(load_pipeline)


def label_in_worker(texts: list[str], model: StrPath | None, gpu_id: int) -> list[Labelling]:
    """Label one task, with a pipeline that this process loads once."""
    nlp = _worker_pipeline(None if model is None else str(model), gpu_id)
    return list(label_with(nlp, texts))


def _label_in_processes(
    texts: Iterable[str], model: StrPath | None, n_process: int, gpu_id: int
) -> Iterator[Labelling]:
    """spaCy's own workers hang when their reader stops early, as on bad input or a closed pipe."""
    ignore_interrupts = (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(n_process, initializer=signal.signal, initargs=ignore_interrupts)
    pending: deque[Future[list[Labelling]]] = deque()
    try:
        for task in batches(texts, BATCH_SIZE, TASK_CHARACTERS):
            pending.append(pool.submit(label_in_worker, task, model, gpu_id))
            if len(pending) > 2 * n_process:
                yield from pending.popleft().result()
        for future in pending:
            yield from future.result()
    except BrokenProcessPool as error:
        raise DrsRolesError("a worker process was killed, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def label_tokens(nlp: Language, labellings: Iterable[Labelling]) -> Iterator[Labelling]:
    """Label documents on the tokens that they already have."""
    docs = (make_doc(labelling, nlp.vocab) for labelling in labellings)
    return label_with(nlp, docs)
