"""The corpus reader of the training configs."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.training import Example

from ..errors import DrsRolesError
from ..srl import jsonl
from .docbin import read_docbin
from .docs import to_doc


@spacy.registry.readers("spacy-drs-roles.Corpus.v1")
def make_corpus(
    path: str | None, model_labelled: str | None = None, repeat: int = 1
) -> Callable[[Language], Iterator[Example]]:
    """Read a `.spacy` or `.jsonl` file, or a folder of them, `repeat` times over.

    `model_labelled` is a teacher's output, which is read once, after that.
    """
    return partial(_read_corpus, path=path, model_labelled=model_labelled, repeat=int(repeat))


def _read_corpus(
    nlp: Language, path: str | None, model_labelled: str | None, repeat: int
) -> Iterator[Example]:
    if path is None:
        raise DrsRolesError("the corpus has no path: pass --paths.train and --paths.dev")
    for example in _examples(nlp, Path(path)):
        yield from [example] * repeat
    if model_labelled is not None:
        yield from _examples(nlp, Path(model_labelled))


def _examples(nlp: Language, path: Path) -> Iterator[Example]:
    files = sorted([*path.glob("*.spacy"), *path.glob("*.jsonl")]) if path.is_dir() else [path]
    for file in files:
        for labelling in read_docbin(file) if file.suffix == ".spacy" else jsonl.load(file):
            yield Example(nlp.make_doc(labelling.text), to_doc(labelling, nlp.vocab))
