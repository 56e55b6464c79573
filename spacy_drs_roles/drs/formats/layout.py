"""The ways of laying DRSs out in a file: telling them apart, and reading one record of each."""

import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from ...errors import InputError
from ...files import BYTE_ORDER_MARK
from ..model import Clause, Drs, Layout, Notation, Problem, Span
from .clauses import looks_like_clause, read_clauses
from .comments import DOCUMENT_ID, HEADER_MARK, MARKUP, comment_start, read_anchors, read_header
from .rows import SPACE, TAB, opens_sbn
from .sbn import INDEX, opens_node, read_multi_line, read_one_line, split_comment, split_concept
from .sbn_tables import Cells, Columns, find_columns, is_caption, read_cells, refuse_two_sbn_columns

_ID_LINE = re.compile(rf"\s*(?:\w\w/)?({DOCUMENT_ID})\s*")
_MARKS = re.compile(r"[%\t,;|]")  # of a comment or a column
_SPECIAL_TOKEN = re.compile(r"</s>|<pad>|<eos>|<\|\w+\|>")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"|\s*\[\s*"')


class Format(NamedTuple):
    layout: Layout
    columns: Columns | None = None
    header: int = 0  # how many lines stand above a table's first row
    has_captions: bool = True  # or else what looks like one is a failed parse

    def is_remark(self, line: str) -> bool:
        """Whether the line is a comment, or what people put around SBN."""
        if is_comment(line, self.layout):
            return True
        if not self.has_captions or self.layout in (Layout.CLAUSES, Layout.THREE_LINES):
            return False
        row = _row(line)
        return bool(MARKUP.match(row) or (self.columns and is_caption(row, self.columns)))


def split_lines(text: str) -> list[str]:
    return list(io.StringIO(text, newline=""))


def visible(line: str) -> str:
    return line.replace(BYTE_ORDER_MARK, " ").strip()


def is_id_line(line: str) -> bool:
    return "/d" in line and bool(_ID_LINE.fullmatch(visible(line)))


def is_blank(line: str, layout: Layout) -> bool:
    """A spreadsheet writes an empty row as its delimiters."""
    return not (text := visible(line)) or (not text.strip(",;") and layout.has_columns)


def is_comment(line: str, layout: Layout) -> bool:
    # In a table, a text may begin with a per cent sign.
    if "%" not in line or (layout is Layout.WITH_TEXT and "\t" in line):
        return False
    return visible(line).startswith("%")


def layout_of_line(line: str) -> Layout | None:
    """The layout without columns that this line speaks for, if any."""
    line = visible(line)
    if not line or line[0] == "%":
        return None
    if looks_like_clause(line[: comment_start(line)].split()):
        return Layout.CLAUSES
    if is_id_line(line):
        return Layout.THREE_LINES
    body, comment = split_comment(line)
    tokens = body.split()
    concepts = sum(split_concept(token) is not None for token in tokens)
    if concepts > 1:
        return Layout.ONE_LINE
    if tokens and opens_node(tokens[0]):
        # Alone on its line, a concept can only point at those of other lines.
        if read_anchors(comment) or not concepts:
            return Layout.MULTI_LINE
        if split_concept(tokens[0]) and any(map(INDEX.fullmatch, tokens)):
            return Layout.MULTI_LINE
    return None


def detect(lines: list[str], path: str | None = None) -> Format | None:
    """The format of a file that begins with these lines; None if they hold no DRS."""
    layouts = filter(None, map(layout_of_line, lines))
    found = list(islice(layouts, 3))
    if found == [Layout.CLAUSES] * 3:
        return Format(Layout.CLAUSES)
    found += layouts
    header = 0
    is_anchored = any(read_anchors(split_comment(line)[1]) for line in lines[:20])
    if Counter(found[:3])[Layout.CLAUSES] < 2 and not is_anchored:
        rows = ["" if is_comment(line, Layout.WITH_TEXT) else _row(line) for line in lines]
        if _JSON.match("".join(rows[:2])):
            raise InputError("this is JSON; write each DRS on a line of its own", path, 1)
        _refuse_special_tokens(rows, path)
        refuse_two_sbn_columns(rows, path)
        columns, header = find_columns(rows)
        if columns:
            return Format(columns.layout, columns, header)
    layout = _vote(found, lines, is_anchored)
    return layout and Format(layout, None, header if layout is Layout.ONE_LINE else 0)


