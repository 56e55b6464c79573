"""The paper's TSV files: a sentence a block, with one column of role spans for each predicate."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...errors import InputError
from ...files import StrPath, read_lines
from ..frames import Argument, Frame, Labelling
from ..tokens import from_words, is_word
from . import layers

PREDICATE = "V"
OUTSIDE = "O"

# Only the derivation holds spaces, and it ends with its leaf and the brackets that close there.
_ROW = re.compile(
    r"\s*(\d{1,9})\s+(\S+)\s+(\S+)\s+(\S+)\s+(\d{1,9})\s+(\S+)\s+([^*]*+\*[ )]*+)\s*+(\S+)(.*)"
)


class Row(NamedTuple):
    word: str  # as the PMB writes it: New~York
    semtag: str
    symbol: str
    head: int | None  # the index of the dependency head, or None for the root
    category: str
    derivation: str
    synset: str  # jump.v.01, or empty
    labels: tuple[str, ...]  # one for each predicate: a role, V or O

    @property
    def token(self) -> layers.Token:
        return layers.Token(self.word, self.symbol, self.semtag, self.category, self.synset, None)


class Sentence(NamedTuple):
    rows: tuple[Row, ...]
    line: int

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(row.word for row in self.rows)


def is_row(line: str) -> bool:
    return _ROW.fullmatch(line) is not None


def load(path: StrPath) -> Iterator[Sentence]:
    return parse(read_lines(path), path)


def parse(lines: Iterable[tuple[int, str]], path: StrPath | None = None) -> Iterator[Sentence]:
    """Yield the sentences of numbered lines. The role columns may be absent."""
    rows: list[Row] = []
    first_line = 0
    for number, line in lines:
        if not line.strip():
            continue
        match = _ROW.fullmatch(line)
        if not match:
            expected = "number, token, tag, symbol, head, category, derivation, sense and roles"
            raise InputError(f"this is not a row of the TSV: expected {expected}", path, number)
        position, word, semtag, symbol, head, category, derivation, synset, labels = match.groups()
        if int(position) == 1 and rows:
            yield Sentence(tuple(rows), first_line)
            rows = []
        if int(position) != len(rows) + 1:
            raise InputError(f"expected token {len(rows) + 1}, not {position}", path, number)
        if not rows:
            first_line = number
        parent = int(head) - 1 if int(head) else None
        synset = layers.read_synset(synset)
        rows.append(
            Row(word, semtag, symbol, parent, category, derivation, synset, tuple(labels.split()))
        )
    if rows:
        yield Sentence(tuple(rows), first_line)


def frames(sentence: Sentence, path: StrPath | None = None) -> list[Frame]:
    """One frame for each role column that marks a predicate."""
    rows = sentence.rows
    for index, row in enumerate(rows):
        if len(row.labels) != len(rows[0].labels):
            cause = f"{len(row.labels)} role columns, but the sentence has {len(rows[0].labels)}"
            raise InputError(cause, path, sentence.line + index)
    found = []
    for column in zip(*(row.labels for row in rows), strict=True):
        if PREDICATE not in column:
            continue
        arguments = []
        start = 0
        for role, run in groupby(column):
            end = start + len(list(run))
            if role not in (PREDICATE, OUTSIDE):
                arguments.append(Argument(role, span_head(rows, start, end), start, end))
            start = end
        found.append(Frame(column.index(PREDICATE), tuple(arguments)))
    return found


def span_head(rows: Sequence[Row], start: int, end: int) -> int:
    """The token whose dependency head lies outside the span; of several, one with a meaning."""
    span = range(start, end)
    roots = [i for i in span if rows[i].head is None or rows[i].head not in span] or list(span)
    return max(roots, key=lambda i: (bool(rows[i].synset), is_word(rows[i].word), i))


def to_labelling(
    sentence: Sentence, text: str | None = None, path: StrPath | None = None
) -> Labelling:
    labelling = from_words(sentence.words, text)
    labelling.frames = frames(sentence, path)
    labelling.tags = layers.tags([row.token for row in sentence.rows])
    return labelling
