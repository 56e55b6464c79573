"""Between Docs and `Labelling`s."""

from collections.abc import Iterable, Iterator
from itertools import chain
from sys import intern
from typing import Any

from spacy.attrs import IDX, ORTH, SPACY
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ...srl.frames import Argument, Candidate, Frame, Labelling
from ...srl.tokens import retokenise
from ..storage import ROLES, Record, role_records, store_roles, token_table
from .relocation import relocate

ID_KEY = "drs_roles.id"


def set_roles(doc: Doc, labelling: Labelling) -> None:
    """Store the roles of a labelling that is on the Doc's tokens."""
    store_roles(
        doc,
        frames=[(frame.predicate, list(map(tuple, frame.arguments))) for frame in labelling.frames],
        candidates=list(map(tuple, labelling.candidates)),
        tags=dict(labelling.tags),
        open_predicates=labelling.open_predicates,
        open_heads=labelling.open_heads,
        label_set=labelling.label_set,
        senses=list(labelling.senses.items()),
        negated=labelling.negated,
        modals=list(labelling.modals.items()),
    )


def set_spans(doc: Doc, key: str, frames: Iterable[Frame]) -> None:
    """Put the arguments in `doc.spans[key]`, labelled with their roles."""
    doc.spans[key] = [
        Span(doc, one.start, one.end, one.role) for frame in frames for one in frame.arguments
    ]


def get_roles(doc: Doc) -> Labelling | None:
    """The roles on the tokens that the Doc has now, in a labelling without text or tokens."""
    records = role_records(doc)
    if _is_in_place(doc, records):
        return _roles(records[ROLES])
    return relocate(doc, records) if records else None


def has_roles(doc: Doc) -> bool:
    return _is_in_place(doc, role_records(doc)) or get_roles(doc) is not None


def _is_in_place(doc: Doc, records: dict[Any, Record]) -> bool:
    return list(records) == [ROLES] and records[ROLES]["tokens"] == token_table(doc)


def _roles(record: Record) -> Labelling:
    return Labelling(
        "",
        [],
        [],
        frames=[Frame(token, tuple(map(Argument._make, rows))) for token, rows in record["frames"]],
        candidates=list(map(Candidate._make, record["candidates"])),
        tags={name: list(values) for name, values in record["tags"].items()},
        open_predicates=list(record["open_predicates"]),
        open_heads=list(record["open_heads"]),
        label_set=record["label_set"],
        senses=dict(record["senses"]),
        negated=list(record["negated"]),
        modals=dict(record["modals"]),
    )


def to_labelling(doc: Doc) -> Labelling:
    """The Doc's tokens, with whatever roles it has."""
    labelling = get_roles(doc) or Labelling("", [], [])
    columns: Any = doc.to_array([ORTH, IDX, SPACY]).reshape(-1, 3).T
    hashes, labelling.offsets, spaces = columns.tolist()
    # A long text has each word many times.
    strings: Any = doc.vocab.strings
    labelling.tokens = [intern(strings[key]) for key in hashes]
    words = zip(labelling.tokens, map(("", " ").__getitem__, spaces), strict=True)
    labelling.text = "".join(chain.from_iterable(words))
    labelling.id = doc.user_data.get(ID_KEY)
    return labelling


def argument_rows(docs: Iterable[Doc | tuple[Doc, Any]]) -> Iterator[dict[str, Any]]:
    """The rows of `drs-roles export --format csv`, one for each argument, for `pandas.DataFrame`.

    Docs are numbered from 1, unless each comes with its id, as from `nlp.pipe(as_tuples=True)`.
    Sentences are the Doc's own, if it has any.
    """
    from ...srl.formats.flat_table import table_rows

    for number, item in enumerate(docs, 1):
        doc, name = item if isinstance(item, tuple) else (item, number)
        has_sentences = doc.has_annotation("SENT_START")
        sentences = [range(one.start, one.end) for one in doc.sents] if has_sentences else None
        yield from table_rows(to_labelling(doc), name, sentences)


def on_tokens_of(doc: Doc, labelling: Labelling) -> Labelling:
    """Move roles to a Doc's tokenisation of the same text."""
    tokens = [token.text for token in doc]
    if tokens == labelling.tokens:
        return labelling
    return retokenise(labelling, tokens, [token.idx for token in doc])


def make_doc(labelling: Labelling, vocab: Vocab) -> Doc:
    """A Doc with the labelling's text and tokens. Extra whitespace becomes tokens, as in spaCy."""
    text = labelling.text
    words: list[str] = []
    spaces: list[bool] = []
    position = 0
    for token, offset in zip([*labelling.tokens, ""], [*labelling.offsets, len(text)], strict=True):
        gap = text[position:offset]
        if words and gap.startswith(" "):
            spaces[-1], gap = True, gap[1:]
        for word in filter(None, (gap, token)):
            words.append(word)
            spaces.append(False)
        position = offset + len(token)
    return Doc(vocab, words=words, spaces=spaces)


def to_doc(labelling: Labelling, vocab: Vocab) -> Doc:
    """A Doc with the labelling's tokens and roles."""
    doc = make_doc(labelling, vocab)
    set_roles(doc, on_tokens_of(doc, labelling))
    if labelling.id is not None:
        doc.user_data[ID_KEY] = labelling.id
    return doc
