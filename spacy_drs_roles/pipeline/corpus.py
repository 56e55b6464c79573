"""The corpus reader of the training configs."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.training import Example

from ..errors import DrsRolesError
from ..srl import jsonl
from ..srl.frames import Labelling
from .docs import has_roles, on_tokens_of, to_doc, to_labelling
from .docs.docbin import read_docbin

OTHER_LABEL_SETS = "drs_roles.other_label_sets"


class _Part(NamedTuple):
    path: str | None
    repeat: int = 1
    lang: str | None = None


@spacy.registry.readers("spacy-drs-roles.Corpus.v1")
def make_corpus(
    path: str | None,
    model_labelled: str | None = None,
    repeat: int = 1,
    others: list[list] = [],  # noqa: B006 (the config system reads this default)
) -> Callable[[Language], Iterator[Example]]:
    """Read a `.spacy` or `.jsonl` file, or a folder of them, `repeat` times over.

    `others` has more paths, each with its own `repeat` and, if it is not the pipeline's, its
    language. `model_labelled` is a teacher's output, which is read once. A text's consecutive
    labellings, each of another label set, are one example.
    """
    parts = [_Part(path, int(repeat)), *(_Part(*other) for other in others)]
    return partial(_read_corpus, parts=[*parts, _Part(model_labelled)] if model_labelled else parts)


def references(example: Example) -> list[Labelling]:
    """The example's labellings, on the tokens that the labeller will see."""
    if not has_roles(example.reference):
        return []
    first = on_tokens_of(example.predicted, to_labelling(example.reference))
    return [first, *example.reference.user_data.get(OTHER_LABEL_SETS, ())]


def _read_corpus(nlp: Language, parts: list[_Part]) -> Iterator[Example]:
    for path, repeat, lang in parts:
        if path is None:
            raise DrsRolesError("the corpus has no path: pass --paths.train and --paths.dev")
        for example in _examples(spacy.blank(lang) if lang else nlp, Path(path)):
            yield from [example] * repeat


def _examples(nlp: Language, path: Path) -> Iterator[Example]:
    files = sorted([*path.glob("*.spacy"), *path.glob("*.jsonl")]) if path.is_dir() else [path]
    for file in files:
        labellings = read_docbin(file) if file.suffix == ".spacy" else jsonl.load(file)
        for first, *others in by_text(labellings):
            example = Example(nlp.make_doc(first.text), to_doc(first, nlp.vocab))
            if others:
                moved = [on_tokens_of(example.predicted, other) for other in others]
                example.reference.user_data[OTHER_LABEL_SETS] = moved
            yield example


def by_text(labellings: Iterable[Labelling]) -> Iterator[list[Labelling]]:
    """Group consecutive labellings of one text that have different label sets."""
    group: list[Labelling] = []
    for labelling in labellings:
        if any(one.text != labelling.text or one.label_set == labelling.label_set for one in group):
            yield group
            group = []
        group.append(labelling)
    if group:
        yield group
