"""How commands write tables and JSON."""

import json
from collections.abc import Iterable
from pathlib import Path

from ..files import open_output
from ..viz.tables import Table, TableFormat


def write_tables(tables: Iterable[Table], output: Path | None, format: TableFormat | None) -> None:
    format = format or TableFormat.for_path(output)
    with open_output(output) as file:
        file.write("\n".join(table.render(format) for table in tables))


def write_json(result: object, output: Path | None) -> None:
    with open_output(output) as file:
        print(json.dumps(result, indent=2), file=file)