def _refuse_special_tokens(rows: list[str], path: str | None) -> None:
    """In a few lines they are a parser's slips."""
    found = {n: token[0] for n, row in enumerate(rows, 1) if (token := _SPECIAL_TOKEN.search(row))}
    if len(found) > max(1, sum(map(bool, rows)) / 2):
        number = min(found)
        cause = f"{found[number]} is a tokeniser's special token; decode without such tokens"
        raise InputError(cause, path, number)


def _vote(found: list[Layout], lines: list[str], is_anchored: bool) -> Layout | None:
    """A parser's broken line can look like a line of another layout, so the lines take a vote."""
    filled = [visible(line) for line in lines if visible(line)]
    if not found:
        if not any(map(opens_sbn, filled)):
            return None
        has_header = any(line.startswith(HEADER_MARK) for line in filled)
        return Layout.MULTI_LINE if has_header else Layout.ONE_LINE
    leading = (
        found[0] if found[0] is Layout.THREE_LINES else Counter(found[:3]).most_common(1)[0][0]
    )
    if leading not in (Layout.ONE_LINE, Layout.MULTI_LINE):
        return leading
    votes = Counter(found)
    nodes = [opens_node(line.split()[0]) for line in filled if line[0] != "%"]
    is_multi_line = votes[Layout.MULTI_LINE] > 2 * votes[Layout.ONE_LINE] and (
        is_anchored or 2 * sum(nodes) >= len(nodes)
    )
    return Layout.MULTI_LINE if is_multi_line else Layout.ONE_LINE


def _row(line: str) -> str:
    """A line without its end, whose characters keep their places."""
    return line.replace(BYTE_ORDER_MARK, " ").rstrip("\r\n")


def read_record(lines: list[str], form: Format, path: str | None, first_line: int) -> Drs:
    """Read the lines of one DRS, with the blank lines and comments around it."""
    if form.layout is Layout.CLAUSES:
        return read_clauses(lines, path, first_line)
    if form.layout is Layout.MULTI_LINE:
        drs = read_multi_line(lines, path, first_line)
        if drs.faults or len(drs.clauses) > len(lines):
            _refuse_other_layouts(enumerate(lines, first_line), form.layout, path)
            if first_line == 1 and drs.clauses and _is_title(visible(lines[0])):
                raise InputError("this line is not SBN; comments begin with %", path, 1)
        return drs
    return _read_line_record(lines, form, path, first_line)


def _is_title(line: str) -> bool:
    words = line.split()
    is_sbn = "%" in line or any(opens_node(word) or INDEX.fullmatch(word) for word in words)
    return len(words) > 1 and not is_sbn and not MARKUP.match(line)


def reread(drs: Drs, source: str) -> Drs:
    """Read a DRS again after an edit, which changes neither its id nor its text."""
    if drs.layout in (Layout.CLAUSES, Layout.MULTI_LINE):
        read = read_clauses if drs.layout is Layout.CLAUSES else read_multi_line
        return read(split_lines(source), drs.path, drs.line)._replace(id=drs.id, text=drs.text)
    start, end = drs.field
    field = start, end + len(source) - len(drs.source)
    clauses, faults = _read_field(source, field, drs.is_quoted, line_of_field(drs))
    return drs._replace(source=source, field=field, clauses=clauses, faults=faults)


def line_of_field(drs: Drs) -> int:
    return drs.line + len(split_lines(drs.source[: drs.field[0]] + " ")) - 1


def _read_field(
    source: str, field: Span, is_quoted: bool, number: int
) -> tuple[tuple[Clause, ...], tuple[Problem, ...]]:
    body = source[slice(*field)].replace(BYTE_ORDER_MARK, " ")
    clauses, faults = read_one_line(body, field[0], number)
    if is_quoted:
        clauses = tuple(
            clause._replace(args=tuple(arg.replace('""', '"') for arg in clause.args))
            for clause in clauses
        )
    return clauses, faults


