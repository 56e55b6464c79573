"""Frames as the columns that other tools for semantic role labelling read."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import groupby
from typing import TextIO

from ..frames import Frame, Labelling
from ..tokens import JOINER
from .tsv import OUTSIDE, PREDICATE

_EMPTY = "_"
_UNUSED_CONLL09_COLUMNS = 10  # lemma, tag, features, head and relation, gold and predicted


class ExportFormat(StrEnum):
    CONLL = "conll"  # CoNLL-2005: bracketed spans
    CONLL09 = "conll09"  # CoNLL-2009: heads
    BIO = "bio"


def dump(labellings: Iterable[Labelling], file: TextIO, style: ExportFormat) -> int:
    """Write a token a line and a blank line after each document. Returns their number."""
    count = 0
    for labelling in labellings:
        file.writelines("\t".join(row) + "\n" for row in rows(labelling, style))
        file.write("\n")
        count += 1
    return count


def rows(labelling: Labelling, style: ExportFormat) -> Iterator[list[str]]:
    """One row for each token but white space, with a column for each frame."""
    kept = [index for index, token in enumerate(labelling.tokens) if token.strip()]
    frames = [frame for frame in labelling.frames if labelling.tokens[frame.predicate].strip()]
    frames.sort(key=lambda frame: frame.predicate)
    predicates = {frame.predicate for frame in frames}
    columns = [_column(frame, kept, style) for frame in frames]
    for position, index in enumerate(kept):
        word = _field(labelling.tokens[index])
        if style is ExportFormat.CONLL09:
            marks = ["Y", word] if index in predicates else [_EMPTY, _EMPTY]
            start = [str(position + 1), word, *[_EMPTY] * _UNUSED_CONLL09_COLUMNS, *marks]
        else:
            start = [word, word if index in predicates else "-"]
        yield start + [column[position] for column in columns]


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
