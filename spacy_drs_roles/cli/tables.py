"""How commands write tables and JSON."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from ..files import open_output
from ..viz.tables import Table, TableFormat

JsonOption = Annotated[bool, typer.Option("--json", help="Write JSON, with scores from 0 to 1.")]
FormatOption = Annotated[
    TableFormat | None,
    typer.Option(help="How to write tables. Default: by the suffix of -o, or else as text."),
]


def write_tables(tables: Iterable[Table], output: Path | None, format: TableFormat | None) -> None:
    format = format or TableFormat.for_path(output)
    with open_output(output) as file:
        file.write("\n".join(table.render(format) for table in tables))


def write_json(result: object, output: Path | None) -> None:
    with open_output(output) as file:
        print(json.dumps(result, indent=2), file=file)
