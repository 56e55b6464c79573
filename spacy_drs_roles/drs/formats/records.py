"""Cutting a file's lines into one record a DRS, so that an empty DRS keeps its place."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import pairwise, product
from typing import NamedTuple

from ...errors import InputError
from ...files import BYTE_ORDER_MARK
from ..model import Layout
from .comments import HEADER_MARK, opens_header
from .layout import Format, is_blank, is_comment, is_id_line, visible

MAX_DRS_LENGTH = 2_000_000

_BLANK_STARTS = BYTE_ORDER_MARK + ",;"


class Content(IntEnum):
    NOTHING = 0  # the blank lines that a file begins with
    REMARK = 1  # only `%` comments
    HEADER = 2  # only comments, with a `%%%` line
    DRS = 3


class Block(NamedTuple):
    content: Content
    lines: list[str]
    blanks: list[str]  # the blank lines after it


class Spacing(NamedTuple):
    """How a file shows an empty DRS. Nothing in the file says so, but a known count can."""

    separator: int  # the blank lines that merely end a DRS
    width: int  # the further blank lines that make an empty DRS; 0 if they never do
    least: Content  # the least that a block holds to count as a DRS
    at_end: int = 0  # how many empty DRSs the last blank lines hold

    def empty_drss(self, content: Content, blanks: int) -> int:
        if not self.width or not blanks:
            return 0
        separator = {Content.NOTHING: 0, Content.DRS: self.separator}.get(content, 1)
        return (blanks - separator) // self.width

    def counts(self, content: Content) -> bool:
        return content >= self.least


def usual_spacing(layout: Layout, first_lines: list[str]) -> Spacing:
    if layout in (Layout.CLAUSES, Layout.MULTI_LINE):
        return Spacing(1, 0, Content.HEADER)
    filled = [bool(visible(line)) for line in first_lines if not is_comment(line, layout)]
    is_double_spaced = (
        not any(above and below for above, below in pairwise(filled))
        and sum(above and not below for above, below in pairwise(filled)) > 1
    )
    has_gaps = layout is Layout.ONE_LINE and not is_double_spaced
    return Spacing(0, int(has_gaps), Content.DRS)


def fit_spacing(blocks: Iterable[Block], usual: Spacing, expected: int) -> Spacing | None:
    """The reading of blank lines and comments that gives `expected` DRSs, if there is one."""
    shapes: Counter[tuple[Content, int]] = Counter()
    last = (Content.NOTHING, 0)
    for block in blocks:
        last = block.content, len(block.blanks)
        shapes[last] += 1
    gaps = [usual[:2], (usual.separator, 0), (usual.separator, 1), (1, 2)]
    readings = [
        Spacing(separator, width, least)
        for least, (separator, width) in product(
            [usual.least, Content.REMARK, Content.HEADER, Content.DRS], gaps
        )
    ]
    for uses_end in (False, True):
        fitting = []
        for spacing in readings:
            at_end = spacing.empty_drss(*last)
            count = sum(
                number * (spacing.counts(content) + spacing.empty_drss(content, blanks))
                for (content, blanks), number in shapes.items()
            )
            missing = expected - count + at_end
            if 0 <= missing <= at_end * uses_end:
                fitting.append(spacing._replace(at_end=missing))
        if fitting:
            # Empty DRSs inside the file explain a gap before those at its end do.
            return min(fitting, key=lambda spacing: spacing.at_end)
    return None


def split_blocks(lines: Iterable[str], form: Format, path: str | None) -> Iterator[Block]:
    layout = form.layout
    line_by_line = layout.is_line_by_line
    has_ids = layout is Layout.THREE_LINES
    filled: list[str] = []
    blanks: list[str] = []
    has_drs = False
    length = 0
    for number, line in enumerate(lines, 1):
        if number <= form.header:
            filled.append(line)
        elif line.isspace() or (line[0] in _BLANK_STARTS and is_blank(line, layout)):
            blanks.append(line)
        else:
            if blanks or (
                has_drs
                and (
                    line_by_line
                    or ("%%%" in line and opens_header(line))
                    or (has_ids and is_id_line(line))
                )
            ):
                yield Block(_content(filled, has_drs), filled, blanks)
                filled, blanks, has_drs, length = [], [], False, 0
            filled.append(line)
            has_drs = has_drs or not form.is_remark(line)
        length += len(line)
        if length > MAX_DRS_LENGTH:
            cause = f"the DRS is longer than {MAX_DRS_LENGTH:,} characters; a blank line ends a DRS"
            raise InputError(cause, path, number)
    if filled or blanks:
        yield Block(_content(filled, has_drs), filled, blanks)


def _content(lines: list[str], has_drs: bool) -> Content:
    if has_drs:
        return Content.DRS
    if any(visible(line).startswith(HEADER_MARK) for line in lines):
        return Content.HEADER
    return Content.REMARK if lines else Content.NOTHING


def split_records(blocks: Iterable[Block], spacing: Spacing) -> Iterator[list[str]]:
    """Give each DRS its lines. What is no DRS goes with the one before, or else with the first."""
    record: list[str] = []
    is_open = False
    for lines, is_drs in _pieces(blocks, spacing):
        if is_drs and is_open:
            yield record
            record = []
        record += lines
        is_open = is_open or is_drs
    if is_open:
        yield record


def _pieces(blocks: Iterable[Block], spacing: Spacing) -> Iterator[tuple[list[str], bool]]:
    remaining = iter(blocks)
    block = next(remaining, None)
    while block is not None:
        following = next(remaining, None)
        content, lines, blanks = block
        empty = spacing.empty_drss(content, len(blanks)) if following else spacing.at_end
        kept = len(blanks) - empty * spacing.width
        yield lines + blanks[:kept], spacing.counts(content)
        for start in range(kept, len(blanks), spacing.width or 1):
            yield blanks[start : start + spacing.width], True
        block = following
