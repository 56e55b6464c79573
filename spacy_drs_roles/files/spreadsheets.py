"""CSV in which text stays text."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

_FORMULA = re.compile(r"(?![+-]\d+(\.\d+)?%?\Z)\s*[=+@-]")


def write_csv(rows: Iterable[Iterable[object]], file: TextIO) -> None:
    csv.writer(file, lineterminator="\n").writerows(map(_inert, row) for row in rows)


def _inert(cell: object) -> object:
    # Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first.
    return "'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell
