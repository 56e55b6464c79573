"""Telling from a file's first lines which columns stand around its SBN, and what they hold."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...errors import InputError
from ..model import Layout, Span
from .comments import DOCUMENT_ID
from .rows import (
    DELIMITERS,
    SPACE,
    TAB,
    SplitLine,
    cell_text,
    cells,
    is_quoted,
    may_have_columns,
    opens_sbn,
    split_row,
)
from .sbn import opens_node

_ID = re.compile(rf"(?:\S*/)?({DOCUMENT_ID})(?:/\S*)?")
_OWN_ID = re.compile(r"(?![-+]?\d*\.\d+(?:e-?\d+)?$)\S*(?:\d|\w_\w)\S*")  # a score is none
_LETTER = re.compile(r"[^\W\d_]")
_HEADINGS = {
    "id": re.compile(r"(?:.*[ _.-]|doc|sent)?(?:id|index|idx|key|no|nr|number|path)|doc|#", re.I),
    "text": re.compile(
        r"(?:.*[ _-])?(?:text|sentence|sent|raw|source|src|input|utterance)s?", re.I
    ),
    "sbn": re.compile(
        r"(?:.*[ _-])?(?:sbn|drs|pred(?:icted|iction)?|output|parse|gold|hyp(?:othesis)?|target)s?",
        re.I,
    ),
}
_TOTAL = re.compile(r"(?:grand )?totals?|sum|average|mean|count", re.I)
_TITLE_LINES = 6


class Columns(NamedTuple):
    """A table's shape. `id` and `text` count among the cells that are not the SBN."""

    delimiter: str
    before: int
    after: int
    id: int | None = None
    text: slice | None = None  # several cells, if the texts hold the delimiter unquoted

    @property
    def layout(self) -> Layout:
        if self.text:
            return Layout.WITH_TEXT
        return Layout.TABLE if self.id is None else Layout.WITH_ID


class Cells(NamedTuple):
    id: str | None  # the PMB's
    own_id: str | None  # any other
    text: str | None
    sbn: Span
    is_quoted: bool


def read_cells(line: str, columns: Columns) -> Cells:
    """Split a row of the table. A further cell in one row, such as a note, is left alone."""
    delimiter, before, after, id_column, text_columns = columns
    has_early_text = text_columns is not None and text_columns.start < before
    row = split_row(line, delimiter, before, after, is_ragged=has_early_text)
    if not row and not any(map(opens_node, line.split())):
        # A failed parser's row may end where its SBN should begin.
        spans = cells(line, delimiter)
        if id_column is not None or not before or len(spans) > before:
            row = SplitLine(spans[:before], (len(line), len(line)), [])
    if not row or (before and opens_sbn(line[slice(*row.before[0])]) and not has_early_text):
        lack = "id" if id_column == 0 else "tab" if delimiter == TAB else "columns"
        raise InputError(f"this line has no {lack}, but the file is {columns.layout.value}")
    others = row.before + row.after
    name = text = None
    start, end = row.sbn
    if quoted := is_quoted(line[start:end]):
        start, end = line.index('"', start) + 1, line.rindex('"', start, end)
    elif line.startswith('"', start) and opens_sbn(line[start:end]) and line.count('"') % 2:
        raise InputError("this cell's quotation mark is not closed; write each DRS on one line")
    if id_column is not None:
        surplus = len(row.before) - before if text_columns and id_column > text_columns.start else 0
        name = "".join(cell_text(line[slice(*span)]) for span in others[id_column + surplus :][:1])
    if text_columns:
        surplus = len(row.before) - before if has_early_text else len(row.after) - after
        if spans := others[text_columns.start : text_columns.stop + surplus]:
            text = line[spans[0][0] : spans[-1][1]].strip()
            # In a file with tabs, a text's own quotation marks are seldom CSV's.
            text = cell_text(text) if delimiter != TAB or quoted or '""' in text else text
    found = _ID.fullmatch(name or "")
    return Cells(
        found and found[1], None if found else name or None, text or None, (start, end), quoted
    )


def is_caption(line: str, columns: Columns) -> bool:
    """Whether a line of a table is a title, a header or a row of totals, and no failed parse."""
    if any(map(opens_node, line.split())):
        return False
    values = [cell_text(line[slice(*span)]) for span in cells(line, columns.delimiter)]
    first, *rest = [value for value in values if value] or [""]
    if _TOTAL.fullmatch(first.rstrip(":")):
        return True
    if rest:
        return all(any(one.fullmatch(v) for one in _HEADINGS.values()) for v in (first, *rest))
    has_text_first = columns.before and columns.text and columns.text.start == 0
    return SPACE in first and not has_text_first


def find_columns(lines: Sequence[str]) -> tuple[Columns | None, int]:
    """The columns, if most lines with SBN have any; and how many lines are a title or a header."""
    for delimiter in DELIMITERS:
        rows = {
            number: row
            for number, line in enumerate(lines)
            if may_have_columns(line, delimiter) and (row := split_row(line, delimiter))
        }
        shaped = {n: row for n, row in rows.items() if _has_columns(lines[n], row, delimiter)}
        if shaped:
            plain = sum(opens_sbn(line) for n, line in enumerate(lines) if n not in shaped)
            if _is_table(lines, shaped, plain, delimiter):
                return _columns(lines, shaped, delimiter)
    return None, len(lines) > 1 and bool(_HEADINGS["sbn"].fullmatch(cell_text(lines[0])))


def _has_columns(line: str, row: SplitLine, delimiter: str) -> bool:
    if row.before and opens_sbn(line[slice(*row.before[0])]):
        return False
    # `doc1,owl.n.01` looks like one concept to a tab, and a tab may be an indent.
    others = [line[slice(*span)].strip() for span in row.before + row.after]
    if delimiter == TAB:
        return any(others) or is_quoted(line[slice(*row.sbn)])
    return not any(opens_node(word) for cell in others for word in cell.split()) and (
        bool(others) or is_quoted(line[slice(*row.sbn)])
    )


def _is_table(lines: Sequence[str], rows: dict[int, SplitLine], plain: int, delimiter: str) -> bool:
    """A parser's broken line can look like a row, so the lines take a vote."""
    first = min(rows)
    has_id = any(_ID.fullmatch(cell_text(lines[first][slice(*s)])) for s in rows[first].before)
    if delimiter == SPACE:
        return (has_id or len(rows) > 2) and len(rows) > 4 * plain
    return len(rows) > plain or (len(rows) == plain and not any(map(opens_sbn, lines[:first])))


def _columns(
    lines: Sequence[str], rows: dict[int, SplitLine], delimiter: str
) -> tuple[Columns, int]:
    header = _find_header(lines, rows, delimiter)
    counts = Counter((len(row.before), len(row.after)) for row in rows.values())
    # More cells than the fewest are a text's own delimiters, or a note.
    before, after = min(shape for shape, n in counts.items() if 20 * n >= max(counts.values()))
    table = [
        [cell_text(lines[n][slice(*span)]) for span in row.before + row.after[:after]]
        for n, row in rows.items()
        if len(row.before) == before and len(row.after) >= after
    ]
    values = list(zip(*table, strict=True))
    headings = [""] * len(values)
    if header is not None:
        names = [cell_text(lines[header][slice(*span)]) for span in cells(lines[header], delimiter)]
        if len(names) == len(values) + 1:
            headings = names[:before] + names[before + 1 :]
    kinds = [_kind(heading, column) for heading, column in zip(headings, values, strict=True)]
    id_column = next((kinds.index(kind) for kind in ("pmb id", "id") if kind in kinds), None)
    text = next((kinds.index(k) for k in ("named text", "text", "word") if k in kinds), None)
    text_columns = None if text is None else slice(text, text + 1)
    is_spaced = delimiter == SPACE or not any(SPACE in lines[n].strip() for n in rows)
    if text is not None and (is_spaced or len({b for b, _ in counts}) > 1) and text < before:
        # The texts hold the delimiter, so each word or phrase is a cell.
        wordy = [i for i in range(before) if kinds[i] in ("named text", "text", "word")]
        text_columns = slice(wordy[0], wordy[-1] + 1)
    columns = Columns(delimiter, before, after, id_column, text_columns)
    return columns, 0 if header is None else header + 1


def _kind(heading: str, column: Sequence[str]) -> str:
    values = [value for value in column if value]

    def mostly(matches: Sequence[object]) -> bool:
        return 2 * sum(map(bool, matches)) > len(values)

    if mostly([*map(_ID.fullmatch, values)]):
        return "pmb id"
    if _HEADINGS["id"].fullmatch(heading):
        return "id"
    has_letters = mostly([*map(_LETTER.search, values)])
    if has_letters and _HEADINGS["text"].fullmatch(heading):
        return "named text"
    is_varied = len(set(values)) > len(values) / 2
    if is_varied and mostly([*map(_OWN_ID.fullmatch, values)]):
        return "id"
    if has_letters and not heading and mostly([SPACE in v or v[-1] in ".!?" for v in values]):
        return "text"
    if has_letters and mostly([SPACE in value for value in values]) and is_varied:
        return "text"
    if has_letters and is_varied and not heading:
        return "id" if mostly([len(value) == 1 or "-" in value for value in values]) else "word"
    return "other"


def _find_header(lines: Sequence[str], rows: dict[int, SplitLine], delimiter: str) -> int | None:
    """The line that names the columns. A row whose parse failed looks much like one."""
    first = min(rows)
    shape = rows[first]
    has_numbers = any(re.search(r"\d", lines[first][slice(*s)]) for s in shape.before + shape.after)
    for number in reversed(range(min(first, _TITLE_LINES))):
        line = lines[number]
        names = [cell_text(line[slice(*span)]) for span in cells(line, delimiter)]
        if any(pattern.fullmatch(name) for name in names for pattern in _HEADINGS.values()):
            return number
        is_full = len(names) == len(shape.before) + len(shape.after) + 1 and all(names[1:])
        if is_full and has_numbers and not re.search(r"[\d.!?]", line) or line.startswith("sep="):
            return number
    return None


def refuse_two_sbn_columns(lines: Sequence[str], path: str | None) -> None:
    """A tab between two concepts may stand for a space, but not at one place in every line."""
    for delimiter in DELIMITERS[:-1]:
        counts = (
            (number, _whole_drss(line, delimiter) if delimiter in line else 1)
            for number, line in enumerate(lines, 1)
            if any(map(opens_node, line.split()))
        )
        number, count = next(counts, (0, 0))
        if count > 1 and all(other == count for _, other in counts):
            raise InputError(f"{count} columns hold SBN; give each a file of its own", path, number)


def _whole_drss(line: str, delimiter: str) -> int:
    own = [cell for span in cells(line, delimiter) if opens_sbn(cell := line[slice(*span)])]
    has_several = any(sum(map(opens_node, cell.split())) > 1 for cell in own)
    return len(own) if has_several or delimiter != TAB else 1
