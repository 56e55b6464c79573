"""The ways of laying DRSs out in a file: telling them apart, and reading one record of each."""

import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from ...errors import InputError
from ...files import BYTE_ORDER_MARK
from ..model import Drs, Layout, Notation
from .clauses import looks_like_clause, read_clauses
from .comments import DOCUMENT_ID, HEADER_MARK, comment_start, read_anchors, read_header
from .sbn import INDEX, opens_node, read_multi_line, read_one_line, split_comment, split_concept

_ID_LINE = re.compile(rf"\s*(?:\w\w/)?({DOCUMENT_ID})\s*")
_ID_FIELD = re.compile(rf'\s*"?(?:\w\w/)?({DOCUMENT_ID})"?(?: *[,;|]|\s|$)')
_QUOTED_FIELD = re.compile(r'\s*"(?:[^"]|"")*+"\s*')
_IN_A_FIELD = re.compile(r'"[^"]*"|(?<=\s)\d{1,3}(?:,\d{3})+\b')  # a name, or 1,000
_EMPTY_COLUMNS = re.compile(r"(?<=[^\s,;])[,;]++\s*+$")
_LATE_ID = re.compile(rf'[,;|\t] ?"?(?:\w\w/)?{DOCUMENT_ID}"?\s*+$')
_FIELD_START = re.compile(r"\t *(\S+)")


def split_lines(text: str) -> list[str]:
    return list(io.StringIO(text, newline=""))


def visible(line: str) -> str:
    return line.replace(BYTE_ORDER_MARK, " ").strip()


def is_id_line(line: str) -> bool:
    return "/d" in line and bool(_ID_LINE.fullmatch(visible(line)))


def is_comment(line: str, layout: Layout) -> bool:
    # In a table, a text may begin with a per cent sign.
    if "%" not in line or (layout is Layout.WITH_TEXT and "\t" in line):
        return False
    return visible(line).startswith("%")


def layout_of_line(line: str) -> Layout | None:
    """The layout that this line speaks for, if any."""
    line = visible(line)
    if not line or line[0] == "%":
        return None
    if looks_like_clause(line[: comment_start(line)].split()):
        return Layout.CLAUSES
    if _ID_FIELD.match(line):
        return Layout.THREE_LINES if is_id_line(line) else Layout.WITH_ID
    if _sbn_after_text(line):
        return Layout.WITH_TEXT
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


def detect(lines: list[str]) -> Layout | None:
    """The layout of a file that begins with these lines; None if they hold no DRS."""
    layouts = filter(None, map(layout_of_line, lines))
    found = list(islice(layouts, 3))
    if found == [Layout.CLAUSES] * 3:
        return Layout.CLAUSES
    found += layouts
    if not found:
        if not any(opens_node(token) for line in lines for token in visible(line).split()[:1]):
            return None
        has_header = any(visible(line).startswith(HEADER_MARK) for line in lines)
        return Layout.MULTI_LINE if has_header else Layout.ONE_LINE
    if found[0] is Layout.THREE_LINES:
        return Layout.WITH_ID if Layout.WITH_ID in found else found[0]
    # A parser's broken line can look like a line of another layout, so the lines take a vote.
    leading = Counter(found[:3]).most_common(1)[0][0]
    if leading not in (Layout.ONE_LINE, Layout.MULTI_LINE):
        return leading
    votes = Counter(found)
    is_multi_line = votes[Layout.MULTI_LINE] > 2 * votes[Layout.ONE_LINE]
    return Layout.MULTI_LINE if is_multi_line else Layout.ONE_LINE


def refuse_more_columns(first_lines: list[str], path: str | None) -> None:
    """A parser's line may hold a stray comma, but only a table has one in every line."""
    rows = [
        (number, _EMPTY_COLUMNS.sub("", line[field.end() :]), field[0][-1])
        for number, line in enumerate(map(visible, first_lines), 1)
        if (field := _ID_FIELD.match(line))
    ]
    if rows and all(mark in ",;|" and mark in _IN_A_FIELD.sub("", rest) for _, rest, mark in rows):
        raise InputError(
            f"this line has more columns than {Layout.WITH_ID.value}", path, rows[0][0]
        )


def read_record(lines: list[str], layout: Layout, path: str | None, first_line: int) -> Drs:
    """Read the lines of one DRS, with the blank lines and comments around it."""
    if layout is Layout.CLAUSES:
        return read_clauses(lines, path, first_line)
    if layout is Layout.MULTI_LINE:
        drs = read_multi_line(lines, path, first_line)
        if drs.faults or len(drs.clauses) > len(lines):
            _refuse_other_layouts(enumerate(lines, first_line), layout, path)
        return drs
    return _read_line_record(lines, layout, path, first_line)


def reread(drs: Drs, source: str) -> Drs:
    """Read a DRS again after an edit, which changes neither its id nor its text."""
    if drs.layout in (Layout.CLAUSES, Layout.MULTI_LINE):
        read = read_clauses if drs.layout is Layout.CLAUSES else read_multi_line
        return read(split_lines(source), drs.path, drs.line)._replace(id=drs.id, text=drs.text)
    start, end = drs.field
    field = start, end + len(source) - len(drs.source)
    return _with_sbn(drs._replace(source=source, field=field))


