"""Labelling plain texts with the bundled model or any other pipeline."""

from collections.abc import Iterable, Iterator

import spacy
from spacy.language import Language

from ..errors import DrsRolesError
from ..files import MAX_LINE_LENGTH, StrPath
from ..srl.frames import Labelling
from . import factories  # noqa: F401 (registers the components where we run without installing)
from .docs import make_doc, to_labelling

BATCH_SIZE = 512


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


def label_texts(
    texts: Iterable[str], model: StrPath | None = None, n_process: int = 1, gpu_id: int = -1
) -> Iterator[Labelling]:
    """Label a stream of texts, in order."""
    nlp = load_pipeline(model, gpu_id)
    return map(to_labelling, nlp.pipe(texts, batch_size=BATCH_SIZE, n_process=n_process))


def label_tokens(nlp: Language, labellings: Iterable[Labelling]) -> Iterator[Labelling]:
    """Label documents on the tokens that they already have."""
    docs = (make_doc(labelling, nlp.vocab) for labelling in labellings)
    return map(to_labelling, nlp.pipe(docs, batch_size=BATCH_SIZE))