def _read_line_record(lines: list[str], form: Format, path: str | None, first_line: int) -> Drs:
    source, layout = "".join(lines), form.layout
    document_id, text, row = _find_sbn(lines, form, path, first_line)
    if row is None:
        return Drs(source, Notation.SBN, (), document_id, text, path, first_line, layout=layout)
    line, number, offset = _row(lines[row]), first_line + row, sum(map(len, lines[:row]))
    cells = Cells(None, None, text, (0, len(line)), False)
    if form.columns:
        try:
            cells = read_cells(line, form.columns)
        except InputError as error:
            raise InputError(error.cause, path, number) from None
    field = offset + cells.sbn[0], offset + cells.sbn[1]
    clauses, faults = _read_field(source, field, cells.is_quoted, number)
    if layout is Layout.ONE_LINE and (faults or _MARKS.search(line)):
        _refuse_other_layouts([(number, line)], layout, path)
    return Drs(
        source,
        Notation.SBN,
        clauses,
        cells.id or document_id,
        cells.text,
        path,
        first_line,
        faults=faults,
        layout=layout,
        field=field,
        is_quoted=cells.is_quoted,
        own_id=cells.own_id,
    )


def _find_sbn(
    lines: list[str], form: Format, path: str | None, first_line: int
) -> tuple[str | None, str | None, int | None]:
    """The id and the text that stand above a record's SBN, and its row."""
    layout, first_row = form.layout, form.header if first_line == 1 else 0
    rows = [row for row in range(first_row, len(lines)) if not is_blank(lines[row], layout)]
    document_id = text = None
    # The line after an id is a text, whatever it begins with.
    if comments := {
        row
        for row in rows
        if form.is_remark(lines[row])
        and not (layout is Layout.THREE_LINES and row and is_id_line(lines[row - 1]))
    }:
        document_id, _ = read_header(visible(lines[row]) for row in sorted(comments))
        rows = [row for row in rows if row not in comments]
    if rows and layout is Layout.THREE_LINES:
        document_id, text, rows = _read_block_head(lines, rows, path, first_line)
    return document_id, text, rows[0] if rows else None


def _read_block_head(
    lines: list[str], rows: list[int], path: str | None, first_line: int
) -> tuple[str, str | None, list[int]]:
    """The id and the text of a block, and the row of its SBN if it has one."""
    shape = "a block is an id, a text and one line of SBN"
    found = _ID_LINE.fullmatch(visible(lines[rows[0]]))
    if not found:
        raise InputError(f"this line is not an id: {shape}", path, first_line + rows[0])
    rows = rows[1:]
    is_sbn = [opens_node(visible(lines[row]).split(None, 1)[0]) for row in rows]
    if any(is_sbn[1:-1]) or is_sbn[:2] == [True, True]:
        raise InputError(f"this line is one too many: {shape}", path, first_line + rows[-1])
    text_rows = rows if is_sbn == [False] else rows[:-1]
    text = " ".join([lines[row].rstrip() for row in text_rows]) or None
    return found[1], text, rows[len(text_rows) :]


def _layout_of_row(line: str) -> Layout | None:
    """The layout of a line with columns, unless a parser's slip could have made them."""
    columns, _ = find_columns([line])
    if not columns or columns.delimiter == TAB:
        return columns and columns.layout
    start, end = read_cells(line, columns).sbn
    is_tight = SPACE not in line[max(0, start - 2) : start + 1] + line[end : end + 2]
    is_sound = not read_one_line(line[start:end], 0, 0)[1]
    has_content = (line[:start] + line[end:]).strip(columns.delimiter + SPACE)
    return (
        columns.layout
        if is_sound and has_content and (is_tight or columns.id is not None)
        else None
    )


def _refuse_other_layouts(
    lines: Iterable[tuple[int, str]], layout: Layout, path: str | None
) -> None:
    for number, line in lines:
        other = _layout_of_row(_row(split_comment(line)[0])) or layout_of_line(line)
        if other is Layout.MULTI_LINE and not read_anchors(split_comment(line)[1]):
            continue
        if other and other is not layout:
            cause = f"this line is {other.value}, but the file is {layout.value}"
            raise InputError(cause, path, number)