def _with_sbn(drs: Drs) -> Drs:
    """Read the field of a record that has its SBN on one line."""
    start, end = drs.field
    number = drs.line + len(split_lines(drs.source[:start] + " ")) - 1
    body = drs.source[start:end].replace(BYTE_ORDER_MARK, " ")
    clauses, faults = read_one_line(body, start, number)
    if drs.is_quoted:
        clauses = tuple(
            clause._replace(args=tuple(arg.replace('""', '"') for arg in clause.args))
            for clause in clauses
        )
    return drs._replace(clauses=clauses, faults=faults)


def _read_line_record(lines: list[str], layout: Layout, path: str | None, first_line: int) -> Drs:
    source = "".join(lines)
    has_mark = "%" in source
    document_id = text = None
    row: int | None = 0
    if layout is Layout.THREE_LINES or len(lines) != 1 or has_mark or not visible(source):
        document_id, text, row = _find_sbn(lines, layout, path, first_line)
    if row is None:
        return Drs(source, Notation.SBN, (), document_id, text, path, first_line, layout=layout)
    line = lines[row].replace(BYTE_ORDER_MARK, " ")
    number = first_line + row
    offset = sum(map(len, lines[:row])) if row else 0
    start, end, is_quoted = 0, len(line), False
    if layout is Layout.WITH_ID or layout is Layout.WITH_TEXT:
        field_id, text, start = _read_fields(lines[row], layout, path, number)
        document_id = field_id or document_id
        field = _EMPTY_COLUMNS.sub("", line[start:]) if layout is Layout.WITH_ID else line[start:]
        quoted = _QUOTED_FIELD.match(field)
        if quoted and field.startswith((",", ";"), quoted.end()):
            raise InputError(f"this line has more columns than {layout.value}", path, number)
        end = start + len(field)
        if is_quoted := bool(quoted and quoted.end() == len(field)):
            start, end = start + field.index('"') + 1, start + field.rindex('"')
    drs = Drs(source, Notation.SBN, (), document_id, text, path, first_line, layout=layout)
    drs = _with_sbn(drs._replace(field=(offset + start, offset + end), is_quoted=is_quoted))
    if layout is Layout.ONE_LINE and (drs.faults or has_mark or "/d" in line or "\t" in line):
        _refuse_other_layouts([(number, line)], layout, path)
        if _LATE_ID.search(line):
            raise InputError("this line ends with its id, which must come first", path, number)
    return drs


def _find_sbn(
    lines: list[str], layout: Layout, path: str | None, first_line: int
) -> tuple[str | None, str | None, int | None]:
    """The id and the text that stand above a record's SBN, and its row."""
    rows = [row for row, line in enumerate(lines) if visible(line)]
    document_id = text = None
    # The line after an id is a text, whatever it begins with.
    if comments := {
        row
        for row in rows
        if is_comment(lines[row], layout)
        and not (layout is Layout.THREE_LINES and row and is_id_line(lines[row - 1]))
    }:
        document_id, _ = read_header(visible(lines[row]) for row in sorted(comments))
        rows = [row for row in rows if row not in comments]
    if rows and layout is Layout.THREE_LINES:
        document_id, text, rows = _read_block_head(lines, rows, path, first_line)
    return document_id, text, rows[0] if rows else None


def _read_fields(
    stored: str, layout: Layout, path: str | None, number: int
) -> tuple[str | None, str | None, int]:
    """The id and the text that stand before a line's SBN, and where that begins."""
    line = stored.replace(BYTE_ORDER_MARK, " ")
    document_id, start = None, 0
    if layout is Layout.WITH_ID:
        if not (field := _ID_FIELD.match(line)):
            raise InputError(f"this line has no id, but the file is {layout.value}", path, number)
        document_id, start = field[1], field.end()
    length = _sbn_after_text(line[start:])
    if layout is Layout.WITH_TEXT and not length and not (length := line.rfind("\t") + 1):
        raise InputError(f"this line has no tab, but the file is {layout.value}", path, number)
    text = stored[start : start + length].lstrip(BYTE_ORDER_MARK).rstrip()
    if '""' in text and _QUOTED_FIELD.fullmatch(text):
        text = text[1:-1].replace('""', '"')
    return document_id, text or None, start + length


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


def _sbn_after_text(line: str) -> int:
    """Where the SBN of `text<TAB>sbn` begins, or 0. Other tabs may stand for spaces."""
    if "\t" not in line or any(map(opens_node, line.split(None, 1)[:1])):
        return 0
    fields = _FIELD_START.finditer(line)
    return next((field.start() + 1 for field in fields if opens_node(field[1])), 0)


def _refuse_other_layouts(
    lines: Iterable[tuple[int, str]], layout: Layout, path: str | None
) -> None:
    for number, line in lines:
        other = layout_of_line(line)
        if other is Layout.MULTI_LINE and not read_anchors(split_comment(line)[1]):
            continue
        if other and other is not layout:
            cause = f"this line is {other.value}, but the file is {layout.value}"
            raise InputError(cause, path, number)
