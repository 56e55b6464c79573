"""What a table of the report is made of."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from ..tables import Table, percent

# An edit, a role or a document, by the values under which each of the page's filters finds it.
Facets = dict[str, list[str]]
ALL = "all"  # as a filter's value: any, but not none


def address(**filters: object) -> str:
    """Where the page shows what these filters find."""
    return "#documents?" + urlencode({name: value for name, value in filters.items() if value})


def share(part: int, whole: int) -> str:
    return percent(part / whole, 1) if whole else "–"


class Linked(NamedTuple):
    """A cell that leads to its examples."""

    value: object
    filters: Mapping[str, object]
    style: str = ""

    def __str__(self) -> str:
        return str(self.value)


class Section(NamedTuple):
    name: str  # of its exported files
    title: str
    note: str
    table: Table
    is_turned: bool = False  # the page shows its rows as columns

    @property
    def shown(self) -> Table:
        if not self.is_turned:
            return self.table
        header, *rows = zip(self.table.header, *self.table.rows, strict=True)
        return Table(list(map(str, header)), rows)
