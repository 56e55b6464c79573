"""Labellings in spaCy's `.spacy` files."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from ...errors import InputError
from ...files import StrPath, replacing
from ...srl.frames import Labelling
from . import has_roles, to_doc, to_labelling


def write_docbin(labellings: Iterable[Labelling], path: StrPath) -> int:
    """Returns the number of documents."""
    vocab = Vocab()
    docs = (to_doc(labelling, vocab) for labelling in labellings)
    docbin = DocBin(attrs=["ORTH"], store_user_data=True, docs=docs)
    with replacing(path) as temporary:
        docbin.to_disk(temporary)
    return len(docbin)


def read_docbin(path: StrPath) -> Iterator[Labelling]:
    try:
        docbin = DocBin(store_user_data=True).from_bytes(Path(path).read_bytes())
    except (ValueError, KeyError, TypeError) as error:
        raise InputError("this is not a .spacy file", path) from error
    for number, doc in enumerate(docbin.get_docs(Vocab()), 1):
        if not has_roles(doc):
            cause = f"document {number} has no frames; save it with DocBin(store_user_data=True)"
            raise InputError(cause, path)
        yield to_labelling(doc)
