"""Finding the SBN among the columns of a line. This is the one place that splits them."""

import re
from functools import cache
from typing import NamedTuple

from ..model import Span
from .comments import DOCUMENT_ID
from .sbn import INDEX, SBN_NAMES, opens_node

TAB, SPACE = "\t", " "
DELIMITERS = (TAB, ",", ";", "|", SPACE)  # a space only sets off what is plainly no SBN

_QUOTED = re.compile(r'\s*"(?:[^"]|"")*+"\s*')
_LAST_WORD = re.compile(rf"(?<!\S)(?:[-+]?\d+\.\d+(?:e-?\d+)?|\S*{DOCUMENT_ID})\s*$")
_LONGEST_LAST_WORD = 200
_THOUSANDS = re.compile(r"\d{3}(?![\d.])")
_ARGUMENT = re.compile(r"""["'\d?+-]|(?:now|speaker|hearer)\b""")


class SplitLine(NamedTuple):
    before: list[Span]
    sbn: Span
    after: list[Span]


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    """A cell in CSV's quotes, or else whatever stands before the next delimiter."""
    if delimiter == SPACE:
        return re.compile(r"\S+")
    mark = re.escape(delimiter)
    return re.compile(rf'(?:^|(?<={mark}))(?: *"(?:[^"]|"")*+" *(?={mark}|$)|[^{mark}]*)')


def cells(line: str, delimiter: str) -> list[Span]:
    return [found.span() for found in _cell_pattern(delimiter).finditer(line)]


def is_quoted(cell: str) -> bool:
    return bool(_QUOTED.fullmatch(cell))


def cell_text(cell: str) -> str:
    return cell.strip()[1:-1].replace('""', '"') if is_quoted(cell) else cell.strip()


def opens_sbn(cell: str) -> bool:
    """Whether the cell begins with a concept or a box. `doc1,owl.n.01` is two cells."""
    words = cell.lstrip(' "').split(None, 2)
    if not words or not opens_node(words[0].rstrip('"')):
        return False
    return words[0] not in SBN_NAMES or len(words) > 1  # RESULT alone is a heading


def may_have_columns(line: str, delimiter: str) -> bool:
    """A quick test, which spares most lines their splitting."""
    if delimiter == SPACE:
        return not opens_sbn(line) or bool(_LAST_WORD.search(line[-_LONGEST_LAST_WORD:]))
    return delimiter in line or line.lstrip().startswith('"')


def split_row(
    line: str, delimiter: str, before: int | None = None, after: int = 0, is_ragged: bool = False
) -> SplitLine | None:
    """Split a line that has at least so many columns `before` and `after` its SBN.

    Unless `before` is known and not `is_ragged`, the SBN begins at the first cell that looks like
    it. None if the line has too few columns.
    """
    spans = cells(line, delimiter)
    last = len(spans) - after - 1
    first = before
    if before is None or (is_ragged and last > before):
        places = range(before or 0, last + 1)
        opens = opens_node if delimiter == SPACE else opens_sbn
        first = next((i for i in places if opens(line[slice(*spans[i])])), None)
        if first is None and (before is not None or delimiter == TAB and SPACE in line):
            # A broken DRS. A text's own delimiters come before it.
            holders = (i for i in places if any(map(opens_node, line[slice(*spans[i])].split())))
            first = next(holders, None if before is None else last)
    if first is None or first > last:
        return None
    end = _last_cell(line, delimiter, spans, first, last)
    return SplitLine(spans[:first], (spans[first][0], spans[end][1]), spans[end + 1 :])


def _last_cell(line: str, delimiter: str, spans: list[Span], first: int, last: int) -> int:
    """SBN may hold the delimiter itself: in a name, in a number, or for a space."""
    if delimiter == SPACE:
        has_column = last > first and _LAST_WORD.match(line, spans[-1][0])
        is_argument = bool(has_column) and line[slice(*spans[-2])] in SBN_NAMES
        return min(last, len(spans) - 1 - bool(has_column and not is_argument))
    if is_quoted(line[slice(*spans[first])]):
        return first
    words = [line[slice(*span)].split() for span in spans[: last + 1]]
    end = first
    in_name = False
    for number in range(first + 1, last + 1):
        earlier, own = words[number - 1], words[number]
        in_name ^= "".join(earlier).count('"') % 2 == 1
        if not own:
            continue
        following = own[1:] or (words[number + 1] if number < last else [])
        is_role = (
            own[0] in SBN_NAMES
            and following
            and (INDEX.match(following[0]) or _ARGUMENT.match(following[0]))
        )
        is_next = not any(words[end + 1 : min(number, end + 9)])
        is_number = (
            delimiter == "," and _THOUSANDS.match(own[0]) and earlier and earlier[-1].isdigit()
        )
        is_argument = bool(words[end]) and words[end][-1] in SBN_NAMES
        if (
            is_role
            or any(map(opens_node, own))
            or is_next
            and (in_name or is_number or is_argument)
        ):
            end = number
    return end
