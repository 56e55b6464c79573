"""PropBank's annotation as columns: its own release's, and those of CoNLL-2005 and CoNLL-2012."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ...errors import InputError
from ...files import StrPath, read_lines

MASK = "[WORD]"  # in a skeleton, for each word
VERB = "V"  # the label of the predicate's own span

_CELL = re.compile(r"((?:\([^()*]+)*)\*(\)*)")
_PENN_TAG = re.compile(r"[A-Z$]{1,5}|[^\w*]{1,2}|-[LR]RB-")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES |= {"``": '"', "''": '"', "/.": ".", "/?": "?", "/-": "-"}


class LabelledSpan(NamedTuple):
    label: str
    start: int
    end: int  # exclusive


class Proposition(NamedTuple):
    predicate: int
    roleset: str  # give.01, or the lemma alone where the file has no senses
    spans: tuple[LabelledSpan, ...]


class AnnotatedSentence(NamedTuple):
    words: list[str]
    penn_tags: list[str] | None
    propositions: list[Proposition]
    document: str | None = None
    line: int | None = None


def unescape(word: str) -> str:
    """Write a token of the Penn Treebank as the text has it."""
    return _ESCAPES.get(word, word).replace("\\/", "/")


def blocks(path: StrPath, separator: str | None = None) -> Iterator[tuple[int, list[list[str]]]]:
    """The rows of each sentence, split into cells, with the number of its first line."""
    rows: list[list[str]] = []
    for number, line in chain(read_lines(path), [(0, "")]):
        if line.strip() and not line.startswith(("#begin ", "#end ")):
            if not rows:
                first = number
            rows.append(line.split(separator))
        elif rows:
            yield first, rows
            rows = []


def read_columns(path: StrPath) -> Iterator[AnnotatedSentence]:
    for line, rows in blocks(path):
        for number, row in enumerate(rows, line):
            if len(row) != len(rows[0]):
                cause = f"the line has {len(row)} columns, but its sentence has {len(rows[0])}"
                raise InputError(cause, path, number)
        try:
            yield _sentence(list(zip(*rows, strict=True)))._replace(line=line)
        except InputError as error:
            raise InputError(error.cause, path, line + (error.line or 0)) from None


def _sentence(columns: list[tuple[str, ...]]) -> AnnotatedSentence:
    if len(columns) < 8 or not (columns[1][0].isdigit() and columns[2][0].isdigit()):
        return _conll_2005(columns)
    document, _, _, words, tags, _, lemmas, rolesets, *roles = columns
    if roles and not _CELL.fullmatch(roles[0][0]):
        # CoNLL-2012 has word senses, speakers and names before the roles, and coreference after.
        roles, rolesets = roles[3:-1], tuple(map(_roleset, lemmas, rolesets))
    propositions = _propositions(rolesets, roles)
    return AnnotatedSentence(list(map(unescape, words)), list(tags), propositions, document[0])


def _conll_2005(columns: list[tuple[str, ...]]) -> AnnotatedSentence:
    """The words come first, and the targets and their roles last."""
    targets = len(columns) - 1
    while targets > 0 and all("*" in cell for cell in columns[targets]):
        targets -= 1
    if targets == 0:
        raise InputError("expected a column of words, one of predicates, and then one for each")
    rolesets = columns[targets]
    if targets > 1 and all(re.fullmatch(r"-|\d\d|XX", cell) for cell in columns[targets - 1]):
        rolesets = tuple(map(_roleset, rolesets, columns[targets - 1]))
    has_tags = targets > 1 and all(map(_PENN_TAG.fullmatch, columns[1])) and {*columns[1]} != {"-"}
    tags = list(columns[1]) if has_tags else None
    propositions = _propositions(rolesets, columns[targets + 1 :])
    return AnnotatedSentence(list(map(unescape, columns[0])), tags, propositions)


def _roleset(lemma: str, sense: str) -> str:
    return "-" if sense == "-" else f"{lemma}.{sense}"


def _propositions(rolesets: Sequence[str], columns: Sequence[Sequence[str]]) -> list[Proposition]:
    predicates = [token for token, roleset in enumerate(rolesets) if roleset != "-"]
    if len(predicates) != len(columns):
        raise InputError(f"there are {len(predicates)} predicates, but {len(columns)} role columns")
    return [
        Proposition(predicate, rolesets[predicate], tuple(_spans(column)))
        for predicate, column in zip(predicates, columns, strict=True)
    ]


def _spans(column: Sequence[str]) -> Iterator[LabelledSpan]:
    """The outermost spans, but for the predicate's own."""
    opened: list[tuple[str, int]] = []
    for token, cell in enumerate(column):
        match = _CELL.fullmatch(cell)
        if not match:
            raise InputError(f"{cell!r} is not like (ARG0*, * or *)", line=token)
        opened += [(label, token) for label in match[1].split("(")[1:]]
        for _ in match[2]:
            if not opened:
                raise InputError("this bracket closes no argument", line=token)
            label, start = opened.pop()
            if not opened and label.removeprefix("C-") != VERB:
                yield LabelledSpan(full_label(label), start, token + 1)
    if opened:
        raise InputError(f"the argument {opened[0][0]} is never closed", line=opened[0][1])


def full_label(label: str) -> str:
    """Write CoNLL-2005's A0 and AM-TMP as ARG0 and ARGM-TMP, and ARG1-DSP as ARG1."""
    label = re.sub(r"\bA(?=[\dAM]\b)", "ARG", label)
    return re.sub(r"(?<=ARG\d)-\w+", "", label)
