"""Tables as aligned text, Markdown, CSV or LaTeX. Whatever a cell holds stays text."""

import io
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from ..files import StrPath
from ..files.spreadsheets import write_csv
from .latex import tabular

_MARKDOWN = str.maketrans(
    {"<": "&lt;", ">": "&gt;", "&": "&amp;"} | {mark: "\\" + mark for mark in "\\`*_[]|~$"}
)


class TableFormat(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    CSV = "csv"
    LATEX = "latex"

    @classmethod
    def for_path(cls, path: StrPath | None) -> TableFormat:
        """The format that a file's name asks for."""
        suffixes = {".md": cls.MARKDOWN, ".csv": cls.CSV, ".tex": cls.LATEX}
        return suffixes.get(Path(path or "").suffix.lower(), cls.TEXT)


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    labels: int = 1  # the leading columns that are aligned left
    note: str = ""  # below the table; in LaTeX a comment, and not in CSV

    def render(self, format: TableFormat | str = TableFormat.TEXT) -> str:
        """The table, with a final newline."""
        rows = [[" ".join(str(cell).split()) for cell in row] for row in (self.header, *self.rows)]
        left = [column < self.labels for column in range(len(self.header))]
        note = " ".join(self.note.split())
        match TableFormat(format):
            case TableFormat.TEXT:
                return _text(rows, left) + (note and f"{note}\n")
            case TableFormat.MARKDOWN:
                return _markdown(rows, left) + (note and f"\n{note.translate(_MARKDOWN)}\n")
            case TableFormat.CSV:
                return _csv(rows)
            case TableFormat.LATEX:
                return tabular(rows, left) + (note and f"% {note}\n")


def percent(share: float, digits: int = 2) -> str:
    return f"{100 * share:.{digits}f}"


def _text(rows: list[list[str]], left: list[bool]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    specs = [f"{'<' if flag else '>'}{width}" for flag, width in zip(left, widths, strict=True)]
    return "".join("  ".join(map(format, row, specs)).rstrip() + "\n" for row in rows)


def _markdown(rows: list[list[str]], left: list[bool]) -> str:
    header, *body = ([cell.translate(_MARKDOWN) for cell in row] for row in rows)
    rule = ["---" if flag else "---:" for flag in left]
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *body))


def _csv(rows: list[list[str]]) -> str:
    output = io.StringIO()
    write_csv(rows, output)
    return output.getvalue()
