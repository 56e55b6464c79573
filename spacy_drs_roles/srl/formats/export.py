"""Frames as the columns that other tools for semantic role labelling read."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import groupby, zip_longest
from typing import TextIO

from ...errors import InputError
from ...files.spreadsheets import write_csv
from ..frames import Frame, Labelling
from ..sentences import sentence_ranges
from ..tokens import JOINER, retokenise
from .flat_table import COLUMNS, table_rows
from .tsv import OUTSIDE, PREDICATE

_EMPTY = "_"
_UNKNOWN_SENSE = "XX"  # as in PropBank
_UNUSED_CONLL09_COLUMNS = 10  # lemma, tag, features, head and relation, gold and predicted


class ExportFormat(StrEnum):
    CONLL = "conll"  # CoNLL-2005: bracketed spans
    CONLL09 = "conll09"  # CoNLL-2009: heads
    BIO = "bio"
    CSV = "csv"


def dump(
    labellings: Iterable[Labelling],
    file: TextIO,
    style: ExportFormat,
    like: Iterable[Labelling] | None = None,
) -> int:
    """Write documents, and return their number. `like` gives the tokens and sentences to use."""
    if like is None:
        documents = ((one, sentence_ranges(one)) for one in labellings)
    else:
        documents = (_like(*pair, n) for n, pair in enumerate(zip_longest(labellings, like), 1))
    if style is ExportFormat.CSV:
        write_csv([COLUMNS], file)
    count = 0
    for count, (labelling, sentences) in enumerate(documents, 1):
        if style is ExportFormat.CSV:
            write_csv((row.values() for row in table_rows(labelling, count, sentences)), file)
            continue
        for block in blocks(labelling, sentences, style):
            file.writelines("\t".join(row) + "\n" for row in block)
            file.write("\n")
    return count


def _like(
    labelling: Labelling | None, gold: Labelling | None, number: int
) -> tuple[Labelling, list[range]]:
    if labelling is None or gold is None:
        raise InputError(f"only one of the two files has a document {number}")
    if labelling.text != gold.text:
        raise InputError(f"document {number} has another text in the gold: {gold.text[:60]!r}")
    return retokenise(labelling, gold.tokens, gold.offsets), sentence_ranges(gold)


def blocks(
    labelling: Labelling, sentences: Iterable[range], style: ExportFormat
) -> Iterator[list[list[str]]]:
    """For each sentence, a row for each token but white space, with a column for each frame."""
    tokens = labelling.tokens
    frames: dict[int, list[Frame]] = {}
    for frame in labelling.frames:
        frames.setdefault(frame.predicate, []).append(frame)
    for sentence in sentences:
        kept = [index for index in sentence if tokens[index].strip()]
        columns = [_column(frame, kept, style) for i in kept for frame in frames.get(i, ())]
        block = []
        for position, index in enumerate(kept):
            word = _field(tokens[index])
            if style is ExportFormat.CONLL09:
                marks = (
                    ["Y", _lemma_and_sense(labelling, index)] if index in frames else [_EMPTY] * 2
                )
                start = [str(position + 1), word, *[_EMPTY] * _UNUSED_CONLL09_COLUMNS, *marks]
            else:
                start = [word, word if index in frames else "-"]
            block.append(start + [column[position] for column in columns])
        yield block


def _lemma_and_sense(labelling: Labelling, token: int) -> str:
    roleset, concept, symbol = (
        labelling.tags[name][token] if name in labelling.tags else None
        for name in ("roleset", "concept", "symbol")
    )
    lemma = concept or symbol or labelling.tokens[token].lower()
    return _field(roleset or labelling.sense(token) or f"{lemma}.{_UNKNOWN_SENSE}")


def _field(text: str) -> str:
    return JOINER.join(text.split()) or _EMPTY


def _column(frame: Frame, kept: list[int], style: ExportFormat) -> list[str]:
    heads: dict[int, str] = {}
    for argument in frame.arguments:
        label = _field(argument.label)
        heads[argument.head] = (
            f"{heads[argument.head]}|{label}" if argument.head in heads else label
        )
    if style is ExportFormat.CONLL09:
        return [heads.get(index, _EMPTY) for index in kept]
    owners = _owners(frame)
    heads[frame.predicate] = PREDICATE
    column = []
    for head, run in groupby(kept, key=owners.get):
        size = len(list(run))
        if style is ExportFormat.BIO:
            first, rest = (
                (OUTSIDE,) * 2 if head is None else (f"B-{heads[head]}", f"I-{heads[head]}")
            )
            column += [first, *[rest] * (size - 1)]
        else:
            cells = ["*"] * size
            if head is not None:
                cells[0] = f"({heads[head]}*"
                cells[-1] += ")"
            column += cells
    return column


def _owners(frame: Frame) -> dict[int, int]:
    """For each token, the head of its span. Columns cannot overlap, so shorter spans go first."""
    owners = {index: index for index in (frame.predicate, *(a.head for a in frame.arguments))}
    for argument in sorted(frame.arguments, key=lambda argument: argument.end - argument.start):
        head = argument.head
        for side in (range(head - 1, argument.start - 1, -1), range(head + 1, argument.end)):
            for index in side:
                if head == frame.predicate or owners.setdefault(index, head) != head:
                    break
    return owners
